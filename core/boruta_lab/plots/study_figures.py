"""The figures of each study, by name."""

from collections.abc import Callable, Mapping
from typing import Any

from boruta_lab.plots import sample_size
from boruta_lab.plots.baseline_charts import baseline_charts
from boruta_lab.plots.baseline_grid import draw_grid
from boruta_lab.plots.effects import draw_beeswarm, draw_dependence
from boruta_lab.plots.fold_scores import draw_fold_scores, draw_leak
from boruta_lab.plots.fraction_scores import draw_fraction_scores
from boruta_lab.plots.heatmap import confirmed_heatmap, draw_heatmap
from boruta_lab.plots.kaplan_meier import draw_kaplan_meier
from boruta_lab.plots.luck import draw_luck
from boruta_lab.plots.rankings import draw_rankings
from boruta_lab.plots.redundancy import draw_redundancy
from boruta_lab.plots.rule_map import draw_count_map, draw_verdict_map
from boruta_lab.plots.size_curve import draw_size_curve
from boruta_lab.plots.stability import draw_stability
from boruta_lab.plots.style import Figure
from boruta_lab.selection.phrases import setting_value
from boruta_lab.studies.baselines.comparison import Comparison
from boruta_lab.studies.baselines.study import BaselineStudy
from boruta_lab.studies.cross_validation import CrossValidation
from boruta_lab.studies.effects import Effects, EffectStudy
from boruta_lab.studies.fraction_scores import FractionScores
from boruta_lab.studies.fractions import DepthSweep, Sweep
from boruta_lab.studies.leak import Leak
from boruta_lab.studies.luck import LuckStudy
from boruta_lab.studies.rankings import RankingStudy
from boruta_lab.studies.redundancy import Redundancy, RedundancyStudy
from boruta_lab.studies.rule_map import RuleMap, RuleMapStudy
from boruta_lab.studies.sample_size import SampleSize
from boruta_lab.studies.shortlist.curve import ShortlistStudy
from boruta_lab.studies.stability import Stability, StabilityStudy
from boruta_lab.studies.study import Study

Figures = dict[str, Figure]


def depth_heatmap(study: DepthSweep, sweep: Sweep, picked: int | None = None) -> Figure:
    share, own = sweep.share_confirmed(study.settings.rule), study.settings.forest.max_depth
    steps = [setting_value("max_depth", depth) for depth in sweep.values]
    heatmap = confirmed_heatmap(share, steps, sweep.names, study.problem.truth, picked=picked)
    return draw_heatmap(heatmap, "max_depth", picked, (sweep.values.index(own), "your max_depth"))


def _stability(_: StabilityStudy, result: Stability) -> Figures:
    return {"stability": draw_stability(result)} if len(result.ever_confirmed) else {}


def _redundancy(study: RedundancyStudy, result: Redundancy) -> Figures:
    groups = result.groups(study.alike)
    return {"redundancy": draw_redundancy(result, groups)} if len(result.columns) > 1 else {}


def _sample_size(study: SampleSize, sweep: Sweep) -> Figures:
    sizes = study.sizes(sweep)
    return {
        "heatmap": sample_size.draw_fraction_heatmap(sizes, sweep.names, None),
        "picked": sample_size.draw_picked_curves(sizes),
        "agreement": sample_size.draw_agreement(sizes),
        "time": sample_size.draw_times(sizes),
    }


def _rule_map(_: RuleMapStudy, result: RuleMap) -> Figures:
    flips = draw_verdict_map(result, result.most_changeable, None)
    return {"counts": draw_count_map(result), "most_changeable": flips}


def _effects(_: EffectStudy, result: Effects) -> Figures:
    top = int(result.strongest_first(0)[0])
    figures = {
        "beeswarm": draw_beeswarm(result, 0, top),
        "dependence": draw_dependence(result, 0, top),
    }
    for name, curves in zip(result.rows.columns, result.curves, strict=False):
        figures[f"Kaplan–Meier: {name}"] = draw_kaplan_meier(curves)
    return figures


def _baselines(_: BaselineStudy, result: Comparison) -> Figures:
    each = {key.removeprefix("baseline_"): figure for key, *_, figure in baseline_charts(result)}
    return {"grid": draw_grid(result), **each}


# Every study that `validate` offers.
FIGURES: Mapping[type[Study[Any]], Callable[[Any, Any], Figures]] = {
    CrossValidation: lambda _, result: {"fold_scores": draw_fold_scores(result)},
    StabilityStudy: _stability,
    LuckStudy: lambda _, result: {"luck": draw_luck(result)},
    RedundancyStudy: _redundancy,
    Leak: lambda _, result: {"leak": draw_leak(result)},
    SampleSize: _sample_size,
    FractionScores: lambda _, result: {"fraction_scores": draw_fraction_scores(result)},
    RuleMapStudy: _rule_map,
    DepthSweep: lambda study, sweep: {"heatmap": depth_heatmap(study, sweep)},
    BaselineStudy: _baselines,
    RankingStudy: lambda study, result: {"rankings": draw_rankings(result, study.problem.truth)},
    EffectStudy: _effects,
    ShortlistStudy: lambda study, curve: {"curve": draw_size_curve(curve, study.size_of(curve))},
}
STUDIES = {study.name: study for study in FIGURES}


def study_figures(study: Study[Any], result: Any) -> Figures:
    return FIGURES[type(study)](study, result)
