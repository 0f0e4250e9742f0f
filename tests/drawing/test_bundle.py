import dataclasses
import io
import shlex
import zipfile
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import dw2v_core as dw2v
from dw2v_core.analyses.changes.analysis import Changes
from dw2v_core.analyses.compare import Compare
from dw2v_core.analyses.equivalence import Equivalence
from dw2v_core.analyses.evaluation.analysis import Evaluation
from dw2v_core.analyses.keywords.analysis import Keywords
from dw2v_core.analyses.keywords.timeline import KeywordTimeline
from dw2v_core.analyses.methods_text import methods_text
from dw2v_core.analyses.picture import Picture
from dw2v_core.analyses.popularity import Popularity, Sizes
from dw2v_core.analyses.trajectory.analysis import Trajectory
from dw2v_core.drawing.style import Style
from dw2v_core.model.model import opened
from planted import planted_corpus

STYLE = Style(size="one-column", title="It's $5 & -rising", font_size=6.5, dpi=100, greyscale=True)
REQUESTS = [
    Trajectory(word="energy", also=("oil",), start="1850s", neighbors=3),
    Popularity(word="war", also=("peace",), scaled=True),
    Equivalence(word="internet", period="1990s", targets=("1850s", "1920s"), exclude=("mail",)),
    Compare(word="energy", also=("oil",), intervals=True),
    Changes(start="1900s", top=5),
    Keywords(text="-Linear systems need linear\n'algebra', and systems of equations.", method="dens"),
    Keywords(period="1790s", document=2),
    KeywordTimeline(end="1820s"),
    Evaluation(),
    Sizes(),
]


def unpacked(model, asked, style=STYLE):
    picture = Picture(opened(model), asked, asked.run(opened(model)), style)
    archive = zipfile.ZipFile(io.BytesIO(picture.file("zip")))
    return {name: archive.read(name) for name in archive.namelist()}


def remake(run, files):
    words = shlex.split(files["command.sh"].decode(), comments=True)
    second = words.index("dw2v", 1)
    run(*words[1:second])
    run(*words[second + 1 :])


@pytest.mark.parametrize("asked", REQUESTS, ids=lambda asked: asked.name)
def test_the_zips_command_remakes_its_figure_and_data(run, sotu, asked, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = unpacked(sotu, asked)
    for name in files:
        if name.startswith("input-"):
            (tmp_path / name).write_bytes(files[name])
    remake(run, files)
    assert (tmp_path / "figure.csv").read_bytes() == files["figure.csv"]
    assert (tmp_path / "figure.svg").read_bytes() == files["figure.svg"]
    pixels = np.asarray(Image.open(io.BytesIO(files["figure.png"])).convert("RGB"), int)
    assert pixels.shape[1] == 350 and np.ptp(pixels, axis=2).max() == 0  # 3.5 inches, and grey


def test_a_test_set_travels_in_the_zip(model, tmp_path):
    (tmp_path / "pairs.csv").write_text("bruno-2006,alden-2001\n")
    files = unpacked(model, Evaluation(gold=str(tmp_path / "pairs.csv")))
    assert files["input-gold.txt"] == b"bruno-2006,alden-2001\n"
    assert b"-- input-gold.txt" in files["command.sh"]


def test_the_methods_paragraph_states_the_corpus_and_settings(sotu):
    text = unpacked(sotu, REQUESTS[0])["methods.txt"].decode()
    for fact in (
        "American Presidency Project",
        "237 documents",
        "24 periods, 1790s to 2020s",
        "d = 128",
        "Yao, Z.",
        "van der Maaten, L.",
    ):
        assert fact in text


def test_size_font_and_title_are_as_asked(model):
    root = ElementTree.fromstring(dw2v.plot.trajectory(model, "apple", **dataclasses.asdict(STYLE)).file("svg"))
    texts = list(root.iterfind(".//{*}text"))
    assert (root.get("width"), texts[0].text) == ("252pt", STYLE.title)
    assert any("6.5px" in text.get("style") for text in texts)


@pytest.mark.parametrize(
    ("settings", "sentence"),
    [
        ({}, "Stop words (dw2v's English list) were removed before contexts were counted."),
        ({"keep_words": ["the"]}, "were counted, except: the."),
        ({"language": "fr"}, "dw2v's French list"),
        ({"stop_words": ["pear", "plum"]}, "a custom list of 2"),
        ({"language": "none"}, "No stop words were removed."),
    ],
)
def test_the_methods_say_which_stop_words_were_removed(settings, sentence):
    model = dw2v.train(planted_corpus(0, 60), period="1y", dimensions=4, **settings)
    assert sentence in methods_text(opened(model), Sizes(), [])


def test_a_zip_made_on_windows_has_a_script_for_each_shell(model, monkeypatch):
    monkeypatch.setattr("dw2v_core.config.shell.current", lambda: "powershell")
    picture = dw2v.plot.popularity(model, "apple", title="It's")
    files = zipfile.ZipFile(io.BytesIO(picture.file("zip")))
    assert "'--title=It''s'" in picture.command()
    assert files.read("command.ps1").decode("utf-8-sig").splitlines()[1] == picture.command()
    assert "--title=It's" in shlex.split(files.read("command.sh").decode(), comments=True)
