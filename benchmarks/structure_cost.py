"""What looking for groups and series adds to a default fit on independent rows.

python -m benchmarks.structure_cost
"""

import time

import numpy as np

from benchmarks.scenarios import reference
from benchmarks.speed import PUBLIC_TABLES
from boruta_lab import BorutaSelector, read_table

SHAPES = ((200, 10), (1000, 20), (5000, 100), (80, 2000), (100_000, 50))
PUBLIC = {
    "bank": ("bank.csv", "y"),
    "Telco": ("Telco-Customer-Churn.csv", "Churn"),
    "Ames": ("AmesHousing.txt", "SalePrice"),
    "Adult": ("adult-train.csv", "column_15"),
}
SECONDS_EACH = 6


def median_seconds(X, y):
    """Without the search and with it, taking turns."""
    seconds, until = [], time.perf_counter() + SECONDS_EACH
    while len(seconds) < 6 or time.perf_counter() < until:
        for rows in ("independent", "auto"):
            started = time.perf_counter()
            BorutaSelector(rows=rows, random_state=0).fit(X, y)
            seconds.append(time.perf_counter() - started)
    return np.median(np.reshape(seconds, (-1, 2)), axis=0)


def tables():
    for shape in SHAPES:
        case, rows = reference(*shape, 3, 2, 0), np.random.default_rng(0).permutation(shape[0])
        yield "made up", case.X[rows], case.y[rows]
    for name, (file, target) in PUBLIC.items():
        if (PUBLIC_TABLES / file).exists():
            table = read_table(PUBLIC_TABLES / file)
            yield name, table.drop(columns=target), table[target]


if __name__ == "__main__":
    print("| Table | Rows × columns | Independent, s | Auto, s | More, % |\n|---|---|---|---|---|")
    for name, X, y in tables():
        plain, auto = median_seconds(X, y)
        cells = name, "{:,} × {:,}".format(*X.shape), f"{plain:.3f}", f"{auto:.3f}"
        print("|", " | ".join(cells), f"| {100 * (auto / plain - 1):.0f} |", flush=True)
