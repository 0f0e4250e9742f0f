import io
import json
import shutil
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dw2v_core import plot
from dw2v_core.analyses.equivalence import Equivalence
from dw2v_core.analyses.popularity import Popularity
from dw2v_core.analyses.trajectory.analysis import Trajectory
from dw2v_core.drawing.labels import Box, Placer
from dw2v_core.errors import Dw2vWarning, collected_warnings, warn
from dw2v_core.model.model import opened
from planted import AWKWARD, TOPICS, planted_corpus


def svg_texts(picture):
    return [node.text for node in ElementTree.fromstring(picture.file("svg")).iterfind(".//{*}text")]


@pytest.mark.parametrize("projection", ["tsne", "pca"])
def test_the_path_runs_from_fruit_to_computers(model, projection):
    points = Trajectory(word="apple", projection=projection).run(opened(model)).data
    path, near = (points[points["kind"] == kind] for kind in ("path", "neighbor"))
    assert near["word"].is_unique
    for step, topic in ((0, "fruit"), (-1, "computer")):
        distances = np.hypot(near["x"] - path["x"].iloc[step], near["y"] - path["y"].iloc[step])
        assert near["word"][distances.idxmin()] in [*TOPICS[topic], "internet"]
    assert path["x"].iloc[0] < path["x"].iloc[-1]


def test_a_figure_says_whether_the_word_moved(model):
    assert "changed from 2004 on" in " ".join(svg_texts(plot.trajectory(model, "apple")))
    steady = [" ".join(svg_texts(plot.trajectory(model, word))) for word in TOPICS["music"][4:6]]
    assert all("no unusual change" in text for text in steady)


@pytest.mark.parametrize("min_count", [0, 3])
def test_absent_periods_have_no_point_and_no_neighbours(model, min_count):
    answer = Trajectory(word="lighthouse", min_count=min_count).run(opened(model))
    assert set(answer.tables["neighbors"]["period"]) == set(model.periods) - {"2003"}
    assert "2003" not in set(answer.data["period"])


def test_popularity_is_the_norm_and_the_share_of_all_words(model):
    table = Popularity(word="bruno", start="2003", end="2004").run(opened(model)).data
    words = " ".join(planted_corpus().query("'2004' <= date < '2005'")["text"]).split()
    assert table["per_million"].tolist() == pytest.approx([0, words.count("Bruno") / len(words) * 1e6])
    norm = np.linalg.norm(model.vectors[4, model.words.index("bruno")])
    assert table["norm"].tolist() == pytest.approx([np.nan, norm], nan_ok=True)
    assert table["scaled_norm"].isna().tolist() == [True, False]
    assert table["present"].tolist() == [False, True]


def test_runs_merge_only_across_successive_periods(model):
    view = Equivalence(word="bruno-2006", targets=("2000", "2001", "2003"), exclude=("president",))
    assert view.run(opened(model)).data[["periods", "word"]].to_numpy().tolist() == [
        ["2000–2001", "alden"],
        ["2003", "alden"],
    ]


def test_an_absent_word_is_no_answer_unless_asked(model):
    view = {"word": "internet", "period": "2006", "end": "2000", "top": 50}
    assert "internet" not in set(Equivalence(**view).run(opened(model)).tables["answers"]["word"])
    asked = Equivalence(**view, min_count=0).run(opened(model))
    assert "internet" in set(asked.tables["answers"]["word"]) and "do not occur in their period" in asked.warnings[0]


def test_a_path_starts_at_the_first_use_and_passes_only_used_words(model):
    picture = plot.trajectory(model, "internet", "laptop", neighbors=30, min_count=0)
    points, neighbors = next(iter(picture.tables.values())), picture.tables["neighbors"]
    assert points["count"].min() > 0 and neighbors["count"].min() > 0
    assert "“internet” arrived in 2004" in " ".join(svg_texts(picture))


def test_a_query_from_a_period_without_uses_has_no_answers(model):
    answer = Equivalence(word="internet-2001", also=("bruno-2006",)).run(opened(model))
    found = answer.tables["answers"].groupby("query")["similarity"].count()
    assert found.to_dict() == {"internet, 2001": 0, "bruno, 2006": 24}
    assert answer.warnings == [
        "“internet” does not occur in 2001, so it cannot be measured from there. "
        "The nearest period in which it occurs is 2004."
    ]


def test_threads_collect_only_their_own_warnings():
    together = threading.Barrier(4)

    def collect(message):
        with collected_warnings() as collected:
            for _ in range(2):
                together.wait()
                warn(message)
        return collected

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(collect, "abcd")) == [["a"], ["b"], ["c"], ["d"]]
    with pytest.warns(Dw2vWarning, match="outside"):
        warn("outside")


@pytest.mark.parametrize("kind", ["svg", "pdf", "png", "html", "csv"])
def test_the_same_request_gives_the_same_bytes(model, kind):
    first, second = (plot.trajectory(model, "apple", dpi=50).file(kind) for _ in range(2))
    assert first == second


def test_awkward_words_stay_text_in_exports(awkward_model):
    picture = plot.popularity(awkward_model, *AWKWARD)
    assert set(AWKWARD) <= set(svg_texts(picture))
    assert list(pd.read_csv(io.BytesIO(picture.file("csv")))["word"].unique()) == [*AWKWARD[:3], "'=1+1"]
    latex = picture.file("tex").decode().replace(r"\allowbreak{}", "")
    for escaped in (r"\textless{}b\textgreater{}x\textless{}/b\textgreater{} &", r"\$a\_\$ &", "!{[}{]}(x) &"):
        assert escaped in latex


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="there is no pdftotext on PATH")
def test_text_in_a_pdf_stays_text(model):
    pdf = plot.trajectory(model, "apple").file("pdf")
    assert "apple 2007" in subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True).stdout.decode()


@given(st.lists(st.tuples(st.floats(0, 200), st.floats(0, 100), st.floats(5, 80)), max_size=40))
def test_placed_labels_are_apart_and_inside(labels):
    placer, boxes = Placer(Box(0, 0, 200, 100)), []
    for x, y, width in labels:
        if (centre := placer.place(np.array([x, y]), width, 10, (0, 2, 8))) is not None:
            assert width / 2 - 1e-9 <= centre[0] <= 200 - width / 2 + 1e-9
            assert all((abs(centre - other) >= [(width + wide) / 2 - 1e-9, 10 - 1e-9]).any() for other, wide in boxes)
            boxes.append((centre, width))


def test_commands_train_query_and_draw(run, tmp_path):
    planted_corpus().to_csv(tmp_path / "text.csv", index=False)
    out = tmp_path / "model"
    assert "2,880" in run("train", tmp_path / "text.csv", "--out", out, "--period", "1y", "--dimensions", "16")
    assert json.loads(run("info", out, "--format", "json"))["labels"] == [str(year) for year in range(2000, 2008)]
    assert json.loads(run("neighbors", out, "apple", "2000", "--format", "json"))[0]["word"] in TOPICS["fruit"]
    answers = run("equivalents", out, "bruno", "2006", "--in", "2001", "--exclude", "president", "--format", "csv")
    assert answers.splitlines()[1].startswith('"bruno, 2006",2001,1,alden,')
    assert "Bruno" in run("passages", out, "bruno", "2005")
    run("figure", out, "popularity", "alden", "bruno", "-o", tmp_path / "both.csv")
    assert len(pd.read_csv(tmp_path / "both.csv")) == 16


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["trajectory", "aple", "-o", "x.svg"], "Did you mean: apple"),
        (["trajectory", "apple", "-o", "x.doc"], "End its name with"),
        (["trajectory", "apple", "--from", "1900", "-o", "x.svg"], "no period “1900”"),
        (["trajectory", "apple", "--from", "2005", "--to", "2001", "-o", "x.svg"], "earlier period first"),
        (["trajectory", "internet", "--to", "2002", "-o", "x.svg"], "It occurs in 2004"),
        (["trajectory", "apple", "--neighbors", "0", "-o", "x.svg"], "from 1 to 30"),
    ],
)
def test_bad_requests_get_a_message(run, model, arguments, message):
    assert message in run("figure", model.folder, *arguments, fails=True)
