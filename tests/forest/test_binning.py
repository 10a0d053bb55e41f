import numpy as np
import pandas as pd
import pytest

from boruta_lab.data.arrays_in import make_problem
from boruta_lab.forest.binning import bin_columns
from boruta_lab.forest.categories import code_levels
from boruta_lab.forest.layout import BINS, MISSING
from boruta_lab.progress import CancelToken


def codes_of(values):
    problem = make_problem(pd.DataFrame({"x": values}), np.arange(len(values)) % 2)
    binned = bin_columns(problem, np.arange(len(values), dtype=np.uint32), CancelToken(), 1)
    assert binned.codes.max() < binned.n_bins[0] <= BINS
    return binned.codes[0]


@pytest.mark.parametrize("seed", range(40))
def test_codes_keep_the_order_and_missing_apart(seed):
    rng = np.random.default_rng(seed)
    n = int(rng.integers(10, 3000))
    values = (rng.standard_cauchy(n) * 10.0 ** rng.integers(-1, 3)).round(rng.integers(0, 3))
    for special in (0, np.nan, np.inf, -np.inf):
        values[rng.random(n) < rng.choice([0, 0.01, 0.4])] = special
    codes, known = codes_of(values), ~np.isnan(values)
    assert ((codes == MISSING) == ~known).all()
    assert (np.diff(codes[known][np.argsort(values[known])].astype(int)) >= 0).all()
    n_distinct = len(np.unique(values[known]))
    assert len(set(zip(values[known], codes[known], strict=True))) == n_distinct
    assert len(set(codes[known])) >= (n_distinct if n_distinct < BINS else 10)


@pytest.mark.parametrize("heavy_values", [0, 3, 8, 11])
def test_special_codes_at_either_end_keep_their_own_bins(heavy_values):
    rng = np.random.default_rng(0)
    values = rng.uniform(0, 100, 5000)
    values[: 400 * heavy_values] = np.linspace(5, 95, heavy_values).repeat(400)
    values[-6:] = [-1, -1, -1, 999999, 999999, 999999]
    codes = codes_of(values)
    assert (codes == codes[-1]).sum() == (codes == codes[-6]).sum() == 3


def test_a_mostly_zero_column_spends_its_bins_on_the_rest():
    assert len(set(codes_of(np.r_[np.zeros(9700), np.arange(1, 301)]))) > 24


def test_a_column_with_no_value_is_all_missing():
    assert not codes_of(np.full(20, np.nan)).any()


def coded(levels, scores):
    codes = np.empty(len(levels), np.uint8)
    visit = np.random.default_rng(0).permutation(len(levels)).astype(np.uint32)
    centred = (scores - scores.mean()).astype(np.float32)
    code_levels(levels.astype(np.uint32), centred, np.ones_like(centred), visit, BINS, codes)
    return codes


def test_few_levels_are_ranked_by_their_mean():
    levels = np.arange(400) % 4
    assert coded(levels, np.array([5.0, -1, 9, 0])[levels])[:4].tolist() == [3, 1, 4, 2]


def test_many_levels_carry_a_real_effect_but_do_not_memorise_noise():
    rng = np.random.default_rng(0)
    levels, noise = rng.integers(1000, size=5000), rng.normal(size=5000)
    effect = rng.normal(size=1000)[levels] + noise
    assert abs(np.corrcoef(coded(levels, noise), noise)[0, 1]) < 0.05
    assert np.corrcoef(coded(levels, effect), effect)[0, 1] > 0.4
