"""A user's model never hides a built-in one."""

import shutil
from pathlib import Path

import pytest

import dw2v_core as dw2v
from dw2v_core.model import headlines, library, names
from dw2v_core.model.model import opened
from dw2v_core.training import jobs

STORED = Path(__file__).parents[1] / "data" / "model-with-checksums"


@pytest.mark.parametrize("name", names.RESERVED)
def test_a_built_in_name_is_not_given_away(name, model, empty_home):
    assert library.add(model, f"{name}.csv").name == f"{name}-2"
    with pytest.raises(dw2v.Dw2vError, match="built-in"):
        library.rename(f"{name}-2", opened(model).manifest.key, name)
    with pytest.raises(dw2v.Dw2vError, match="built-in"):
        jobs.start(name, ["mine.csv"], dw2v.Settings())


@pytest.mark.parametrize("name", names.RESERVED)
def test_a_model_stored_under_a_built_in_name_opens_and_can_be_renamed(name, empty_home):
    folder = shutil.copytree(STORED, empty_home / "models" / name)
    assert library.list_models() == {f"{name} (yours)": folder}
    assert dw2v.load(library.reference(folder)).words == dw2v.load(folder).words == dw2v.load(STORED).words
    library.rename(f"{name} (yours)", library.key_in(folder), "mine")
    assert list(library.list_models()) == ["mine"]


def test_headlines_are_the_built_in_ones_and_a_warning_names_the_users(empty_home):
    shutil.copytree(STORED, empty_home / "models" / "headlines")
    with pytest.warns(dw2v.Dw2vWarning, match=r"headlines \(yours\)"):
        assert dw2v.load("headlines").folder == headlines.place()


def test_the_addresses_get_their_name_beside_a_users_sotu(sotu, empty_home):
    folder = shutil.copytree(STORED, empty_home / "models" / "sotu")
    assert library.reference(library.add(sotu, "sotu")) == "sotu"
    assert list(library.list_models()) == ["sotu", "sotu (yours)"]
    library.delete("sotu (yours)", library.key_in(folder))
    assert dw2v.load("sotu").words == sotu.words
    for old, new in (("sotu", "addresses"), ("addresses", "sotu")):
        library.rename(old, opened(sotu).manifest.key, new)
        assert list(library.list_models()) == [new]
