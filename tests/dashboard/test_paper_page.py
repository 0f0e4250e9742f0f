"""The paper's figures and tables, and the claims that the page makes about them."""

import pandas as pd
import pytest

from dw2v_core.analyses import paper
from dw2v_core.model import headlines
from dw2v_core.model.opened import open_model


@pytest.fixture
def run_request():
    model = open_model(headlines.unpacked())
    return lambda request: request.run(model)


def test_the_page_keeps_the_papers_order_and_its_links_drop_the_readers_scope(visit):
    tab = visit("?model=planted&start=2003&word=violin").follow("The paper's figures")
    headings = [each.value.partition(".")[0] for each in tab.app.subheader]
    assert headings[:6] == [f"{kind} {number}" for kind in ("Figure", "Table") for number in (1, 2, 3)]
    governed = tab.app.table[1].value.set_index("Years").loc["2011"]
    assert ("✗" in governed["The paper's mayor"], "✓" in governed["Our mayor"]) == (True, True)
    links = [link for label, link in tab.links().items() if label.startswith("Open ")]
    for link, request in zip(links[: len(paper.REQUESTS)], paper.REQUESTS, strict=True):
        assert link.startswith(request.name) and "model=headlines" in link and "start" not in link
    for link, query in ((links[0], "trump"), (links[6], "mp3, 2000"), (links[7], "blasio, 2015")):
        assert query in tab.go(link).text


def test_either_name_is_right_and_only_shared_years_are_counted():
    words = {"2009": "federer", "2010": "nadal", "2013": "federer", "2014": "novak", "2020": "djokovic"}
    answers = pd.DataFrame({"query": "nadal, 2010", "rank": 1, "period": list(words), "word": list(words.values())})
    marked = paper.mark_answers(answers)
    assert marked["year"][marked["ours_right"]].tolist() == [2009, 2010, 2014, 2020]
    assert paper.count_right(marked).loc["tennis"].to_dict() == {"years": 3, "ours": 2, "paper": 1}


def test_what_is_said_of_the_figures_is_true(run_request):
    table = pd.concat([run_request(each).data for each in (paper.FIGURE_1, paper.FIGURE_2)])
    norm, rate = (table.pivot(index="period", columns="word", values=each) for each in ("norm", "per_million"))
    swing = [each["bush"]["2000":"2007"].max() / each["bush"]["2000":"2007"].min() for each in (norm, rate)]
    assert swing[0] < 1.25 and swing[1] > 1.5
    assert rate["trump"].max() > 2.5 * rate["obama"].max() and norm["trump"].max() < 1.4 * norm["obama"].max()
    assert (norm["enron"].idxmax(), norm["enron"]["2004":].idxmax()) == ("2002", "2006")
    assert (norm["isis"] > norm["qaeda"]).idxmax() == "2014"
    assert (rate["obama"] > 0).idxmax() == "2004"
    stories = [("pc", "iphone"), ("ebay", "walmart"), ("senator", "biden"), ("casino", "gop")]
    for request, (early, late) in zip(paper.FIGURE_3, stories, strict=True):
        years = run_request(request).main_table.astype({"period": int}).groupby("neighbor")["period"].median()
        assert years[early] < 2008 < years[late]


def test_what_is_said_of_the_tables_is_true(run_request):
    found = run_request(paper.TABLE_1).tables["by-query"]
    assert {"mac", "cellphone", "ipod"} <= set(found["iphone, 2012"])
    assert found["twitter, 2012"][0] == "mail" and "spotify" in set(found["mp3, 2000"])
    offices, tennis = (paper.mark_answers(run_request(each).main_table) for each in (paper.TABLE_2, paper.TABLE_3))
    holders = offices.groupby("role")["holder"]
    at_handover = (offices["ours"] == holders.shift(1)) | (offices["ours"] == holders.shift(-1))
    assert (offices["ours_right"] | at_handover)[offices["ours"] != ""].all()
    right = paper.count_right(tennis).loc["tennis"]
    assert right["ours"] < right["paper"]
