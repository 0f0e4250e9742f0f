import pytest

import dw2v_core as dw2v
from dw2v_core.encoders import samples
from dw2v_core.uses.query import Exclusion, Filter, OwnSense, Query, parse
from planted import TOPICS

pytestmark = pytest.mark.filterwarnings("ignore:.*(unchecked|is sparse)")


def by_topic(texts, spans):
    return [[0.1, *(sum(word in text for word in words) for words in TOPICS.values())] for text in texts]


@pytest.fixture
def fresh(model, monkeypatch):
    monkeypatch.setattr(samples, "MOST_ENCODED", 160)
    return dw2v.load(model.folder)


def examples_of(model):
    return dw2v.passages(model, "apple").groupby("section").head(5).assign(sense=lambda table: table["section"])


@pytest.mark.parametrize("taught", [False, True])
def test_every_occurrence_is_classified_so_that_all_counts_agree(fresh, taught):
    every = dw2v.passages(fresh, "apple")
    shares = dw2v.senses(fresh, "apple", encoder=by_topic, examples=examples_of(fresh) if taught else None)
    assert shares["count"].sum() == len(every) > 160
    for query, own in shares.groupby("query"):
        assert dw2v.popularity(fresh, query)["count"].tolist() == own["count"].tolist()
        assert len(dw2v.passages(fresh, query)) == own["count"].sum()


def test_past_the_limit_a_sample_is_drawn_and_following_is_refused(fresh, monkeypatch):
    monkeypatch.setattr(samples, "MOST_CLASSIFIED", 200)
    with pytest.warns(UserWarning, match="a sample of 160"):
        query = dw2v.senses(fresh, "apple", encoder=by_topic)["query"][0]
    with pytest.raises(dw2v.Dw2vError, match="at most 200"):
        dw2v.passages(fresh, query)


def test_a_sense_is_typed_as_shown_and_a_picture_keeps_its_labels(model):
    examples = examples_of(model)
    about = dw2v.plot.senses(model, "apple", examples=examples, encoder="corpus").tables["senses"].set_index("label")
    picture = dw2v.plot.popularity(model, "apple#fruit")
    assert dw2v.popularity(model, "apple#Fruit").groupby("word")["count"].sum().to_dict() == {
        "apple#fruit": about["count"]["fruit"]
    }
    dw2v.senses(model, "apple", examples=examples.replace({"fruit": "food"}), encoder="corpus")
    assert about["query"]["fruit"] in picture.command()
    with pytest.raises(dw2v.Dw2vError, match=r"no sense named “fruit”\. Its senses are: food"):
        dw2v.passages(model, "apple#fruit")
    with pytest.raises(dw2v.Dw2vError, match="none of its senses has been taught"):
        dw2v.passages(model, "pear#plum")


@pytest.mark.parametrize("name", ["biology", "law, order", "1", "2nd kind", "a -b", "=farm, [old]", "süß"])
@pytest.mark.parametrize("stamp", [None, "0c5e77ab"])
def test_any_name_survives_a_query(name, stamp):
    query = Query(("cell",), (OwnSense(name, stamp, "x/y"), Exclusion(("jail",)), Filter("a", ("b",))))
    assert parse(str(query)) == query
    assert query.label == f"cell#{name} -jail[a=b]"


@pytest.mark.parametrize("typed", ["c#", "c# code", "#metoo", "the #metoo movement"])
def test_a_hashtag_is_no_sense(typed):
    assert parse(typed) == Query((typed,))
