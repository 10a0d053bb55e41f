"""A guess at how long each method takes on all rows."""

from boruta_lab.runtime.threads import thread_count
from boruta_lab.selection.cost import estimate_seconds, round_seconds
from boruta_lab.studies.baselines.borutas import package_settings
from boruta_lab.studies.baselines.top_k import INNER_FOLDS, SIZES_TRIED
from boruta_lab.studies.baselines.trial import Trial
from boruta_lab.studies.scoring_model import model_rows


def method_seconds(method: str, trial: Trial) -> float:
    return estimate_seconds(trial.problem, trial.settings(method=method))


def package_seconds(trial: Trial) -> float:
    return estimate_seconds(trial.problem, package_settings(trial))


def fit_seconds(trial: Trial) -> float:
    """One fit without shadows."""
    return 0.7 * round_seconds(trial.problem, trial.settings().forest)


def top_k_seconds(trial: Trial) -> float:
    return trial.options.seeds * fit_seconds(trial)


def cross_validation_seconds(trial: Trial) -> float:
    scoring = INNER_FOLDS * SIZES_TRIED * score_seconds(trial) / thread_count()
    return (INNER_FOLDS + 1) * fit_seconds(trial) + scoring


def information_seconds(trial: Trial) -> float:
    return trial.problem.n_columns * (2e-4 + 1e-7 * trial.problem.n_rows)


def score_seconds(trial: Trial) -> float:
    """One held-out score, of a typical share of the columns."""
    problem = trial.problem
    rows = min(problem.n_rows, model_rows(problem))
    outputs = min(problem.kind.n_outputs, 7)
    return outputs * (0.01 + 1e-5 * rows + 8e-8 * rows * problem.n_columns)
