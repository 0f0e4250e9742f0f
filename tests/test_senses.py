import io
import zipfile

import numpy as np
import pytest

import dw2v_core as dw2v
from dw2v_core.model.model import opened
from dw2v_core.uses.track import follow
from planted import TOPICS, planted_corpus

COMPUTER = {*TOPICS["computer"], "internet"}


def shares(table):
    return table.pivot(index="period", columns="sense", values="share")


def test_a_replaced_meaning_is_two_senses_each_named_and_in_its_own_time(model):
    tables = dw2v.plot.senses(model, "apple").tables
    about = tables["senses"].sort_values("appears")
    assert about[["appears", "fades"]].to_numpy().tolist() == [["2000", "2003"], ["2004", "2007"]]
    fruit, computer = (set(label.split(", ")) for label in about["label"])
    assert fruit <= set(TOPICS["fruit"]) and computer <= COMPUTER
    assert shares(tables["shares"])[about["sense"].iloc[0]].tolist() == [1] * 4 + [0] * 4
    assert tables["test"].loc[0, ["moved", "swing"]].tolist() == [True, 1]
    assert set(tables["typical"].merge(about)["source"].str.split(": ").str[-1]) == {"fruit", "computer"}


def test_a_word_of_one_meaning_has_one_sense(model):
    assert [dw2v.senses(model, word)["sense"].max() for word in TOPICS["music"][:4]] == [1] * 4


def test_senses_that_live_side_by_side_have_their_true_shares_and_did_not_move(model):
    picture = dw2v.plot.senses(model, "violin|anchor|barn")
    true = model.counts[:, [model.words.index(word) for word in ("violin", "anchor", "barn")]]
    true = (true / true.sum(axis=1, keepdims=True))[:, np.argsort(-true.sum(axis=0))]
    np.testing.assert_allclose(shares(picture.tables["shares"]), true)
    assert not picture.tables["test"]["moved"][0]
    assert picture.tables["shares"].eval("0 < lower < share < upper < lower + 0.3").all()


def test_a_sense_is_a_query(model):
    for query, label in dw2v.plot.senses(model, "apple").tables["senses"][["query", "label"]].to_numpy():
        section = "fruit" if label.split(",")[0] in TOPICS["fruit"] else "computer"
        assert dw2v.passages(model, query).equals(dw2v.passages(model, f"apple[section={section}]"))
        assert set(dw2v.trajectory(model, query)["neighbor"]) <= {*TOPICS[section], "internet"}
    with pytest.raises(dw2v.Dw2vError, match="has 2 senses, so there is no #3"):
        dw2v.passages(model, "apple#3")


def test_the_number_merges_and_names_are_the_users_and_travel_in_the_zip(model):
    picture = dw2v.plot.senses(model, "violin|anchor|barn", k=3, merge=["2+3"], names=["2=the rest"])
    about = picture.tables["senses"]
    assert about[["sense", "query"]].to_numpy().tolist()[1] == [2, "violin|anchor|barn#2+3/3"]
    assert about["label"][1] == "the rest" and len(dw2v.passages(model, about["query"][1])) == about["count"][1]
    command = zipfile.ZipFile(io.BytesIO(picture.file("zip"))).read("command.sh").decode()
    assert "--k=3 --merge=2+3 '--names=2=the rest'" in command
    assert dw2v.senses(model, "violin|anchor|barn", k=2)["sense"].max() == 2
    for wrong in ({"merge": ["1+4"]}, {"names": ["fruit"]}):
        with pytest.raises(dw2v.Dw2vError, match="as in 1"):
            dw2v.senses(model, "apple", **wrong)


def test_uses_with_no_context_are_unclear_and_a_period_with_none_has_no_share():
    corpus = planted_corpus(documents_a_year=120)
    corpus.loc[corpus.index[:6], "text"] = "The lighthouse."
    model = dw2v.train(corpus, "1y", dimensions=16)
    table = dw2v.senses(model, "lighthouse")
    assert table.query("label == 'unclear'")["count"].tolist() == [6, 0, 0, 0, 0, 0, 0]
    assert "2003" not in set(table["period"]) and shares(table).sum(axis=1).tolist() == pytest.approx([1] * 7)


def test_the_same_input_gives_the_same_senses(model):
    first, second = (follow(opened(dw2v.load(model.folder)), "pea*|ship").senses(4) for _ in range(2))
    assert first.labels.tolist() == second.labels.tolist() and first.p == second.p
