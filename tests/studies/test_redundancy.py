from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from boruta_lab.data.arrays_in import make_problem
from boruta_lab.plots.redundancy import MOST_SHOWN, draw_redundancy, shown_groups
from boruta_lab.progress import finish
from boruta_lab.studies.redundancy import association_steps, conclusion


def study(columns, n_confirmed=None):
    table = pd.DataFrame(columns)
    places = np.arange(table.shape[1])
    confirmed = places < (len(places) if n_confirmed is None else n_confirmed)
    verdicts = SimpleNamespace(best_first=places, confirmed=confirmed)
    return finish(association_steps(make_problem(table, np.arange(len(table)) % 2), verdicts))


def named_groups(result, alike=0.7):
    return [[result.names[place] for place in group] for group in result.groups(alike)]


def test_numbers_categories_and_gaps_are_grouped_by_what_they_say():
    rng = np.random.default_rng(0)
    size, angle, alone = rng.normal(size=(3, 2000))
    city = rng.integers(200, size=2000)
    result = study(
        {
            "size": size,
            "alone": alone,
            "city": pd.Categorical(city),
            "angle": angle,
            "shrunk": np.where(rng.random(2000) < 0.3, np.nan, np.exp(-size)),
            "size class": pd.cut(size, [-9, -0.5, 0.5, 9], labels=["s", "m", "l"]),
            "country": pd.Categorical(city % 7),
            "city income": rng.normal(size=200)[city],
            "angle squared": angle**2,
            "unrelated": pd.Categorical(rng.integers(900, size=2000)),
            "ticked": np.where(alone > 0, 1, np.nan),
        }
    )
    groups = named_groups(result)
    assert groups[0] == ["size", "shrunk", "size class"]
    assert ["angle", "angle squared"] in groups
    assert ["alone", "ticked"] in groups
    assert ["unrelated"] in groups
    assert result.association[2, [6, 7]] == pytest.approx(1, abs=0.06)
    assert np.delete(result.association[9], 9).max() < 0.35


def test_two_numbers_get_spearmans_correlation_and_two_flags_phi():
    rng = np.random.default_rng(1)
    one, other = rng.multivariate_normal([0, 0], [[1, -0.8], [-0.8, 1]], 3000).T
    flags = {"c": np.where(one > 0, "u", "v"), "d": np.where(other > 0, "u", "v")}
    result = study({"a": one, "b": other, **flags})
    spearman = pd.Series(one).corr(pd.Series(other), "spearman")
    assert result.association[0, 1] == pytest.approx(-spearman, abs=0.005)
    phi = np.corrcoef(one > 0, other > 0)[0, 1]
    assert result.association[2, 3] == pytest.approx(-phi, abs=0.005)
    assert named_groups(result, 0.95) == [["a", "c"], ["b", "d"]]


def test_few_rows_and_many_gaps_do_not_look_like_a_link():
    rng = np.random.default_rng(2)
    for rows, missing in [(60, 0), (600, 0.9)]:
        cells = np.where(rng.random((rows, 40)) < missing, np.nan, rng.normal(size=(rows, 40)))
        assert len(study(cells).groups()) == 40


def test_hundreds_of_columns_fall_into_their_blocks_and_the_chart_stays_readable():
    rng = np.random.default_rng(3)
    result = study(np.tile(rng.normal(size=(300, 6)), 50) + 0.2 * rng.normal(size=(300, 300)))
    groups = result.groups()
    assert [group.tolist() for group in groups] == [list(range(k, 300, 6)) for k in range(6)]
    assert conclusion(result, groups).endswith("6 groups: one from each would leave out 294.")
    assert len(shown_groups(groups)) == 6
    assert len(draw_redundancy(result, groups)["data"][0]["z"]) == MOST_SHOWN


@pytest.mark.parametrize("n_confirmed", [0, 1])
def test_fewer_than_two_confirmed_columns_have_nothing_to_compare(n_confirmed):
    result = study({"a": pd.Categorical(list("uvw") * 9), "b": np.arange(27)}, n_confirmed)
    assert len(result.groups()) == n_confirmed
    assert "nothing to compare" in conclusion(result, result.groups())


def test_a_level_counts_by_its_rows():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({name: rng.choice(list("xyz"), 3000) for name in "abc"}).astype(object)
    table.iloc[:3] = None
    assert named_groups(study(table), alike=0.1) == [["a"], ["b"], ["c"]]
    table.iloc[:600] = "no such service"
    assert named_groups(study(table)) == [["a"], ["b"], ["c"]]
