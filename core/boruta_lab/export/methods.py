"""A methods paragraph that says what was done, and only that."""

from boruta_lab.analysis.analysis import Analysis, versions
from boruta_lab.data.names import counted, listed, quoted
from boruta_lab.learners.catalogue import entry_for, is_built_in
from boruta_lab.learners.models import trees_per_round
from boruta_lab.selection.console import counts_in_words
from boruta_lab.selection.prepare import adjusted
from boruta_lab.selection.verdicts import SURPRISE

REFERENCE = (
    "Kursa, M. B. and Rudnicki, W. R. (2010). Feature selection with the Boruta package. "
    "Journal of Statistical Software, 36(11)."
)
_RULES = {
    "guarded": "its guarded rule, in which every column stays in every round",
    "borutapy": "the decision rule of BorutaPy",
    "r": "the decision rule of the R package Boruta",
}
_CORRECTIONS = {
    "none": "without correction for multiple testing",
    "bonferroni": "with Bonferroni's correction",
    "bh": "with the Benjamini–Hochberg correction",
    "two_step": "with Benjamini–Hochberg across columns and Bonferroni across rounds",
}


def methods_paragraph(analysis: Analysis) -> str:
    parts = (_data, _roles, _rows, _rounds, _test, _departures, _outcome)
    return " ".join(sentence for part in parts for sentence in part(analysis))


def _data(analysis: Analysis) -> list[str]:
    problem, settings = analysis.dataset.problem, analysis.settings
    task = ", ".join(dict.fromkeys([problem.task, problem.kind.summary]))
    return [
        "Features were selected with the Boruta algorithm (Kursa and Rudnicki, 2010) in Boruta Lab "
        f"{versions()['boruta-lab']}, using {_RULES[settings.rule.method]}.",
        f"The data held {counted(problem.n_rows, 'row')} and "
        f"{counted(problem.n_columns, 'candidate feature')}, and the target was "
        f"{quoted(problem.target_name)} ({task}).",
    ]


def _roles(analysis: Analysis) -> list[str]:
    dataset, roles = analysis.dataset, analysis.dataset.roles
    sentences = []
    if roles.positive is not None and dataset.problem.outcome is not None:
        sentences.append(f"The event was {quoted(roles.positive)}; other rows were censored.")
    elif roles.positive is not None and dataset.problem.classes:
        sentences.append(f"The class {quoted(roles.positive)} was set against all others.")
    if roles.without_classes:
        classes = listed(roles.without_classes, len(roles.without_classes))
        sentences.append(f"Rows of class {classes} had been excluded.")
    if roles.window:
        name, first, last = roles.window
        span = f" from {first}" * bool(first) + f" up to {last}" * bool(last)
        sentences.append(f"Only rows with a value of {quoted(name)}{span} were eligible.")
    if dropped := len(dataset.table) - dataset.problem.n_rows:
        sentences.append(f"In all, {dropped:,} of {len(dataset.table):,} rows were not eligible.")
    if roles.left_out:
        names = listed((name for name, _ in roles.left_out), len(roles.left_out))
        sentences.append(f"The candidates did not include {names}.")
    told = {
        "Rows were weighted by {}.": roles.weight,
        "Shadows were permuted between whole groups of {}.": roles.group,
        "Shadows kept runs of rows in the order of {}.": " and ".join(roles.order),
        "Shadows were permuted within the levels of {}.": " and ".join(roles.stratum),
        "The follow-up time was {}.": dataset.problem.outcome is not None and roles.time,
    }
    sentences += [sentence.format(quoted(name)) for sentence, name in told.items() if name]
    if found := dataset.problem.structure:
        how = (
            "kept long stretches of it" if found.kind == "series" else "were permuted between them"
        )
        count = "" if found.kind == "series" else f"{found.units:,} "
        sentences.append(f"The data showed {count}{found.description}, and shadows {how}.")
    return sentences


def _rows(analysis: Analysis) -> list[str]:
    problem, forest = analysis.dataset.problem, analysis.settings.forest
    evidence = analysis.result.evidence
    sentences = [each.method for each in adjusted(problem, forest)[1]]
    if evidence.n_rows != problem.n_rows:
        sentences.append(f"The selection thus used {counted(evidence.n_rows, 'row')}.")
    return sentences


def _rounds(analysis: Analysis) -> list[str]:
    forest, verdicts = analysis.settings.forest, analysis.verdicts
    entry, n_columns = entry_for(forest.estimator), len(verdicts.names)
    learner, n_rows = entry.phrase, analysis.result.evidence.n_rows
    if entry.has_trees:
        shrinking = verdicts.rule.drops_columns and forest.n_estimators == "auto"
        trees = (
            counted(trees_per_round(forest, n_columns, n_rows), "tree") + " at first" * shrinking
        )
        depth = f"maximum depth {forest.max_depth}" if forest.max_depth else "unlimited depth"
        learner += f" ({trees}, {depth})"
    share = f" ({forest.shadow_share:g} per feature)" if forest.shadow_share < 1 else ""
    measure = entry.importances[forest.importance]
    sentences = [
        f"In each of {counted(verdicts.n_rounds, 'round')} (seed {forest.random_state}), {learner} "
        f"was fitted to the features and to permuted copies of them, called shadows{share}.",
        f"The importance measure was {measure if measure.startswith('SHAP') else measure.lower()}.",
    ]
    if analysis.result.ended_early:
        sentences.append("The rounds ended once the confirmed features had settled.")
    if forest.look_ahead and is_built_in(forest.estimator):
        sentences.append("Trees could open with a pair of columns chosen jointly.")
    if verdicts.centred:
        kinds = analysis.result.evidence.kinds
        evened = kinds is not None and kinds.min() < kinds.max()
        scaled = ", and scaled to one spread for features with few and many values" * bool(evened)
        sentences.append(f"Importances were centred on each feature's own shadows{scaled}.")
    if verdicts.measure == SURPRISE:
        sentences.append(
            "Each feature and shadow was also tested by itself (a rank or χ² test), and its "
            "importance in a round was the larger of two surprises: −log10 of that test's p-value, "
            "and −log10 of the share of all shadows that did as well in the model. The one that "
            "found fewer features by itself was lowered by log10 2."
        )
    return sentences


def _test(analysis: Analysis) -> list[str]:
    verdicts, rule = analysis.verdicts, analysis.settings.rule
    bar = "maximum" if verdicts.perc == 100 else f"percentile {verdicts.perc:g}"
    chosen = ""
    if rule.perc == "auto" and (rule.fdr or verdicts.measure != SURPRISE):
        chosen = " (the highest percentile tried that confirmed as many features as the 90th)"
    when = "after every round" if rule.drops_columns else "once, over all rounds,"
    sentences = [
        f"A feature scored a hit when its importance exceeded the shadows' {bar}{chosen}.",
        f"Hits were tested {when} against a binomial distribution with p = 0.5, one-sided in each "
        f"direction at α = {rule.alpha:g}, {_CORRECTIONS[rule.correction]}.",  # noqa: RUF001
    ]
    if rule.drops_columns:
        sentences.append("Decisions were final, and rejected features left later rounds.")
    if rule.fdr is not None:
        sentences.append(
            "An accepted feature was confirmed only if its false discovery rate, as estimated from "
            f"the shadows, was at most {rule.fdr:g}; this is an estimate and not a guarantee."
        )
    if rule.rough_fix:
        fate = "confirmed or rejected by comparing" if rule.method == "r" else "rejected if"
        tail = "with" if rule.method == "r" else "did not exceed"
        sentences.append(
            f"Tentative features were then {fate} their median importance {tail} the median "
            "threshold (the rough fix)."
        )
    return sentences


def _departures(analysis: Analysis) -> list[str]:
    """From Kursa and Rudnicki's method, as their R package has it."""
    forest, rule, verdicts = analysis.settings.forest, analysis.settings.rule, analysis.verdicts
    problem = analysis.dataset.problem
    is_structured = any(
        each is not None for each in (problem.groups, problem.order, problem.strata)
    )
    ways = {
        "its learner was not the ranger forest": True,
        "its trees had a limited depth": entry_for(forest.estimator).has_trees and forest.max_depth,
        "importance was not a permutation Z-score": forest.importance != "permutation",
        "importances were centred": verdicts.centred,
        "features were also tested alone": verdicts.measure == SURPRISE,
        "trees could open with pairs": forest.look_ahead and is_built_in(forest.estimator),
        "shadows kept the structure of the rows": is_structured,
        "not every feature had a shadow": forest.shadow_share < 1,
        "the threshold was below the best shadow": verdicts.perc < 100,
        "no feature left before the end": not rule.drops_columns,
        "the test was not Bonferroni's at 0.01": (rule.correction, rule.alpha)
        != ("bonferroni", 0.01),
        "a false discovery rate was controlled": rule.fdr is not None,
    }
    told = "; ".join(way for way, applies in ways.items() if applies)
    return [f"The run thus differs from standard Boruta in that {told}."]


def _outcome(analysis: Analysis) -> list[str]:
    sentences = [f"The verdicts were: {counts_in_words(analysis.verdicts)}."]
    if size := analysis.max_features:
        how = "the smallest size that lost next to nothing in cross-validation"
        sentences.append(
            f"The confirmed features were shortened to {size:,}"
            f"{f' ({how})' * analysis.cut.is_proposed} by forward and backward selection with "
            "gradient-boosted trees, judged on held-out rows."
        )
    if analysis.forced:
        kept = sum(choice.keep for choice in analysis.forced.values())
        sentences.append(
            f"By the analyst's choice, {kept:,} forced in and {len(analysis.forced) - kept:,} "
            f"forced out, the final list holds {counted(int(analysis.selected.sum()), 'feature')}."
        )
    return sentences
