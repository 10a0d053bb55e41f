"""The nearest script in plain BorutaPy, for a colleague who has only that."""

import io
from typing import Any

import numpy as np
import pandas as pd

from boruta_lab.analysis.analysis import Analysis
from boruta_lab.analysis.origin import Origin
from boruta_lab.data.features import has_kind
from boruta_lab.data.reading.sources import load
from boruta_lab.export.scripts import call, table_code
from boruta_lab.quiet import silenced

_MOST_BYTES_TRIED = 50 * 10**6
_SCRIPT = '''\
"""The nearest plain BorutaPy run. Its verdicts can differ from the dashboard's.

It grows scikit-learn's forest, has no luck guard, adjusts for nothing, and treats all rows as
alike and independent.
"""
{imports}

{loading}
{sampling}
# BorutaPy takes numbers only, with none missing.
for name in X.select_dtypes(exclude="number"):
    X[name] = pd.factorize(X[name].astype(str), sort=True)[0]
X = X.astype(float).replace([float("inf"), -float("inf")], float("nan"))
X = X.fillna(X.median()).fillna(0)

forest = {forest}
boruta = {boruta}
boruta.fit(X.to_numpy(), y.to_numpy())
# Where nothing is rejected, support_ includes the tentative columns.
print("Confirmed:", X.columns[boruta.support_ & ~boruta.support_weak_].tolist())
print("Tentative:", X.columns[boruta.support_weak_].tolist())
'''


def borutapy_script(analysis: Analysis) -> str:
    settings, problem = analysis.settings, analysis.dataset.problem
    forest, seed = settings.forest, settings.forest.random_state % 2**32
    family = "ExtraTrees" if "extra_trees" in str(forest.estimator) else "RandomForest"
    model = family + ("Classifier" if problem.classes else "Regressor")
    of_model: dict[str, Any] = {"max_depth": forest.max_depth, "max_features": "sqrt", "n_jobs": -1}
    if problem.classes and forest.class_weight == "balanced":
        of_model["class_weight"] = "balanced"
    of_boruta = {
        "n_estimators": forest.n_estimators,
        "perc": analysis.verdicts.perc,
        "alpha": settings.rule.alpha,
        "two_step": settings.rule.correction != "bonferroni",
        "max_iter": settings.max_iter + 1,  # it plays one round fewer than it is told
        "random_state": seed,
    }
    imports = ["import pandas as pd", "from boruta import BorutaPy"]
    imports.append(f"from sklearn.ensemble import {model}")
    if (loading := _pandas_code(analysis.origin)) is None:
        imports.append("from boruta_lab import open_table")
        loading = (
            "# pandas alone would not give the same rows and columns, so Boruta Lab reads them.\n"
            f"{table_code(analysis.origin)}\nX = table.problem.features.reset_index(drop=True)\n"
            "y = pd.Series(table.problem.target)"
        )
    sampling = f"X = X.sample(frac={forest.sample_frac!r}, random_state={seed})\ny = y[X.index]\n"
    return _SCRIPT.format(
        imports="\n" + "\n".join(imports),
        loading=loading,
        sampling=sampling * (forest.sample_frac < 1),
        forest=call(model, of_model),
        boruta=call("BorutaPy", of_boruta, "forest"),
    )


def _pandas_code(origin: Origin) -> str | None:
    """Statements that set X and y with pandas alone, if a trial gives the dashboard's table."""
    dataset, problem, used = origin.dataset, origin.dataset.problem, origin.dataset.reading.used
    if dataset.reading.format != "text" or len(origin.files) != 1:
        return None
    name, source = origin.files[0]
    keywords: dict[str, Any] = {
        "sep": r"\s+" if used.separator == " " else used.separator,
        "decimal": used.decimal or ".",
        "encoding": used.encoding,
        "skiprows": used.skip_rows,
        "skipinitialspace": True,
        "na_values": [*used.missing, *dataset.reading.guessed_codes],
    }
    features, target = list(problem.names), dataset.roles.target
    dates = dataset.table.columns[has_kind(dataset.table, "M")].intersection(features).tolist()
    if dates:
        keywords |= {"parse_dates": dates, "dayfirst": bool(used.day_first)}
    try:
        if len(content := load(source)) > _MOST_BYTES_TRIED:
            return None
        with silenced():
            table = pd.read_csv(io.BytesIO(content), **keywords).dropna(subset=[target])
        numbers = problem.features.loc[:, ~problem.is_category].drop(columns=dates)
        # Yes and no stay words in pandas, and the script numbers them.
        words = table[numbers.columns].select_dtypes("str").columns
        numbers = numbers.drop(columns=[name for name in words if table[name].nunique() <= 2])
        same = len(table[features]) == problem.n_rows and np.allclose(
            table[numbers.columns].to_numpy(float), numbers.to_numpy(float), equal_nan=True
        )
        same = same and all(has_kind(table[dates], "M"))
        if problem.classes:
            same = same and table[target].nunique() == len(problem.classes)
        else:
            same = same and np.allclose(table[target].to_numpy(float), problem.target)
    except (KeyError, ValueError):
        return None
    labels = ".astype(str)" * bool(problem.classes)
    lines = [
        "# Run this in the table's folder, or put its path here.",
        f"table = {call('pd.read_csv', keywords, repr(name))}",
        f"features = {features!r}",
        f"target = {target!r}",
        "table = table.dropna(subset=[target])",
        f"X, y = table[features].copy(), table[target]{labels}",
    ]
    return "\n".join(lines) if same else None
