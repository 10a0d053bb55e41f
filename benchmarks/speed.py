"""The selector and the command line beside their peers, as Markdown tables. Linux only.

python -m benchmarks.speed [--peers PYTHON] [--release PYTHON] [SECTION ...]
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
from benchmarks.contenders import PEERS
from benchmarks.scenarios import MADELON, reference
from boruta_lab.data.dataset import open_dataset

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
    header("Table", *OURS, "release", *PEERS)
    results = {}
    for name, make in TABLES.items():
        if (table := make()) is not None:
            bench.load(table)
            timed = results[name] = {method: bench.time(method) for method in OURS}
            timed["release"] = bench.time("release")
            timed |= {peer: bench.time(peer) for peer in PEERS}
            row(name, *map(bench.cell, timed.values()))
    header("Times faster than", *(f"{m}: {kind}" for m in OURS for kind in ("mean", "least")))
    for peer in ("release", *PEERS):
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
    """The same shape, with other kinds of target, column and weight."""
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


def interfaces(bench):
    """Default settings. The command's time includes starting Python and reading the CSV."""
    header("Defaults", "Selector", "Release", "Command, s", "Release, s")
    file, defaults = bench.path.with_suffix(".csv"), {"n_estimators": "auto", "max_depth": "auto"}
    command = ["-c", "from boruta_lab.cli import main; main()", "select", file, "--target", "y"]
    tables = {name: TABLES[name] for name in ("small", "mid", "300 × 800", "tall")}
    for name, make in (tables | {"100 × 20,000": lambda: made(100, 20_000, 5, 10, 3)}).items():
        bench.load(table := make())
        pd.DataFrame(table["X"]).add_prefix("x").assign(y=table["y"]).to_csv(file, index=False)
        cells = [bench.cell(bench.time(each, **defaults)) for each in ("guarded", "release")]
        for python in filter(None, (sys.executable, bench.release_python)):
            started = time.perf_counter()
            subprocess.run([python, *command], check=True, capture_output=True)
            cells.append(f"{time.perf_counter() - started:.2f}")
        row(name, *cells)


SECTIONS = {section.__name__: section for section in (whole_runs, kinds, cores, interfaces)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"default: all of {', '.join(SECTIONS)}")
    parser.add_argument("--peers", help="the Python of an environment with bankai-boruta")
    parser.add_argument("--release", help="the Python of an environment with an earlier release")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name in options.sections or SECTIONS:
            SECTIONS[name](Bench(Path(folder), options.peers, options.release))


if __name__ == "__main__":
    main()
