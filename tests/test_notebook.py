import base64
import io
import re
from pathlib import Path

import nbclient
import nbformat
import pytest
from PIL import Image

import dw2v_core as dw2v


@pytest.mark.slow
def test_the_example_shows_four_figures_and_saves_one(sotu, tmp_path):
    notebook = nbformat.read(Path(__file__).parents[1] / "docs" / "example.ipynb", 4)
    nbclient.NotebookClient(notebook, timeout=300, resources={"metadata": {"path": str(tmp_path)}}).execute()
    outputs = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])]
    figures = [each for each in outputs if "image/png" in each]
    assert [each["application/vnd.plotly.v1+json"]["layout"]["meta"] for each in figures] == [
        "energy, 1790s–2020s",
        "Popularity of slavery, tariff, inflation",
        "Equivalents through time",
        "Clusters of usage of interest",
    ]
    counts = dw2v.passages(sotu, "interest#1")["president"].value_counts()
    assert any(re.search(rf"{counts.index[0]} +{counts.iloc[0]}\n", each.get("text/plain", "")) for each in outputs)
    assert Image.open(io.BytesIO(base64.b64decode(figures[0]["image/png"]))).width == 1500
    assert (tmp_path / "energy.pdf").read_bytes().startswith(b"%PDF")


def test_a_dict_stands_for_pairs(model):
    word = "ship"
    sea = dw2v.passages(model, word, where={"section": "sea"})
    assert sea.equals(dw2v.passages(model, word, where=["section=sea"]))
    both = dw2v.passages(model, word, where={"section": ["sea", "farm"]})
    assert both.equals(dw2v.passages(model, word, where=["section=sea", "section=farm"]))
    assert dw2v.senses(model, word, k=1, names={1: "mine"})["label"].iloc[0] == "mine"
    with pytest.raises(dw2v.Dw2vError):
        dw2v.passages(model, word, where={"section": []})


def test_a_list_stands_for_several_words(model):
    assert dw2v.popularity(model, model.words[:3]).equals(dw2v.popularity(model, *model.words[:3]))


def test_a_year_is_not_taken_for_a_further_word(model):
    with pytest.raises(dw2v.Dw2vError, match=r"2003 for a further word.*period="):
        dw2v.compare(model, model.words[0], 2003)


def test_a_misspelt_keyword_is_answered_with_the_right_ones(model):
    with pytest.raises(TypeError, match=r"trajectory\(\).*'neighbours'.*It takes: model, word.* neighbors"):
        dw2v.plot.trajectory(model, model.words[0], neighbours=3)


@pytest.mark.slow
def test_training_the_headlines_again_says_that_they_have_no_text():
    with pytest.raises(dw2v.Dw2vError, match="only vectors and counts"):
        dw2v.train("headlines")
