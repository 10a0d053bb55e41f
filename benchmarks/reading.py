"""Time `read_table` against `pandas.read_csv` on clean files: `python benchmarks/reading.py`."""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

from boruta_lab import read_table

REPEATS = 3


def numbers(rows: int, columns: int) -> pd.DataFrame:
    values = np.random.default_rng(0).normal(size=(rows, columns)).round(5)
    return pd.DataFrame(values).add_prefix("x")


def customers(rows: int) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    return numbers(rows, 12).assign(
        customer=[f"C{number:07}" for number in range(rows)],
        day=pd.Timestamp("2020-01-01") + pd.to_timedelta(rng.integers(1500, size=rows), "D"),
        city=rng.choice(["Lisbon", "Oslo", "São Paulo", "Tokyo"], rows),
        plan=rng.choice(["basic", "plus", "family"], rows),
        churn=rng.choice(["yes", "no"], rows),
    )


def spelled(values: list[str]) -> pd.DataFrame:
    return pd.DataFrame(np.random.default_rng(0).choice(values, (200, 3000))).add_prefix("x")


def write(table: pd.DataFrame, path: Path) -> None:
    """Arrow writes a large table many times faster than pandas."""
    import pyarrow as pa
    from pyarrow import csv

    dates = {name: table[name].dt.date for name in table.select_dtypes("datetime")}
    stored = pa.Table.from_pandas(table.assign(**dates), preserve_index=False)
    csv.write_csv(stored, path, csv.WriteOptions(quoting_style="none"))


def seconds(read: Callable[[Path], pd.DataFrame], path: Path) -> float:
    start = time.perf_counter()
    read(path)
    return time.perf_counter() - start


def main() -> None:
    tables: dict[str, Callable[[], pd.DataFrame]] = {
        "240,000 × 50 numbers": lambda: numbers(240_000, 50),
        "720,000 × 17 with text and dates": lambda: customers(720_000),
        "100 × 20,000 numbers": lambda: numbers(100, 20_000),
    }
    print("| Table | MB | pandas.read_csv | read_table | Ratio |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for name, make in tables.items():
            write(make(), path)
            runs = [(seconds(pd.read_csv, path), seconds(read_table, path)) for _ in range(REPEATS)]
            theirs, ours = np.min(runs, axis=0)
            size = path.stat().st_size / 1e6
            print(f"| {name} | {size:.0f} | {theirs:.2f} s | {ours:.2f} s | {ours / theirs:.2f} |")
        days = pd.date_range("2020-01-01", periods=900).strftime("%d/%m/%Y").tolist()
        kinds = {
            "numbers": numbers(200, 3000),
            "genotypes": spelled(["AA", "AG", "GG"]),
            "yes and no": spelled(["yes", "no"]),
            "dates": spelled(days),
            "45%": spelled([f"{share}%" for share in range(100)]),
        }
        print("\n| 200 × 3,000 | Milliseconds a column |\n|---|---|")
        for name, table in kinds.items():
            write(table, path)
            print(f"| {name} | {min(seconds(read_table, path) for _ in range(REPEATS)) / 3:.2f} |")
        numbers(200_000, 20).to_excel(path := path.with_suffix(".xlsx"), index=False)
        print(f"\nA workbook of 200,000 × 20: {seconds(read_table, path):.1f} s")


if __name__ == "__main__":
    main()
