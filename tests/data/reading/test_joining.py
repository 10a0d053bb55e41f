import numpy as np
import pytest

from boruta_lab.data.dataset import TargetFile, open_dataset
from boruta_lab.data.options import ReadOptions
from boruta_lab.errors import InputError
from tests.made_files import (
    N_GENES,
    N_SAMPLES,
    SAMPLES,
    STATES,
    as_csv,
    as_workbook,
    counts,
    counts_file,
    counts_with_footer,
    labels,
    rows_of,
)

TRUE_STATES = list(STATES.values())


def joined(table=None, second=None, transpose=True, **options):
    target_file = TargetFile("labels", second or as_csv(labels()))
    options = ReadOptions(transpose=transpose, **options)
    return open_dataset(table or counts_file(), "counts", options, target_file=target_file)


def test_a_measurement_that_matches_every_row_is_no_key():
    dataset = joined(second=as_csv(labels().iloc[2:]))
    assert dataset.reading.used.target_key == "specimen"
    assert '= its "specimen": 28 of 30 rows found a match.' in " ".join(dataset.notes)
    states = dataset.table["state"]
    assert (states == TRUE_STATES).sum() == states.count() == 28


def test_a_running_number_of_the_same_name_is_no_key():
    table = counts().T.rename_axis("id").reset_index()
    table.insert(0, "Nr", np.arange(N_SAMPLES) + 1)
    assert joined(as_csv(table), transpose=False).table["state"].tolist() == TRUE_STATES


@pytest.mark.parametrize("spell", ["{}.bam".format, "out/{}.sorted.bam".format, str.lower])
def test_samples_that_are_named_after_their_files_still_match(spell):
    table = counts_file(counts().rename(columns=spell))
    assert joined(table).table["state"].tolist() == TRUE_STATES


def test_another_ending_on_each_side_is_another_sample():
    table = counts().rename(columns=lambda name: name.replace("-t", "-n"))
    with pytest.raises(InputError, match="share no identifier"):
        joined(counts_file(table))


def test_identifiers_that_differ_are_shown_and_numbers_do_not_stand_in():
    table = counts().set_axis([f"run{n}x" for n in range(N_SAMPLES)], axis=1)
    with pytest.raises(InputError, match=r'share no identifier: .*"run0x".*"specimen" has'):
        joined(counts_file(table))


def test_two_keys_that_disagree_are_a_question():
    second = as_csv(labels().assign(twin=np.roll(labels()["specimen"], 1)))
    with pytest.raises(InputError, match=r'joined on .*"specimen" or on .*"twin"'):
        joined(second=second)
    assert joined(second=second, target_key="specimen").table["state"].tolist() == TRUE_STATES


@pytest.mark.parametrize(
    "keys", [{"join_on": "specimen"}, {"join_on": "sample_id", "target_key": "specimen"}]
)
def test_the_key_of_either_file_can_be_named(keys):
    assert joined(**keys).table["state"].tolist() == TRUE_STATES


def test_the_target_file_has_sheets_and_options_of_its_own():
    decoy = labels().assign(state="unknown")
    book = as_workbook(Draft=rows_of(decoy), Final=rows_of(labels()))
    assert 'The workbook also has "Final"' in " ".join(joined(second=book).notes)
    chosen = joined(second=book, target_options={"sheet": "Final"})
    assert chosen.table["state"].tolist() == TRUE_STATES


def test_a_target_file_with_no_header_keeps_its_first_label():
    dataset = joined(second=as_csv(labels()[["specimen", "state"]], header=False))
    assert dataset.table[dataset.roles.target].tolist() == TRUE_STATES


@pytest.mark.parametrize("options", [{}, {"skip_footer": 2}])
def test_the_footer_of_a_turned_file_is_its_last_rows_and_no_samples(options):
    dataset = joined(counts_with_footer(), **options)
    assert dataset.table["sample_id"].tolist() == SAMPLES
    assert dataset.problem.names == tuple(counts().index)


@pytest.mark.parametrize("name", ["Total", "Gesamtzahl", "g99"])
def test_the_total_of_a_turned_file_is_no_feature(name):
    table = counts()
    table.loc[name] = table.sum()
    assert joined(counts_file(table)).problem.n_columns == N_GENES


def test_a_turn_opens_and_asks_when_the_guessed_target_will_not_do():
    table = counts()
    table.iloc[-1] = 0
    turned = open_dataset(counts_file(table), "counts").with_options(ReadOptions(transpose=True))
    assert len(turned.table) == N_SAMPLES and turned.needs_target
    assert not turned.with_target_file(TargetFile("labels", as_csv(labels()))).error
