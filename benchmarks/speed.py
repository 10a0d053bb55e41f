"""The selector and the command line beside their peers, as Markdown tables. Linux only.

python -m benchmarks.speed [--peers PYTHON] [SECTION ...]
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import geometric_mean

import numpy as np
import pandas as pd

from benchmarks import contenders
from benchmarks.contenders import DEPTH, PEERS, TREES
from benchmarks.scenarios import MADELON, reference
from boruta_lab import sweep_fractions
from boruta_lab.data.dataset import open_dataset
from boruta_lab.studies.fractions import FRACTIONS

PUBLIC_TABLES = Path(__file__).parents[2] / "shared" / "data"
OURS = ("borutapy", "guarded")


def made(rows, columns, informative, redundant, seed, **more):
    case = reference(rows, columns, informative, redundant, seed, **more)
    return {"X": case.X, "y": case.y, "relevant": np.arange(case.relevant)}


def public(name, target=None, relevant=None):
    if not (PUBLIC_TABLES / name).exists():
        return None
    problem = open_dataset(PUBLIC_TABLES / name, name, target=target).problem
    table = {"X": problem.as_numbers(slice(None)), "y": problem.target, "task": problem.task}
    known = {} if relevant is None else {"relevant": np.array(relevant) - 1}
    return table | known | {"is_category": problem.is_category}


def large(rows, columns):
    rng = np.random.default_rng(0)
    X = rng.standard_normal((rows, columns), np.float32)
    return {
        "X": X,
        "y": X[:, :10].sum(axis=1) + rng.normal(size=rows) > 0,
        "relevant": np.arange(10),
    }


TABLES = {
    "small": lambda: made(1000, 20, 2, 2, 42),
    "mid": lambda: made(5000, 100, 40, 10, 42),
    "tall": lambda: made(50000, 200, 20, 10, 1),
    "Madelon": lambda: public("madelon.csv", "decision", MADELON),
    "colon genes": lambda: public("colon_alon.csv", "Y"),
    "Adult": lambda: public("adult-train.csv"),
    "Ames": lambda: public("AmesHousing.txt", "SalePrice"),
    "ten classes": lambda: made(5000, 100, 40, 10, 42, n_classes=10),
    "300 × 800": lambda: made(300, 800, 5, 10, 7),
    "12,000 × 35": lambda: made(12000, 35, 8, 4, 7, n_classes=3),
}


class Bench:
    def __init__(self, folder, peers_python, release_python=None):
        self.path, self.peers_python = folder / "table.npz", peers_python
        self.release_python = release_python

    def load(self, table):
        self.table = {"task": "classification", "is_category": np.zeros(table["X"].shape[1], bool)}
        self.table |= table
        np.savez(self.path, **self.table)

    def time(self, contender, **options):
        """None where the contender is not installed or has no regression."""
        is_bankai = contender.startswith("bankai")
        if is_bankai and (not self.peers_python or self.table["task"] == "regression"):
            return None
        python = (contender in PEERS and self.peers_python) or sys.executable
        if contender == "release":
            python, contender = self.release_python, "guarded"
            if not python:
                return None
        command = [python, contenders.__file__, self.path, contender, json.dumps(options)]
        return json.loads(subprocess.check_output(command).splitlines()[-1])

    def cell(self, result):
        if result is None:
            return "–"
        picks = str(len(result["picked"]))
        if "relevant" in self.table:
            right = np.isin(result["picked"], self.table["relevant"]).sum()
            picks = f"{right} + {len(result['picked']) - right}"
        return f"{result['seconds']:.3g} s, {result['megabytes']:.0f} MB, {picks}"


def row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def header(*titles):
    print()
    row(*titles)
    row(*["---"] * len(titles))


def whole_runs(bench):
    """A cell is the time, the memory beyond the table, and right + wrong (or all) picks."""
    header("Table", *OURS, "guarded, extra trees", *PEERS)
    results = {}
    for name, make in TABLES.items():
        if (table := make()) is not None:
            bench.load(table)
            timed = results[name] = {method: bench.time(method) for method in OURS}
            timed["extra trees"] = bench.time("guarded", estimator="extra_trees")
            timed |= {peer: bench.time(peer) for peer in PEERS}
            row(name, *map(bench.cell, timed.values()))
    header("Times faster than", *(f"{m}: {kind}" for m in OURS for kind in ("mean", "least")))
    for peer in PEERS:
        cells = []
        for method in OURS:
            ratios = {
                name: timed[peer]["seconds"] / timed[method]["seconds"]
                for name, timed in results.items()
                if timed[peer]
            }
            if ratios:
                worst = min(ratios, key=ratios.get)
                cells += [
                    f"{geometric_mean(ratios.values()):.1f}",
                    f"{ratios[worst]:.1f} ({worst})",
                ]
        row(peer, *cells)


def kinds(bench):
    """The same shape and 40 rounds, with other kinds of target, column and weight."""
    mid, rng = TABLES["mid"](), np.random.default_rng(0)
    levels = np.digitize(mid["X"], np.linspace(-3, 3, 11)).astype(float)
    variants = {
        "two classes": mid,
        "regression": mid | {"y": mid["X"][:, :40].sum(axis=1), "task": "regression"},
        "ten classes": TABLES["ten classes"](),
        "categories": mid | {"X": levels, "is_category": np.ones(100, bool)},
        "weights": mid | {"weights": rng.uniform(0.5, 2, 5000)},
    }
    header("5,000 × 100", "Seconds", "Times the two-class time")
    seconds = {}
    for name, table in variants.items():
        bench.load(table)
        seconds[name] = bench.time("guarded")["seconds"]
        row(name, f"{seconds[name]:.2f}", f"{seconds[name] / seconds['two classes']:.2f}")


def cores(bench):
    header("Two cores against one", *OURS)
    for name in ("small", "mid", "tall"):
        bench.load(TABLES[name]())
        times = [[bench.time(method, n_jobs=n)["seconds"] for n in (1, 2)] for method in OURS]
        row(name, *(f"{one / two:.2f}" for one, two in times))


def sweep(bench):
    mid, theirs = TABLES["mid"](), 0.0
    shuffled = np.random.default_rng(0).permutation(5000)
    for fraction in FRACTIONS:
        rows = shuffled[: round(5000 * fraction)]
        bench.load({"X": mid["X"][rows], "y": mid["y"][rows]})
        theirs += bench.time("BorutaPy")["seconds"]
    header("Sweep of mid", "Seconds", "Times faster")
    row("BorutaPy", f"{theirs:.0f}", "1")
    sweep_fractions(mid["X"], mid["y"], [0.1], max_iter=1)
    for method in OURS:
        started = time.perf_counter()
        settings = {"method": method, "n_estimators": TREES, "max_depth": DEPTH, "random_state": 0}
        sweep_fractions(mid["X"], mid["y"], **settings)
        seconds = time.perf_counter() - started
        row(method, f"{seconds:.2f}", f"{theirs / seconds:.0f}")


def large_tables(bench):
    """A round's time is the difference between a run of five rounds and a run of one."""
    header("Table", "First round, s", "Each further round, s", "MB", "BorutaPy, one round, s")
    shapes = [(7500, 5000), (75000, 500), (75000, 5000), (100000, 50), (1000000, 50)]
    for rows, columns in [*shapes, (100, 5000), (100, 50000)]:
        bench.load(large(rows, columns))
        one, five = (bench.time("guarded", max_iter=rounds) for rounds in (1, 5))
        theirs = bench.time("BorutaPy", max_iter=1) if rows * columns > 1e8 else None
        row(
            f"{rows:,} × {columns:,}",
            f"{one['seconds']:.3g}",
            f"{(five['seconds'] - one['seconds']) / 4:.3g}",
            f"{five['megabytes']:.0f}",
            f"{theirs['seconds']:.0f}" if theirs else "–",
        )


def interfaces(bench):
    """Default settings. The command's time includes starting Python and reading the CSV."""
    header("Defaults", "Selector", "`boruta-lab select`, s")
    file = bench.path.with_suffix(".csv")
    for name in ("small", "mid", "300 × 800", "tall"):
        bench.load(table := TABLES[name]())
        pd.DataFrame(table["X"]).add_prefix("x").assign(y=table["y"]).to_csv(file, index=False)
        command = [Path(sys.executable).with_name("boruta-lab"), "select", file, "--target", "y"]
        started = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        seconds = time.perf_counter() - started
        selector = bench.time("guarded", n_estimators="auto", max_depth="auto")
        row(name, bench.cell(selector), f"{seconds:.2f}")


SECTIONS = {s.__name__: s for s in (whole_runs, kinds, cores, sweep, large_tables, interfaces)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"default: all of {', '.join(SECTIONS)}")
    parser.add_argument("--peers", help="the Python of an environment with bankai-boruta")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name in options.sections or SECTIONS:
            SECTIONS[name](Bench(Path(folder), options.peers))


if __name__ == "__main__":
    main()
