"""A guess at the time and memory of a run, made before it starts. Good to a factor of about two."""

from boruta_lab.data.problem import Problem
from boruta_lab.forest.size import candidate_count, tree_work
from boruta_lab.learners.catalogue import SHAP_IMPORTANCES, is_built_in
from boruta_lab.learners.models import trees_per_round
from boruta_lab.learners.row_choice import MOST_PERMUTED_ROWS, explained_row_count
from boruta_lab.learners.settings import ForestSettings, rows_per_round
from boruta_lab.runtime.threads import thread_count
from boruta_lab.selection.ending import COSTLY_CELLS
from boruta_lab.selection.settings import Settings

_SECONDS_PER_VISIT = 0.4e-9  # one row seen by one candidate column
_CLASSIC_ROUNDS = 30  # columns leave, so a classic run costs about this many full rounds
_ROUNDS_TO_SETTLE = 24
_BYTES_PER_SCORE = 125  # one column in one round, while it is judged


def estimate_seconds(problem: Problem, settings: Settings, rounds_done: int = 0) -> float:
    rounds = max(0, settings.max_iter - rounds_done)
    cells = problem.n_rows * settings.forest.sample_frac * problem.n_columns
    if settings.rule.drops_columns:
        rounds = min(rounds, _CLASSIC_ROUNDS)
    elif settings.end_early and cells >= COSTLY_CELLS:
        rounds = min(rounds, max(4, _ROUNDS_TO_SETTLE - rounds_done))
    return rounds * round_seconds(problem, settings.forest)


def round_seconds(problem: Problem, forest: ForestSettings) -> float:
    """The constants are seconds per step, fitted to timings of each library."""
    rows, columns = max(2, problem.n_rows * forest.sample_frac), problem.n_columns
    width = columns * (1 + forest.shadow_share)
    outputs = problem.kind.n_outputs
    trees = trees_per_round(forest, columns, int(rows))
    depth = forest.max_depth if isinstance(forest.max_depth, int) else 64
    levels = min(depth, 1.5 * int(rows).bit_length())
    name, built_in = str(forest.estimator), is_built_in(forest.estimator)
    if built_in:
        visits = trees * tree_work(rows_per_round(forest, rows), round(width / 2), depth)
        visits += 3 * rows * width
        seconds = visits * _SECONDS_PER_VISIT / thread_count()
    elif name == "l1":
        seconds = outputs * (2e-3 + 80e-9 * rows * width)
    elif name.startswith("lightgbm"):
        seconds = trees * outputs * (2e-4 + width * (4e-6 + 6e-9 * rows))
    else:
        per_visit = 7e-9 if name == "sklearn_extra_trees" else 60e-9
        visits = rows * levels * candidate_count(int(width))
        seconds = trees * (1.2e-3 + per_visit * visits / thread_count())

    if forest.importance in SHAP_IMPORTANCES:
        leaves = min(2**levels, rows / 8)
        seconds += trees * (5e-5 + 25e-9 * explained_row_count(int(rows)) * leaves * levels)
    elif forest.importance == "permutation" and built_in:
        seconds += trees * rows * levels * 7e-9 / thread_count()
    elif forest.importance == "permutation":
        seconds += width * min(MOST_PERMUTED_ROWS, 0.3 * rows) * (40e-9 * trees + 4e-9 * width)
    return float(seconds)


def run_bytes(problem: Problem, settings: Settings) -> float:
    """Roughly what a run holds beyond its table."""
    forest = settings.forest
    # A cell and its shadow take a byte each, or several floats for other learners.
    per_cell = 2 if is_built_in(forest.estimator) else 24
    copied = 4 if forest.sample_frac < 1 else 0
    per_column = (per_cell + copied) * forest.sample_frac * problem.n_rows
    return (per_column + _BYTES_PER_SCORE * settings.max_iter) * problem.n_columns
