"""Default settings on long tables whose effects a shortcut would lose, beside a release.

python -m benchmarks.long_tables [--release PYTHON] [ROWSxCOLUMNS ...]
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.speed import Bench, header, row

SHAPES = ("50000x14", "50000x200", "100000x50", "1000000x50", "75000x5000")
DEFAULTS = {"n_estimators": "auto", "max_depth": "auto"}
# Each effect comes in several strengths, as about its z over all rows.
STRENGTHS = {
    "weak": (6, 9, 14),
    "U": (9, 14, 25),
    "tail": (9, 14),
    "pair": (12, 25, 50),
    "beside a strong one": (12, 25, 50),
}


def subtle(rows, columns, seed=0):
    """Five strong columns, then the effects of STRENGTHS as far as there is room, then noise."""
    rng = np.random.default_rng(seed)
    X = rng.standard_normal((rows, columns), np.float32)
    logit, kinds = X[:, :5] @ np.linspace(0.3, 0.7, 5), ["strong"] * 5
    for level in (1, 0, 2):
        for kind, strengths in STRENGTHS.items():
            if level < len(strengths) and len(kinds) + 2 <= 0.75 * columns:
                own, following = X[:, len(kinds)], X[:, len(kinds) + 1]
                effect = {
                    "weak": own,
                    "U": own**2,
                    "tail": own > 2,
                    "pair": np.sign(own * following),
                    "beside a strong one": own * np.sign(X[:, 4]),
                }[kind]
                slope = strengths[level] * 2.3 / np.sqrt(rows)
                logit += slope * (effect - effect.mean()) / effect.std()
                kinds += [kind] * (2 if kind == "pair" else 1)
    table = {"X": X, "y": logit + rng.logistic(size=rows) > 0, "relevant": np.arange(len(kinds))}
    return table, np.array(kinds)


def missed(result, kinds):
    names, counts = np.unique(
        np.delete(kinds, [p for p in result["picked"] if p < len(kinds)]), return_counts=True
    )
    return ", ".join(f"{count} {name}" for name, count in zip(names, counts, strict=True)) or "–"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shapes", nargs="*", default=SHAPES)
    parser.add_argument("--release", help="the Python of an environment with an earlier release")
    options = parser.parse_args()
    header("Table", "Now", "Missed", *("Release", "Missed", "Times faster") * bool(options.release))
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), None, options.release)
        for shape in options.shapes:
            rows, columns = map(int, shape.split("x"))
            table, kinds = subtle(rows, columns)
            bench.load(table)
            now = bench.time("guarded", **DEFAULTS)
            cells = [bench.cell(now), missed(now, kinds)]
            if then := bench.time("release", **DEFAULTS):
                cells += [
                    bench.cell(then),
                    missed(then, kinds),
                    f"{then['seconds'] / now['seconds']:.1f}",
                ]
            row(f"{rows:,} × {columns:,}", *cells)


if __name__ == "__main__":
    main()
