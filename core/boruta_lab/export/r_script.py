"""A script for the R package Boruta, and the table that it reads."""

from itertools import groupby

import numpy as np
import pandas as pd

from boruta_lab.analysis.analysis import Analysis
from boruta_lab.data.names import unique_names
from boruta_lab.export.csv_text import exact_csv_bytes

_SCRIPT = """\
# The R package Boruta, with its own defaults. Its verdicts can differ from the dashboard's:
# it has no luck guard, adjusts for nothing, and treats all rows as alike and independent.
library(Boruta)

# The rows and features that the dashboard used, with the target last.
table <- read.csv(
  {file}, check.names = FALSE, na.strings = "", encoding = "UTF-8",
  colClasses = rep(c({types}), c({runs}))
)
x <- table[seq_len({n_features})]
y <- {target}

# Its forest takes no missing values.
x[] <- lapply(x, function(column) {{
  if (is.factor(column)) return(addNA(column, ifany = TRUE))
  column[!is.finite(column)] <- median(column[is.finite(column)])
  replace(column, is.na(column), 0)
}})

set.seed({seed})
result <- Boruta(x, y)
print(attStats(result))
print(getSelectedAttributes(result))
"""


def r_table_name(analysis: Analysis) -> str:
    return f"{analysis.origin.stem.encode('ascii', 'ignore').decode() or 'table'}-for-r.csv.gz"


def r_script(analysis: Analysis) -> str:
    """No text of the user's is in it, but for letters and digits of the file's name."""
    problem = analysis.dataset.problem
    last = problem.n_columns + 1
    is_factor = [*problem.is_category.tolist(), bool(problem.classes)]
    target = f"table[[{last}]]"
    if problem.outcome is not None:
        is_factor.append(False)
        target = f"survival::Surv({target}, table[[{last + 1}]])"
    runs = [(kind, len(list(same))) for kind, same in groupby(is_factor)]
    return _SCRIPT.format(
        file=f'"{r_table_name(analysis)}"',
        types=", ".join('"factor"' if kind else '"numeric"' for kind, _ in runs),
        runs=", ".join(str(length) for _, length in runs),
        n_features=problem.n_columns,
        target=target,
        seed=analysis.settings.forest.random_state % 2**31,
    )


def r_table_bytes(analysis: Analysis) -> bytes:
    problem = analysis.dataset.problem
    target = {problem.target_name: problem.target}
    if problem.outcome is not None:
        target = dict(zip(("time", "event"), problem.outcome.T, strict=True))
    elif problem.classes:
        target = {problem.target_name: np.array(problem.classes)[problem.target]}
    table = pd.concat([problem.features.reset_index(drop=True), pd.DataFrame(target)], axis=1)
    return exact_csv_bytes(table.set_axis(unique_names(list(table.columns)), axis=1))
