"""Small files in the shapes that people save, each with a known right reading."""

import io
from datetime import timedelta

import numpy as np
import pandas as pd
from openpyxl import Workbook

N_SAMPLES, N_GENES = 30, 25
SAMPLES = [f"P{number:02d}-t" for number in range(1, N_SAMPLES + 1)]
STATES = dict(
    zip(SAMPLES, np.random.default_rng(1).choice(["ill", "well"], N_SAMPLES), strict=True)
)


def as_csv(table, **keywords):
    return table.to_csv(**{"index": False} | keywords).encode()


def as_parquet(table):
    return table.to_parquet()


def as_workbook(merged=(), **sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(list(row))
    for cells in merged:
        book.worksheets[0].merge_cells(cells)
    book.save(file := io.BytesIO())
    return file.getvalue()


def rows_of(table):
    return [list(table.columns), *table.astype(object).to_numpy().tolist()]


def counts():
    """A row per gene. g0 and g1 tell the state, and g7 happens to hold numbers below 30."""
    rng = np.random.default_rng(0)
    values = rng.integers(100, 900, (N_GENES, N_SAMPLES))
    values[:2] += 600 * (np.array(list(STATES.values())) == "ill")
    values[7] = rng.integers(3, N_SAMPLES, N_SAMPLES)
    return pd.DataFrame(values, pd.Index([f"g{n}" for n in range(N_GENES)], name="gene"), SAMPLES)


def counts_file(table=None):
    return as_csv(counts() if table is None else table, index=True, sep="\t")


def counts_with_footer():
    footer = pd.DataFrame(5000 + counts().to_numpy()[:2] * 7, ["__unmapped", "__multi"], SAMPLES)
    return counts_file(pd.concat([counts(), footer]).rename_axis("gene"))


def labels():
    """In another order than the samples, with a running number."""
    order = np.random.default_rng(2).permutation(SAMPLES)
    return pd.DataFrame(
        {"Nr": np.arange(N_SAMPLES) + 1, "specimen": order, "state": [STATES[s] for s in order]}
    )


def shops(n_rows=60):
    rng = np.random.default_rng(3)
    area, noise = rng.uniform(50, 900, (2, n_rows)).round(1)
    return pd.DataFrame(
        {"area": area, "noise": noise, "sales": (3 * area + rng.normal(0, 90, n_rows)).round(1)}
    )


def with_subtotals(label, above=False):
    parts = []
    for number, block in shops().groupby(np.arange(60) // 12):
        total = block.sum().round(1).to_frame().T.assign(place=label)
        block = block.assign(place=[f"town {number}{letter}" for letter in "abcdefghijkl"])
        parts += [total, block] if above else [block, total]
    return pd.concat(parts)[["place", "area", "noise", "sales"]]


def diary():
    days = pd.date_range("2023-01-01", periods=200).strftime("%d/%m/%Y")
    return shops(200).assign(day=days)[["day", "area", "noise", "sales"]]


def coded():
    table = shops(120)
    for offset, name in enumerate(table):
        table.loc[offset::15, name] = -200
    return table


def merged_workbook():
    rows = rows_of(shops().assign(kind=None)[["kind", "area", "noise"]])
    for block in range(6):
        rows[1 + 10 * block][0] = ("inn", "mall")[block % 2]
    return as_workbook([f"A{2 + 10 * block}:A{11 + 10 * block}" for block in range(6)], Data=rows)


def durations_workbook():
    rows = rows_of(shops())
    for row in rows[1:]:
        row[0] = timedelta(minutes=round(10 * row[0]))
    return as_workbook(Data=rows)


def stored_codes():
    store = np.arange(60) * 7 % 4
    return shops().assign(
        store=pd.Categorical(store), till=(store * 11).astype(str), sales=shops()["sales"]
    )


def visits(n_subjects=30, each=6):
    """Noise that is steady within a subject, and a coin flip per subject."""
    rng = np.random.default_rng(4)
    subject = np.arange(n_subjects).repeat(each)
    values = rng.normal(size=(n_subjects, 8))[subject] + 0.4 * rng.normal(size=(len(subject), 8))
    table = pd.DataFrame(values.round(3)).add_prefix("m")
    table.insert(0, "take", [f"mouse{s:02d}_{row % each}" for row, s in enumerate(subject)])
    return table.assign(outcome=rng.choice(["yes", "no"], n_subjects)[subject])


def trial(n_rows=300):
    """`dose` and `age` raise the hazard, `wear` only follows age, and `travel` only censors."""
    rng = np.random.default_rng(5)
    table = pd.DataFrame(rng.normal(size=(n_rows, 4)), columns=["dose", "age", "travel", "noise"])
    event = rng.exponential(np.exp(-table["dose"] - table["age"]))
    leaving = rng.exponential(2 * np.exp(-table["travel"]))
    return table.assign(
        wear=table["age"] + 0.4 * rng.normal(size=n_rows),
        time=100 * np.minimum(event, leaving),
        status=np.where(event <= leaving, "dead", "alive"),
    ).round(3)
