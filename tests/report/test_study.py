import io
import json
import zipfile
from pathlib import Path

import pytest

import dw2v_core as dw2v
from dw2v_core.cli.main import main
from dw2v_core.config.installation import READ_ONLY_VARIABLE
from dw2v_core.study import entries, file
from dw2v_core.study.records import Entry, Record
from dw2v_core.word_senses import labels as examples

SAVED = Path(__file__).parents[1] / "data" / "study-format-1.dw2v.json"


def test_a_report_has_each_view_and_one_methods_section(model, tmp_path):
    study = dw2v.Study(tmp_path / "fruit.dw2v.json")
    study.add(dw2v.plot.trajectory(model, "apple", dpi=50), note="<b>A turn</b>")
    study.add(dw2v.plot.popularity(model, "violin", start=2002, greyscale=True, dpi=50))
    assert main(["study", str(study.path), "-o", str(tmp_path / "report.zip")]) == 0
    archive = zipfile.ZipFile(tmp_path / "report.zip")
    page = archive.read("report.html").decode()
    assert [page.count(each) for each in ("<figure data", "* plotly.js v", "The vocabulary is")] == [2, 1, 1]
    assert page.count("The analysis covers 2002–2007") == 1
    assert "&lt;b&gt;A turn" in page and page.count("Drawn from the model") == 2
    assert archive.read("01-trajectory/figure.csv") == dw2v.plot.trajectory(model, "apple").file("csv")


def test_a_saved_study_opens_on_another_model_and_says_that_sentences_cannot_be_compared(model, tmp_path):
    with pytest.warns(dw2v.Dw2vWarning, match="another model.*cannot be compared.*“apple” was steady"):
        dw2v.Study(SAVED).export(tmp_path / "report.html", model=model)
    assert "an <mark>apple</mark> a day" in (tmp_path / "report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("analysis", "parameters", "message"),
    [
        ("senses", {"word": ["apple"], "examples": ["labels.csv"]}, "cannot name a file"),
        ("evaluation", {"compare": ["folder"]}, "cannot name a file"),
        ("senses", {"word": ["apple"], "encoder": ["some/model"]}, "loads no encoder"),
        ("passages", {"word": ["apple#1/2{some/model}"]}, "loads no encoder"),
        ("unheard-of", {}, "does not know"),
    ],
)
def test_a_view_that_is_refused_does_not_lose_the_rest(model, tmp_path, analysis, parameters, message):
    good = Entry(analysis="popularity", parameters={"word": ["apple"]})
    entries.add(tmp_path / "s.json", Entry(analysis=analysis, parameters=parameters), good)
    with pytest.warns(dw2v.Dw2vWarning, match=message):
        dw2v.Study(tmp_path / "s.json").export(tmp_path / "r.html", model=model)
    assert (tmp_path / "r.html").read_text(encoding="utf-8").count("<figure data") == 1


@pytest.mark.filterwarnings("ignore::dw2v_core.Dw2vWarning")
def test_own_senses_travel_with_their_views(model, tmp_path, monkeypatch):
    uses = dw2v.passages(model, "apple")
    table = uses.iloc[[*range(8), *range(-8, 0)]].assign(sense=["fruit"] * 8 + ["firm"] * 8)
    picture = dw2v.plot.senses(model, "apple", examples=table, encoder="corpus")
    study = dw2v.Study(tmp_path / "s.json")
    study.add(picture)
    study.add(dw2v.plot.passages(model, picture.tables[next(iter(picture.tables))]["query"][0]))
    monkeypatch.setenv("DW2V_HOME", str(tmp_path / "colleague"))
    monkeypatch.setattr(examples, "_in_use", {})
    study.export(tmp_path / "r.html", model=model)
    assert (tmp_path / "r.html").read_text(encoding="utf-8").count("<figure data") == 2


def test_two_tabs_that_write_one_note_lose_neither(tmp_path):
    entries.add(path := tmp_path / "s.json", Entry(note="old"))
    for text in ("one", "two"):
        entries.write(path, entries.read(path)[0].id, "note", "old", text)
    assert entries.read(path)[0].note == "one\n\ntwo"


def test_the_page_adds_orders_removes_and_reopens(visit, monkeypatch, tmp_path):
    monkeypatch.setattr(file, "default_path", lambda: path)
    path = tmp_path / "study.json"
    tab = visit("popularity?word=apple").press("study-figure-popularity")
    [box for box in tab.go("passages?word=violin").app.checkbox if box.key.startswith("tick-")][1].check()
    tab.run().press("Add 1 ticked")
    view, quoted = entries.read(path)
    assert (view.parameters, [row["match"] for row in quoted.rows]) == ({"word": ["apple"]}, ["violin"])
    tab.go("study").app.text_area[0].set_value("Mine")
    tab.run().press(f"down-{view.id}").press(f"open-{quoted.id}").press(f"remove-{quoted.id}")
    assert [each.note for each in entries.read(path)] == ["Mine"]
    tab.press("Restore")
    assert [each["id"] for each in json.load(io.BytesIO(tab.save("study.dw2v-json")))["entries"]] == [
        quoted.id,
        view.id,
    ]
    assert b"Mine" in tab.save("report-html")
    assert tab.press(f"open-{view.id}").follow("Open in its own page").address["word"] == "apple"
    entries.add(path, Entry(title="Private", model="planted", model_key="another", rows=[{"a": "secret"}]))
    monkeypatch.setenv(READ_ONLY_VARIABLE, "1")
    assert "secret" not in tab.go("study").text
    assert [each.key for each in tab.app.button] == ["save-report-html", "save-report-zip", f"open-{view.id}"]


def test_a_report_tells_of_its_progress_entry_by_entry(tmp_path):
    study, told = dw2v.Study(tmp_path / "study.json"), []
    for note in "abc":
        study.add(note=note)
    study.export(tmp_path / "r.html", progress=lambda step, done, total: told.append((done, total)))
    assert told == [(0, 3), (1, 3), (2, 3), (3, 3)]


def test_opening_a_colleagues_study_replaces_nothing(tmp_path):
    mine, theirs = tmp_path / "mine.json", tmp_path / "theirs.json"
    for path, word in ((mine, "fig"), (theirs, "pear")):
        entries.add(path, Entry(note=word))
        with file.updating(path) as study:
            study.lists, study.sets = {"fruit": [word], word: [word]}, {"party": {"early": [word]}}
            study.senses = [Record("apple", [word])]
    entries.merge(mine, theirs)
    entries.merge(mine, theirs)
    study = file.read(mine)
    assert [each.note for each in study.entries] == ["fig", "pear"]
    assert study.lists == {"fruit": ["fig"], "fruit (2)": ["pear"], "fig": ["fig"], "pear": ["pear"]}
    assert study.sets == {"party": {"early": ["fig"], "early (2)": ["pear"]}}
    assert [(each.names, each.aside) for each in study.senses] == [(["fig"], False), (["pear"], True)]


def test_a_wide_table_has_its_sentences_under_their_rows(tmp_path):
    sentence = "They differ. " * 10
    entries.add(tmp_path / "s.json", Entry(rows=[dict.fromkeys("abcdef", "1") | {"verdict": sentence}]))
    dw2v.Study(tmp_path / "s.json").export(tmp_path / "r.html")
    row = f'<th>f<tr>{"<td>1" * 6}<tr><td colspan="6"><div>verdict: {sentence}</div></table>'
    assert row in (tmp_path / "r.html").read_text(encoding="utf-8")
