"""Senses of one's own, taught on the page."""

import json
import re

import pandas as pd
import pytest

import dw2v_core as dw2v
from dw2v_core.config.installation import READ_ONLY_VARIABLE
from dw2v_core.study import file
from planted import planted_corpus

WORD = "violin|anchor|barn"
PAGE = f"senses?word={WORD}"


@pytest.fixture(autouse=True)
def study(tmp_path, monkeypatch):
    monkeypatch.setattr(file, "default_path", lambda: tmp_path / "study.json")
    return tmp_path / "study.json"


@pytest.fixture(scope="module")
def truth(model):
    return dw2v.passages(model, WORD).set_index("use_id")["match"].str.lower()


def add(tab, name, seed):
    tab.app.text_input(key="new-sense").set_value(name)
    tab.app.text_input(key="new-seed").set_value(seed)
    return tab.press("add")


@pytest.fixture
def taught(visit):
    return add(add(add(visit(PAGE), "violin", "violin"), "anchor", "anchor"), "barn", "barn")


def offered(tab):
    return list(
        dict.fromkeys(each.key.split("-")[1] for each in tab.app.button if re.match("(label|check)-", each.key))
    )


def saved(study):
    return json.loads(study.read_bytes())["senses"][0]


def test_senses_seeded_by_queries_give_the_true_shares_and_lead_to_their_lines(taught, truth):
    assert taught.table("table-shares").groupby("label")["count"].sum().to_dict() == truth.value_counts().to_dict()
    assert "unchecked" in taught.text
    lines = taught.go(f"passages?word={WORD}").text
    pairs = re.findall(r'<mark>(\w+)</mark><span class="right">[^<]*</span></span><small[^>]*>(\w+)', lines)
    assert len(pairs) == 50 and all(match.lower() == sense for match, sense in pairs)
    sheet = taught.table("table-concordance")
    assert sheet["classified_as"].tolist() == sheet["match"].str.lower().tolist()
    links = [each.proto for each in taught.go(f"{PAGE}&tab=Use").app.main.get("page_link")]
    taught.go("passages?" + [each.query_string for each in links if "Passages" in each.label][-1])
    assert {match.lower() for match, _ in taught.quoted()} == {"barn"}
    sheet = taught.table("table-concordance")
    assert set(sheet["classified_as"]) == {"barn"} and "sense" not in sheet
    assert f"“{WORD}#barn” has" in taught.text and f"More on “{WORD}#barn”" in taught.text


def test_a_tab_that_missed_a_renaming_does_not_split_the_sense(taught, visit, study):
    second = visit(f"{PAGE}&tab=Edit")
    next(each for each in second.app.text_input if each.value == "barn").set_value("farm")
    second.run()
    assert "“barn” was renamed" in taught.press(f"label-{offered(taught)[0]}-barn").text
    assert saved(study)["names"] == ["violin", "anchor", "farm"]


def test_two_tabs_lose_nothing_and_undo_outlasts_a_reload(taught, visit, study):
    before, second = saved(study)["examples"], visit(PAGE)
    one, other = offered(taught)[:2]
    taught.press(f"label-{one}-other")
    second.press(f"label-{other}-barn")
    assert saved(study)["examples"] == before | {one: "other", other: "barn"}
    visit(f"{PAGE}&tab=Edit").press("start-over")
    assert saved(study)["examples"] == {}
    visit(PAGE).press("undo").press("undo")
    assert saved(study)["examples"] == before | {one: "other"}


def test_the_check_is_blind_and_a_spreadsheet_completes_it(taught, truth):
    taught.go(f"{PAGE}&tab=Check")
    assert "Classified as" not in taught.text
    (first,) = offered(taught)
    sheet = taught.press(f"check-{first}-other").go(f"{PAGE}&tab=Edit").table("table-check").head(24)
    sheet = sheet.assign(sense=sheet["use_id"].map(truth))
    sheet = pd.concat([sheet, pd.DataFrame({"use_id": ["u0_1"], "sense": ["barn"]})])
    taught.enter("file_uploader", "labels-file", ("lines.csv", sheet.to_csv(index=False).encode(), "text/csv"))
    assert taught.app.dataframe[0].value["use_id"].tolist() == ["u0_1"]
    assert "blind check of 25 random occurrences, 96%" in taught.text and "unchecked" not in taught.text
    assert f"{(truth == 'barn').sum():,} occurrences as classified" in taught.go(f"{PAGE}&tab=Use").text


def test_names_stay_with_their_uses_in_another_model_and_off_other_text(visit, study, served, tmp_path, monkeypatch):
    tab = visit("senses?word=apple")
    for box in tab.app.text_input:
        if box.key.startswith("name-"):
            box.set_value(f"mine {box.key[5]}")
    tab.press("adopt").go("senses?word=apple&tab=Edit")
    next(each for each in tab.app.text_input if each.value == "mine 1").set_value("first")
    assert set(tab.run().table("table-shares")["label"]) == {"first", "mine 2"}
    corpus = planted_corpus()
    dw2v.train(corpus, "2y", dimensions=16).save(tmp_path / "again")
    dw2v.train(corpus.assign(text="So " + corpus["text"]), "2y", dimensions=16).save(tmp_path / "else")
    monkeypatch.setenv("DW2V_MODEL", f"{tmp_path / 'again'}\n{tmp_path / 'else'}")
    monkeypatch.setenv(READ_ONLY_VARIABLE, "1")
    visitor = visit("senses?word=apple")
    assert set(visitor.table("table-shares")["label"]) == {"first", "mine 2"}
    harmless = ("save-", "exclude-", "only-in-", "without-filter-")  # exports and filters
    assert [each.key for each in visitor.app.button if not each.key.startswith(harmless)] == []
    assert "mine 2" not in visit("senses?word=apple&model=else").text


@pytest.mark.parametrize("senses", ["3", '[{"word": "apple", "examples": {"u": 1}}]'])
def test_a_damaged_study_is_explained_and_the_clusters_still_show(visit, study, senses):
    study.write_text(f'{{"format": "dw2v-study", "format_version": 1, "senses": {senses}}}')
    text = visit("senses?word=apple").text
    assert "left as it is" in text and "Clusters of usage of apple" in text


def test_a_typed_number_is_followed_and_a_stamp_of_other_senses_is_refused(visit, model):
    query = dw2v.senses(model, "apple", encoder="corpus")["query"][0]
    assert f"{len(dw2v.passages(model, query)):,} occurrences in all" in visit("passages?word=apple%231").text
    assert "not those that were numbered" in visit("passages?word=apple%231@000000").text


def test_a_saved_study_brings_labels_back_after_starting_over(taught):
    copy = taught.press("study-table-shares").go("study").save("study.dw2v-json")
    taught.go(f"{PAGE}&tab=Edit").press("start-over").go("study")
    text = taught.enter("file_uploader", "study-file", ("copy.json", copy, "application/json")).go(PAGE).text
    assert "24 saved" in text and "combines corpora" not in text


@pytest.mark.parametrize("step, button", [("Teach", "label"), ("Check", "check")])
def test_a_button_replaces_no_label_that_its_reader_has_not_seen(taught, visit, study, step, button):
    late = visit(f"{PAGE}&tab={step}")
    use = offered(late)[0]
    taught.go(f"{PAGE}&tab={step}").press(f"{button}-{use}-violin")
    assert "had just been labelled “violin”" in late.press(f"{button}-{use}-barn").text
    assert (saved(study)["examples"] | saved(study)["checks"])[use] == "violin"


def test_a_label_that_is_shown_can_be_corrected(taught, study):
    use = offered(taught.go(f"{PAGE}&lines=Those I labelled"))[0]
    taught.press(f"label-{use}-other-was-{saved(study)['examples'][use]}")
    assert saved(study)["examples"][use] == "other"


def test_a_link_follows_the_current_labels_which_python_leaves_alone_and_a_join_adds_counts(visit, model, study):
    tab = add(add(add(visit("senses?word=apple"), "a", "pear"), "b", "plum"), "c", "laptop")
    before = tab.table("table-shares").groupby("label")["count"].sum()
    stored = study.read_bytes()
    dw2v.senses(model, "apple", examples=dw2v.passages(model, "apple").head(3).assign(sense="a"), encoder="corpus")
    assert study.read_bytes() == stored
    assert f"{before['a']:,} occurrences in all" in visit("passages?word=apple%23a").text
    next(each for each in tab.go("senses?word=apple&tab=Edit").app.text_input if each.value == "b").set_value("a")
    after = tab.run().table("table-shares").groupby("label")["count"].sum()
    assert after.to_dict() == {"a": before["a"] + before["b"], "c": before["c"]}
    assert f"{after['a']:,} occurrences in all" in visit("passages?word=apple%23a").text
    assert "Its senses are: a, c" in visit("passages?word=apple%23b").text
    assert tab.press("undo").table("table-shares").groupby("label")["count"].sum().equals(before)


def test_a_word_of_one_cluster_offers_its_best_division_as_a_start(visit, model):
    assert dw2v.senses(model, "violin")["sense"].max() == 1
    tab = visit("senses?word=violin")
    for box in tab.app.text_input:
        if box.key.startswith("name-"):
            box.set_value(f"mine {box.key[5]}")
    assert set(tab.press("adopt").table("table-shares")["label"]) == {"mine 1", "mine 2"}


def test_a_second_coder_is_blind_and_one_press_settles_a_line(taught, study):
    def waiting(action):
        return [each.key.split("-")[1] for each in taught.app.button if each.key.startswith(f"{action}-")]

    (use,) = offered(taught.go(f"{PAGE}&tab=Check&coder=Ann"))
    taught.press(f"check-{use}-violin").go(f"{PAGE}&tab=Coders&coder=Bob")
    assert set(waiting("code")) == {use} and "Ann" not in taught.text
    taught.press(f"code-{use}-barn")
    assert saved(study)["checks"] == {} and "agreed on 0 of 1" in taught.text and "Ann: violin" in taught.text
    assert offered(taught.go(f"{PAGE}&tab=Check&coder=Bob")) != [use]
    taught.go(f"{PAGE}&tab=Coders&coder=Bob").press(f"settle-{use}-anchor")
    assert saved(study)["checks"] == {use: "anchor"} and "settled: 1 of 1" in taught.text
    taught.press("undo")
    assert saved(study)["checks"] == {} and set(waiting("settle")) == {use}
    taught.go(f"{PAGE}&tab=Coders&coder=ann").press("sign")
    assert offered(taught.go(f"{PAGE}&lines=Those I labelled&coder=Ann"))
    assert not offered(taught.go(f"{PAGE}&lines=Those I labelled&coder=Bob"))
    boxes = taught.go(f"{PAGE}&tab=Edit").app.text_input
    next(each for each in boxes if each.key.startswith("rename-barn-")).set_value("violin")
    taught.run()
    assert saved(study)["checks"] == {use: "violin"}


@pytest.mark.parametrize("step, button", [("Teach", "label"), ("Check", "check")])
def test_the_next_line_is_drawn_before_the_classifier_runs(taught, monkeypatch, step, button):
    def refuse(*_):
        raise dw2v.Dw2vError("The classifier was reached.")

    first, *rest = offered(taught.go(f"{PAGE}&tab={step}"))
    assert ("Classified as" in taught.text) == (step == "Teach")
    monkeypatch.setattr("dw2v_core.word_senses.sense_set.classify", refuse)
    taught.press(f"{button}-{first}-anchor")  # labels that no other test has, so no answer is at hand
    now = offered(taught)
    assert "The classifier was reached" in taught.text
    assert now[:-1] == rest and now[-1] != first
