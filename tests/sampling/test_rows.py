import numpy as np
import pytest

from boruta_lab.data.arrays_in import make_problem
from boruta_lab.data.duplicates import distinct_rows
from boruta_lab.errors import InputError
from boruta_lab.sampling.samples import sample_rows
from boruta_lab.sampling.shuffles import SERIES_BLOCKS, Shuffler
from boruta_lab.selection.prepare import prepare
from boruta_lab.selection.settings import make_settings

RNG = np.random.default_rng(0)
X = RNG.normal(size=(600, 3))
Y = RNG.permutation(np.repeat([0, 1, 2], [500, 98, 2]))
LABELS = RNG.integers(30, size=600)
TIMES = RNG.permutation(600)


def test_samples_are_stratified_nested_and_keep_every_class():
    small, large = (sample_rows(make_problem(X, Y), fraction, 3) for fraction in (0.1, 0.5))
    assert np.bincount(Y[small]).tolist() == [50, 10, 1]
    assert set(small) < set(large)


def test_samples_take_whole_groups():
    rows = sample_rows(make_problem(X, Y, groups=LABELS), 0.3, 0)
    assert np.isin(LABELS, LABELS[rows]).sum() == len(rows) < 300
    assert set(Y[rows]) == {0, 1, 2}


def test_samples_of_a_series_are_unbroken():
    rows = sample_rows(make_problem(X, X[:, 0], order=TIMES), 0.3, 0)
    assert np.ptp(TIMES[rows]) + 1 == len(rows) == 180


def test_shadows_stay_within_their_stratum():
    for donors in Shuffler(make_problem(X, Y, strata=LABELS)).donors(3, 0):
        assert sorted(donors) == list(range(600))
        assert (LABELS[donors] == LABELS).all()
        assert (donors != np.arange(600)).mean() > 0.85


def test_each_group_reads_one_other_group():
    for donors in Shuffler(make_problem(X, Y, groups=LABELS)).donors(3, 0):
        lenders = dict(zip(LABELS, LABELS[donors], strict=True))
        assert [lenders[label] for label in LABELS] == LABELS[donors].tolist()
        assert len(set(lenders.values())) == 30


def test_a_series_moves_in_blocks():
    for donors in Shuffler(make_problem(X, Y, order=TIMES)).donors(3, 0):
        lent = TIMES[donors][np.argsort(TIMES)]
        assert sorted(lent) == list(range(600))
        assert 2 <= (np.diff(lent) != 1).sum() <= SERIES_BLOCKS


def test_copies_are_merged_and_noted_except_under_the_classic_methods():
    rows = np.r_[0:600, 0:90]
    problem = make_problem(np.where(X > 1, np.nan, X)[rows], Y[rows])
    merged = prepare(problem, make_settings().forest)
    assert 595 <= merged.n_rows <= 600
    assert "repeat" in merged.notes[0]
    assert prepare(problem, make_settings(method="borutapy").forest).n_rows == 690


def test_rows_that_repeat_by_chance_are_kept():
    flags = np.random.default_rng(1).integers(2, size=(600, 12))
    assert len(distinct_rows(make_problem(flags, Y))) == 600


@pytest.mark.parametrize(
    ("target", "switch", "ranked"),
    [(X[:, 0], "auto", False), (np.exp(2 * X[:, 0]), "auto", True),
     (np.exp(2 * X[:, 0]), False, False), (X[:, 0], True, True)],
)  # fmt: skip
def test_only_a_heavy_tail_is_ranked_unasked(target, switch, ranked):
    prepared = prepare(make_problem(X, target), make_settings(rank_target=switch).forest)
    assert (sorted(prepared.target) == list(range(1, 601))) == ranked == bool(prepared.notes)


def test_class_weights_multiply_sample_weights():
    problem = make_problem(X, Y, sample_weight=np.full(600, 2.0))
    weights = prepare(problem, make_settings(class_weight={1: 5}).forest).weights
    assert set(zip(Y, weights, strict=True)) == {(0, 2), (1, 10), (2, 2)}
    balanced = prepare(problem, make_settings(class_weight="balanced").forest).weights
    assert np.bincount(Y, balanced) == pytest.approx([1, 1, 1])
    with pytest.raises(InputError, match="not a class"):
        prepare(problem, make_settings(class_weight={"maybe": 5}).forest)
