"""A study keeps the user's work through removing, typing, opening files and deleting models."""

import html
import json
import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

import dw2v_core as dw2v
from browsing import settle
from dw2v_core.study import entries, file, lists, senses
from dw2v_core.study.records import Entry
from dw2v_core.word_senses import labels as examples

DATA = Path(__file__).parents[1] / "data"


@pytest.fixture
def study(tmp_path, monkeypatch):
    monkeypatch.setattr(file, "default_path", lambda: tmp_path / "study.json")
    return tmp_path / "study.json"


def notes(path):
    return [each.note for each in entries.read(path)]


def teach(path, ids, name):
    with senses.changing(path, "apple", ids) as record:
        record.names.append(name)
        record.examples |= dict.fromkeys(ids, name)


def test_removed_entries_stay_until_they_are_emptied(visit, study):
    entries.add(study, *(Entry(note=each) for each in "abc"))
    a, b, c = (each.id for each in entries.read(study))
    tab = visit("study").press(f"remove-{a}").press(f"open-{b}").press(f"remove-{b}")
    assert notes(study) == ["c"]
    tab = visit("study").press(f"open-{a}").press(f"restore-{a}")
    assert notes(study) == ["a", "c"]
    entries.set_removed(study, c, True)  # in another tab
    tab.press("Delete for good")
    assert [(each.note, each.removed) for each in entries.read(study, True)] == [("a", False), ("c", True)]


def test_a_note_that_another_tab_changed_keeps_both_texts(visit, study):
    entries.add(study, Entry(note="old"))
    first, second = visit("study"), visit("study")
    for tab, text in ((first, "o"), (first, "one"), (second, "two")):
        tab.app.text_area[0].set_value(text)
        tab.run()
    assert notes(study) == [first.run().app.text_area[0].value] == [second.app.text_area[0].value] == ["one\n\ntwo"]


@pytest.mark.parametrize(("edited", "kept"), [("First. More.", "First. More."), ("Other.", "Other.\n\nFirst.")])
def test_reopening_a_saved_study_repeats_no_entry_and_loses_no_note(study, tmp_path, edited, kept):
    entries.add(study, Entry(note="First.", analysis="popularity"), Entry(rows=[{"a": "b"}]), Entry())
    (saved := tmp_path / "saved.json").write_bytes(entries.to_share(study))
    for path in (study, tmp_path / "another-machine.json"):
        entries.merge(path, saved)
        entries.write(path, entries.read(path)[0].id, "note", "First.", edited)
        for _ in range(2):
            entries.merge(path, saved)
            assert notes(path) == [kept, "", ""]


def test_a_colleagues_senses_are_kept_beside_ours(study, tmp_path):
    theirs = tmp_path / "theirs.json"
    teach(study, ["u1"], "ours")
    teach(theirs, ["u1", "u2", "u3"], "same text")
    teach(theirs, ["v1"], "other text")
    for _ in range(2):
        entries.merge(study, theirs)
    assert [each.names for each in senses.find(study, "apple", ["u1", "u2", "u3"])] == [["ours"], ["same text"]]
    assert [each.examples for each in senses.find(study, "apple", ["v1"])] == [{"v1": "other text"}]


def test_reopening_a_saved_study_repeats_no_senses(study, tmp_path):
    teach(study, ["u1"], "fruit")
    saved = shutil.copy(study, tmp_path / "saved.json")
    teach(study, ["u1", "u2"], "fruit")
    entries.merge(study, saved)
    assert [each.examples for each in senses.find(study, "apple", ["u1"])] == [{"u1": "fruit", "u2": "fruit"}]


def test_the_senses_page_switches_to_a_colleagues_senses_and_back(visit, study, model, tmp_path):
    ids = list(dw2v.passages(model, "apple")["use_id"])
    teach(study, ids[:5], "ours")
    teach(tmp_path / "theirs.json", ids[:9], "theirs")
    entries.merge(study, tmp_path / "theirs.json")
    tab = visit("senses?word=apple")
    for count in (5, 9, 5):
        assert f"{count} saved" in tab.text
        tab.press("switch-senses-0")


def test_half_an_emoji_anywhere_in_a_study_is_shown_as_a_replacement(visit, study):
    half, shown = "x\ud83d", "x\ufffd"
    content = {
        "entries": [
            {"id": half, "title": half, "note": f"{half}😀", "model": half, "rows": [{half: half}]},
            {"title": half, "analysis": "popularity", "parameters": {"word": [half]}, "model": "planted"},
            {"title": half, "removed": True},
        ],
        "lists": {half: [half]},
        "senses": [{"word": "apple", "names": [half], "anchors": ["u1"]}],
    }
    study.write_text(json.dumps({"format": "dw2v-study", "format_version": 1} | content))
    tab = visit("study")
    title = next(each for each in tab.app.text_input if each.label == "Title")
    assert (title.value, tab.app.text_area[0].value) == (shown, f"{shown}😀")
    tab.press("open-1").press("open-2").press(f"open-{shown}")
    assert (lists.read(study), senses.find(study, "apple", ["u1"])[0].names) == ({shown: [shown]}, [shown])
    with pytest.warns(dw2v.Dw2vWarning, match="could not be made"):
        assert tab.save("report-zip").startswith(b"PK")
    tab.press(f"remove-{shown}")
    assert [each.id for each in entries.read(study)] == ["1"]


@pytest.mark.parametrize("name", ["deleted", "planted", "headlines"])
def test_a_figure_whose_model_is_gone_is_drawn_from_no_other(visit, study, tmp_path, name):
    """Another model is open, or has taken the name."""
    visit("popularity?word=apple").press("study-figure-popularity")
    (entry,) = entries.read(study)
    entries.add(study, replace(entry, model=name, model_key="0" * 20, findings=["It rose."]))
    tab = visit("study")
    assert len(tab.app.main.get("page_link")) == 1  # the first entry's
    assert not tab.press(f"open-{entries.read(study)[1].id}").app.main.get("page_link")
    assert f"Its model, {name}, was deleted" in tab.text
    with pytest.warns(dw2v.Dw2vWarning, match="was deleted"):
        from_page = tab.save("report-html").decode()
    with pytest.warns(dw2v.Dw2vWarning, match="was deleted"):
        dw2v.Study(study).export(tmp_path / "r.html")
    for report in (from_page, (tmp_path / "r.html").read_text(encoding="utf-8")):
        assert report.count("<figure data") == 1 and "When it was added: It rose." in report


def test_a_figure_of_the_headlines_that_an_earlier_release_shipped_is_still_drawn(study, tmp_path):
    key = "4162518e037c7e9c71fb43c440322ca5dd751b96"
    entries.add(study, Entry(analysis="popularity", parameters={"word": ["obama"]}, model="headlines", model_key=key))
    with pytest.warns(dw2v.Dw2vWarning, match="was added from the model headlines"):
        dw2v.Study(study).export(tmp_path / "r.html")
    assert (tmp_path / "r.html").read_text(encoding="utf-8").count("<figure data") == 1


@pytest.mark.filterwarnings("ignore::dw2v_core.Dw2vWarning")
def test_a_study_that_an_earlier_release_saved_opens_whole(empty_home, study, tmp_path, monkeypatch):
    """The file was written by dw2v at 8235602."""
    monkeypatch.setattr(examples, "_in_use", {})
    folder = shutil.copytree(DATA / "model-with-checksums", empty_home / "models" / "renamed")
    shutil.copy(DATA / "study-with-senses.dw2v.json", study)
    written = ["Did it change?\nTwo eras, naïvely.", "My senses.", "The fruit alone.", ""]
    assert notes(study) == written
    entries.set_removed(study, entries.read(study, True)[-1].id, False)
    assert notes(study) == [*written, "Second thoughts."]
    assert (lists.read(study), lists.read(study, "party")) == ({"fruit": ["pear", "plum"]}, {"early": ["Whig"]})

    ids = list(dw2v.passages(dw2v.load(folder), "apple")["use_id"])
    (record,) = senses.find(study, "apple", ids)
    assert record.examples == dict.fromkeys(ids[:5], "fruit") | dict.fromkeys(ids[-5:], "firm")
    assert (record.names, record.checks, len(record.undo)) == (["fruit", "firm"], {ids[6]: "fruit"}, 1)

    dw2v.Study(study).export(tmp_path / "r.html")
    report = html.unescape((tmp_path / "r.html").read_text(encoding="utf-8"))
    assert report.count("<figure data") == 2 and "could not be made" not in report
    assert all(each in report for each in ("taught with 10 examples", "apple#fruit", "<mark>Apple</mark> orchard"))


@pytest.fixture
def apps_study(served):
    path = served / "study.dw2v.json"
    entries.add(path, *(Entry(note=f"Note {number}.") for number in range(3)))
    yield path
    path.unlink()


def test_a_slow_double_click_removes_one_entry(app, page, apps_study):
    page.goto(f"{app}/study")
    settle(page)
    box = page.get_by_role("button", name="Remove", exact=True).first.bounding_box()
    for _ in range(2):
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(page.get_by_text("Removed: Note 0.")).to_be_visible()
        settle(page)
    assert notes(apps_study) == ["Note 1.", "Note 2."]


@pytest.mark.parametrize("label", ["Note", "Title"])
def test_what_is_being_typed_outlasts_back_and_reload(app, page, apps_study, label):
    page.goto(f"{app}/corpus")
    page.locator(".st-key-menu").get_by_role("link", name="Study").click()
    box = page.get_by_role("textbox", name=label, exact=True).first
    box.fill("<>")
    settle(page)
    box.press("ArrowLeft")
    page.keyboard.type("typed in the middle", delay=20)
    page.go_back()
    expect(page.get_by_role("heading", name="Corpus", exact=True)).to_be_visible()
    page.go_forward()
    expect(box).to_have_value("<typed in the middle>")
    settle(page)
    box.press("End")
    page.keyboard.type(" and more", delay=20)
    settle(page)
    page.reload()
    expect(box).to_have_value("<typed in the middle> and more")


def test_a_note_outlasts_opening_another_entry_and_back_returns_to_it(app, page, apps_study):
    page.goto(f"{app}/study")
    settle(page)
    box = page.get_by_role("textbox", name="Note", exact=True)
    box.press("End")
    page.keyboard.type(" More.", delay=20)
    page.get_by_role("button", name="3. Note 2.").click()
    expect(box).to_have_value("Note 2.")
    page.reload()
    expect(box).to_have_value("Note 2.")
    settle(page)
    page.go_back()
    expect(box).to_have_value("Note 0. More.")


def test_a_note_typed_while_a_report_is_made_holds_a_reload_and_is_saved_on_stop(app, page, apps_study):
    view = Entry(analysis="popularity", parameters={"word": ["obama"]}, model="headlines")
    with file.updating(apps_study) as study:
        study.entries += [replace(view, id=f"view-{number}") for number in range(2000)]
    page.goto(f"{app}/study")
    page.locator(".st-key-save-report-zip button").click()
    expect(page.get_by_text("Saving the report")).to_be_visible()
    page.get_by_role("textbox", name="Note", exact=True).fill("Typed meanwhile.")
    with page.expect_event("dialog") as asked:
        page.evaluate("setTimeout(() => location.reload())")
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()
    page.locator(".st-key-stop-report-zip button").click()
    expect(page.get_by_text("1. Typed meanwhile.")).to_be_visible()
    expect(page.get_by_text("Saving the report")).to_have_count(0)
    assert notes(apps_study)[0] == "Typed meanwhile."


def test_a_note_that_the_app_never_received_is_saved_when_its_entry_is_opened_again(app, page, apps_study):
    is_cut = []

    def relay(browser_side):
        server = browser_side.connect_to_server()
        browser_side.on_message(lambda message: is_cut or server.send(message))

    page.route_web_socket("**/stream", relay)
    page.goto(f"{app}/study")
    settle(page)
    is_cut.append(True)
    page.get_by_role("textbox", name="Note", exact=True).fill("Never sent.")
    assert notes(apps_study)[0] == "Note 0."
    later = page.context.new_page()
    later.goto(f"{app}/study")
    expect(later.get_by_text("1. Never sent.")).to_be_visible()
    assert notes(apps_study)[0] == "Never sent."
    later.wait_for_function("!Object.keys(localStorage).some(key => key.startsWith('dw2v-draft'))")
