"""What each kind of model can do, and what it says when it cannot."""

import pytest

import dw2v_core as dw2v
from dw2v_core.model.capabilities import Capability
from dw2v_core.model.model import opened
from planted import planted_corpus


def lacking(model):
    return {each.name for each in Capability if not opened(model).can(each)}


@pytest.mark.parametrize(
    ("columns", "settings", "missing"),
    [
        (["date", "text", "section"], {}, set()),
        (["date", "text"], {}, {"METADATA"}),
        (["date", "text", "section"], {"tokenizer": str.split}, {"PHRASE_SEARCH"}),
        (["date", "text", "section"], {"method": "static"}, {"MOVES", "QUERY_VECTORS"}),
    ],
)
def test_a_trained_model_lacks_only_what_its_making_rules_out(columns, settings, missing):
    model = dw2v.train(planted_corpus()[columns], "4y", dimensions=4, **settings)
    assert lacking(model) == missing | {"STORED_VERDICTS"}


def test_imported_vectors_name_the_missing_text_as_the_cause(tmp_path):
    for year in (1990, 1991):
        (tmp_path / f"{year}.txt").write_text("2 2\nant 1 0\nbee 0 1\n")
    model = dw2v.import_vectors(tmp_path)
    assert lacking(model) == {each.name for each in Capability} - {"MOVES"}
    with pytest.raises(dw2v.Dw2vError, match="Filtering needs the original text, and imported vectors have none"):
        opened(model).require(Capability.METADATA, "Filtering")
