"""Studies, each with its conclusion, its table and its figures."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from boruta_lab.api.arguments import problem_and_settings
from boruta_lab.data.names import find_name
from boruta_lab.plots.gallery import as_plotly
from boruta_lab.plots.study_figures import STUDIES, study_figures
from boruta_lab.progress import finish
from boruta_lab.studies.fractions import FRACTIONS, sweep_steps
from boruta_lab.studies.kept_rounds import KeptRounds
from boruta_lab.studies.study import Study, run_study

_NOT_OPTIONS = {"perc", "hand_made"}


@dataclass(frozen=True, eq=False)
class StudyResult:
    """A finished study.

    Attributes
    ----------
    conclusion : str
    table : DataFrame
    figures : dict
        Plotly figures by name.
    notes : tuple of str
        How to read it.
    caption : str
        The settings that it ran with.
    numbers : object
        The study's own record, such as `numbers.p_value` for luck.
    """

    _study: Study[Any] = field(repr=False)
    numbers: Any = field(repr=False)

    def __repr__(self) -> str:
        return self.conclusion

    @property
    def conclusion(self) -> str:
        return self._study.conclusion(self.numbers)

    @property
    def table(self) -> pd.DataFrame:
        return self._study.table(self.numbers)

    @property
    def figures(self) -> dict[str, Any]:
        return as_plotly(study_figures(self._study, self.numbers))

    @property
    def notes(self) -> tuple[str, ...]:
        return self._study.notes(self.numbers)

    @property
    def caption(self) -> str:
        return self._study.caption


class Validation(Mapping[str, StudyResult]):
    """Finished studies by name, as keys or as attributes."""

    def __init__(self, results: Mapping[str, StudyResult]) -> None:
        vars(self).update(results)

    def __getitem__(self, name: str) -> StudyResult:
        result: StudyResult = vars(self)[name]
        return result

    def __iter__(self) -> Iterator[str]:
        return iter(vars(self))

    def __len__(self) -> int:
        return len(vars(self))

    def __repr__(self) -> str:
        return "\n".join(f"{name}: {result.conclusion}" for name, result in self.items())


def validate(
    X: Any,
    y: Any = None,
    studies: str | Sequence[str] = ("held_out", "stability", "luck"),
    **settings: Any,
) -> Validation:
    """Run the dashboard's studies of a selection.

    Parameters
    ----------
    X : Dataset, DataFrame or array of shape (n_rows, n_columns)
        A table from `open_table`, or the features.
    y : array of shape (n_rows,), optional
        The target, unless X has one.
    studies : str or list of str, default=("held_out", "stability", "luck")
        Also "redundancy", "leak", "sample_size", "fraction_scores", "rule_map", "depths",
        "baselines", "rankings", "effects" and "shortlist".
    **settings
        The settings of `BorutaSelector` and the row arguments of its `fit`; the seed is 0. The
        studies' own `n_folds`, `max_features`, `repeats`, `shuffles`, `alike`, `fractions` and
        `methods`. Studies use every core.

    Returns
    -------
    Validation
        A `StudyResult` for each study.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> X, y = load_iris(return_X_y=True, as_frame=True)
    >>> results = validate(X, y, n_folds=3, repeats=2, shuffles=5)
    >>> results.stability.conclusion
    'Over 4 runs, 4 of the columns were always confirmed, 0 sometimes and 0 never.'
    >>> results.held_out.table["choice"].tolist()
    ['all columns', 'confirmed', 'confirmed + tentative']
    >>> list(results.luck.figures)
    ['luck']
    """
    names = [studies] if isinstance(studies, str) else studies
    kinds = [STUDIES[find_name(name, STUDIES, "study")] for name in names]
    options = [_options_for(kind, settings) for kind in kinds]
    rest = {name: v for name, v in settings.items() if not any(name in own for own in options)}
    problem, checked = problem_and_settings(X, y, rest)
    kept = KeptRounds()
    planned = [
        kind(problem, checked, kept=kept, **own) for kind, own in zip(kinds, options, strict=True)
    ]
    return Validation({each.name: StudyResult(*run_study(each)) for each in planned})


def _options_for(kind: type[Study[Any]], keywords: Mapping[str, Any]) -> dict[str, Any]:
    own = set(kind.option_names()) - _NOT_OPTIONS
    return {n: tuple(v) if isinstance(v, list) else v for n, v in keywords.items() if n in own}


def sweep_fractions(
    X: Any, y: Any, fractions: Sequence[float] = FRACTIONS, repeats: int = 1, **settings: Any
) -> pd.DataFrame:
    """Repeat the selection on ever more of the rows.

    Parameters
    ----------
    X : DataFrame or array of shape (n_rows, n_columns)
    y : array of shape (n_rows,)
    fractions : list of float
        Shares of the rows.
    repeats : int, default=1
        Runs for each fraction, each on other rows.
    **settings
        The parameters of `BorutaSelector` and the row arguments of its `fit`.

    Returns
    -------
    DataFrame
        Fractions × features: the share of runs that confirm each feature.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> sweep_fractions(*load_iris(return_X_y=True), [0.5, 1], random_state=0).shape
    (2, 4)
    """
    n_jobs = settings.pop("n_jobs", -1)
    settings.pop("verbose", None)
    problem, checked = problem_and_settings(X, y, {"random_state": None} | settings)
    sweep = finish(sweep_steps(problem, checked, list(fractions), repeats=repeats, n_jobs=n_jobs))
    index = pd.Index(sweep.values, name="fraction")
    return pd.DataFrame(sweep.share_confirmed(checked.rule), index, problem.names)
