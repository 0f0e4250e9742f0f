import pandas as pd
import pytest

import dw2v_core as dw2v
from dw2v_core.analyses.atlas import layout
from dw2v_core.model.model import opened
from planted import TOPICS, planted_corpus


def topic_of(region):
    return {name for name, words in TOPICS.items() if set(words) & set(region.split(" · "))}


def test_regions_are_the_planted_topics(model):
    table = dw2v.atlas(model)
    assert list(table) == ["word", "x", "y", "region"]
    regions = table.set_index("word")["region"]
    for name, words in TOPICS.items():
        assert [topic_of(each) for each in regions[words].unique()] == [{name}]


def test_the_map_is_the_same_on_every_run_and_in_every_span(model):
    whole, early = (dw2v.atlas(model, end=end).set_index("word")[["x", "y"]] for end in (None, 2003))
    assert (layout._fit(opened(model), lambda done: None).points == whole.to_numpy()).all()
    assert set(whole.index) - set(early.index) == {"internet", "bruno"}
    assert early.equals(whole.loc[early.index])


def test_only_a_word_that_changed_gets_an_arrow(model):
    picture = dw2v.plot.atlas(model, "apple", "violin")
    apple, violin = picture.tables["moves"].itertuples()
    assert apple.period == "2004"
    assert (topic_of(apple.region_before), topic_of(apple.region_after)) == ({"fruit"}, {"computer"})
    assert pd.isna(violin.period) and (violin.x_before, violin.y_before) == (violin.x_after, violin.y_after)
    assert b">apple 2004<" in picture.file("svg") and b"Distances between regions mean little" in picture.file("svg")


def test_the_most_changed_words_are_those_of_the_span(model):
    assert list(dw2v.plot.atlas(model).tables["moves"]["word"]) == ["apple"]
    assert dw2v.plot.atlas(model, start=2004).tables["moves"].empty
    assert dw2v.plot.atlas(model, "apple", start=2005, end=2005).tables["moves"]["period"].isna().all()


def test_imported_vectors_get_dashed_arrows(model, tmp_path):
    picture = dw2v.plot.atlas(dw2v.import_vectors(dw2v.export_vectors(model, tmp_path / "vectors"), aligned=True))
    assert picture.tables["moves"][["word", "verdict"]].iloc[0].tolist() == ["apple", "untested"]
    assert {trace.line.dash for trace in picture.figure.data if trace.mode == "lines"} == {"dash", "dot"}


@pytest.mark.filterwarnings("ignore::dw2v_core.Dw2vWarning")
def test_a_tiny_vocabulary_is_one_region():
    corpus = planted_corpus(0, 30).assign(text=["pear plum ship sail", "ship sail mast pear"] * 120)
    picture = dw2v.plot.atlas(dw2v.train(corpus, period="1y", dimensions=2), "pear")
    assert len(picture.tables["words"]) == 5 and picture.tables["words"]["region"].nunique() == 1
    assert b">pear<" in picture.file("svg")
