"""A class on one server of its own, on loopback: `python -m benchmarks.classroom`.

Each pupil uploads a private table, goes to an example and moves a control every few seconds,
while one more visitor runs a large table. Then all leave.
"""

import random
import re
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from benchmarks.light_visitor import LightVisitor
from benchmarks.measuring import Gauge, parquet_table, print_table
from tests.browser.conftest import free_port, server_process

EXAMPLES = ("Small", "Breast cancer", "Wine", "Pure noise", "Diabetes")
# A control, its word in the result's label, and stops that are not its default.
CONTROLS = (
    ("alpha", "alpha", ("0.01", "0.02", "0.03", "0.1", "0.2")),
    ("max_depth", "max_depth", ("3", "4", "6", "7")),
    ("perc", "perc", ("50", "60", "70", "80", "85")),
    ("sample fraction", "fraction", ("0.5", "0.6", "0.7", "0.8", "0.9")),
)
NEW_FORESTS = ("max_depth", "sample fraction")


@dataclass(frozen=True)
class Lesson:
    pupils: int = 29
    moves: int = 8
    pause: float = 6.0  # seconds between a pupil's moves, on average
    large: tuple[int, int] = (100_000, 500)
    idle_seconds: float = 15
    patience: float = 30


@dataclass
class Report:
    errors: list[str] = field(default_factory=list)
    saw_own: int = 0
    saw_others: int = 0
    repaints: list[float] = field(default_factory=list)
    quick_runs: list[float] = field(default_factory=list)
    large_rounds: int = 0
    threads: tuple[int, ...] = ()  # before, at the peak, after
    megabytes: tuple[float, ...] = ()


def has_result(visitor, phrase=""):
    labels = re.findall(r"guarded · .* rounds on", visitor.text)
    return any(phrase in label for label in labels) and visitor.offers("20 more rounds")


def open_example(visitor, title):
    visitor.choose("Table", title)
    visitor.until(lambda: has_result(visitor))


class Classroom:
    def __init__(self, lesson, port):
        self.lesson, self.port, self.report = lesson, port, Report()
        self._large_runs, self._over = threading.Event(), threading.Event()
        self._lock = threading.Lock()

    def hold(self):
        with ThreadPoolExecutor(self.lesson.pupils + 1) as pool:
            large = pool.submit(self._attend, 0, self._run_large)
            self._large_runs.wait(self.lesson.patience)
            numbers = range(1, self.lesson.pupils + 1)
            list(pool.map(self._attend, numbers, [self._move_controls] * len(numbers)))
            self._over.set()
            large.result()

    def _attend(self, number, act):
        rng = random.Random(number)
        time.sleep(bool(number) * rng.uniform(0, 2 * self.lesson.pause))
        visitor = LightVisitor(self.port, self.lesson.patience)
        try:
            visitor.until(lambda: has_result(visitor))
            act(visitor, f"private{number}_", rng)
        except Exception as error:
            visitor.faults.append(f"visitor {number}: {error!r}")
        finally:
            visitor.leave()
        seen = {int(found) for found in re.findall(rb"private(\d+)_", visitor.received)}
        with self._lock:
            self.report.errors += visitor.faults
            self.report.errors += ["a refusal"] * (b"notice error" in visitor.received)
            self.report.saw_own += number in seen
            self.report.saw_others += bool(seen - {number})

    def _run_large(self, visitor, prefix, _):
        visitor.upload("large.parquet", parquet_table(*self.lesson.large, prefix=prefix))
        visitor.until(lambda: visitor.offers("Stop"))
        self._large_runs.set()
        while not self._over.is_set():
            visitor.stay(0.2)
            if rounds := re.search(r"(\d+) rounds? on", visitor.text):
                self.report.large_rounds = int(rounds[1])
            if has_result(visitor):
                visitor.click("20 more rounds")
                visitor.until(lambda: not has_result(visitor))

    def _move_controls(self, visitor, prefix, rng):
        def pause():
            visitor.stay(self.lesson.pause * rng.uniform(0.5, 1.5))

        visitor.upload("mine.parquet", parquet_table(300, 12, prefix=prefix))
        visitor.until(lambda: has_result(visitor) and "300 rows" in visitor.text)
        pause()
        open_example(visitor, rng.choice(EXAMPLES))
        unused = {label: rng.sample(stops, len(stops)) for label, _, stops in CONTROLS}
        first = rng.randrange(len(CONTROLS))
        for move in range(self.lesson.moves):
            pause()
            label, word, _ = CONTROLS[(first + move) % len(CONTROLS)]
            self._move(visitor, label, word, unused[label].pop())

    def _move(self, visitor, label, word, stop):
        start = time.monotonic()
        visitor.slide(label, stop)
        visitor.until(lambda: has_result(visitor, f"{word} {stop} ") or visitor.offers("Run"))
        if visitor.offers("Run"):  # on a busy server, the page may ask first
            visitor.click("Run")
            visitor.until(lambda: has_result(visitor, f"{word} {stop} "))
        times = self.report.quick_runs if label in NEW_FORESTS else self.report.repaints
        times.append(time.monotonic() - start)


def hold_class(lesson, folder):
    port, idle = free_port(), lesson.idle_seconds
    flags = ("--name", "localhost", "--idle-minutes", str(idle / 60))
    expiry = {"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": str(round(idle))}
    with (
        server_process(folder, *flags, port=port, **expiry) as (_, process),
        Gauge(process) as gauge,
    ):
        # One visitor comes first, so that what is loaded once does not count as the class's.
        first = LightVisitor(port, patience=90)
        first.until(lambda: has_result(first))
        first.upload("first.parquet", parquet_table(300, 12))
        first.until(lambda: has_result(first))
        for title in EXAMPLES:
            open_example(first, title)
        first.leave()
        before = gauge.threads, gauge.megabytes
        room = Classroom(lesson, port)
        room.hold()
        time.sleep(1.5 * idle + 2)
        # A busy machine takes longer to tidy up.
        deadline, high = (
            time.monotonic() + lesson.patience,
            (2 * before[1] + gauge.peak_megabytes) / 3,
        )
        while gauge.megabytes > high and time.monotonic() < deadline:
            time.sleep(0.5)
        report = room.report
        report.threads = before[0], gauge.peak_threads, gauge.threads
        report.megabytes = before[1], gauge.peak_megabytes, gauge.megabytes
    log = (folder / "server.log").read_text()
    report.errors += [log] * ("Traceback" in log)
    return report


def spread(seconds):
    points = np.percentile(seconds, [50, 95, 100]) if seconds else [np.nan] * 3
    return " / ".join(f"{point:.2f}" for point in points) + f" s ({len(seconds)} moves)"


def main():
    lesson = Lesson()
    with tempfile.TemporaryDirectory() as folder:
        report = hold_class(lesson, Path(folder))
    rows, columns = lesson.large
    print_table(
        (f"{lesson.pupils + 1} visitors, a move every {lesson.pause:g} s each", "Result"),
        [
            ("Errors", len(report.errors)),
            (
                "Visitors who saw their own table / another's",
                f"{report.saw_own} / {report.saw_others}",
            ),
            ("perc or alpha: median / 95% / worst", spread(report.repaints)),
            ("A quick run: median / 95% / worst", spread(report.quick_runs)),
            (f"Rounds of {rows:,} × {columns:,} meanwhile", report.large_rounds),
            ("Threads: before / peak / after", " / ".join(map(str, report.threads))),
            (
                "Memory, MB: before / peak / after",
                " / ".join(f"{m:,.0f}" for m in report.megabytes),
            ),
        ],
    )
    print(*report.errors[:5], sep="\n")


if __name__ == "__main__":
    main()
