"""The Corpus and Evaluation pages, without a browser."""

import shlex

import pandas as pd
import pytest
import streamlit as st
from streamlit.testing.v1 import AppTest

import dw2v_core as dw2v
from dw2v_core.config.installation import DASHBOARD, MODELS_VARIABLE, READ_ONLY_VARIABLE
from dw2v_core.corpus import diagnostics
from dw2v_core.model import library
from dw2v_core.study import entries, file
from dw2v_core.training import jobs
from dw2v_core.training.pipeline import prepare_corpus
from planted import TOPICS, planted_corpus

PAIRS = ("pairs.csv", b"bruno-2006,alden-2001\nviolin-2000,violin-2007\n", "text/csv")


@pytest.fixture(autouse=True)
def own_models(model, empty_home, monkeypatch):
    get_option = st.get_option
    monkeypatch.setattr(st, "get_option", lambda name: "127.0.0.1" if name == "server.address" else get_option(name))
    for variable in (MODELS_VARIABLE, READ_ONLY_VARIABLE):
        monkeypatch.setenv(variable, "")
    library.add(model, "first")


def visit(page, **address):
    app = AppTest.from_file(DASHBOARD, default_timeout=60).switch_page(f"views/{page}.py")
    app.query_params.update({"model": "first"} | address)
    return app.run()


def said(app):
    assert not app.exception
    elements = [*app.warning, *app.success, *app.info, *app.text]
    return " ".join(each.value for each in elements).replace("\\", "").replace("\u2060", "")


def press(app, label):
    return next(button for button in app.button if button.label == label).click().run()


def command(app):
    assert not app.exception
    return shlex.split(app.code[0].value)


def reading(path):
    return visit("corpus").text_input("path").set_value(str(path)).run()


def small(**details):
    return planted_corpus(1, documents_a_year=60).assign(**details)


def test_the_form_outlasts_an_error_a_reload_and_clearing_the_cache(empty_home, tmp_path):
    content = small().to_csv(index=False).encode()
    app = visit("corpus").file_uploader[0].set_value([("mine.csv", content, "text/csv")]).run()
    app.text_input("name").set_value("पत्र हिंदी").run()
    assert "missing.txt" in said(app.text_input("setting-phrase_list").set_value(str(tmp_path / "missing.txt")).run())
    app.text_input("setting-phrase_list").set_value("old violin").run()
    app = press(visit("corpus", **app.query_params), "Clear the cache")
    assert "Still using your upload: mine.csv" in said(app) and "480 documents" in said(app)
    assert command(app)[2:4] == ["--phrase-list=old violin", "--out=पत्र हिंदी"]
    assert [path.read_bytes() for path in empty_home.rglob("mine.csv")] == [content]
    press(press(app, "Remove"), "Clear the cache")
    assert list(empty_home.rglob("mine.csv")) == []


def test_a_folder_names_its_model_and_its_table_is_not_used_for_the_next_corpus(tmp_path):
    texts = small().groupby("date")["text"].agg(" ".join)
    files = [(f"letters/n{place}.txt", text.encode(), "text/plain") for place, text in enumerate(texts)]
    table = pd.DataFrame({"file": [f"n{place}.txt" for place in range(len(texts))], "date": texts.index})
    app = visit("corpus").toggle("is-folder").set_value(True).run()
    app.file_uploader[0].set_value([*files, ("letters/meta.csv", table.to_csv(index=False).encode(), "text/csv")]).run()
    tables = app.selectbox("setting-metadata")
    assert tables.options == ["meta.csv"]
    tables.set_value(str(next((tmp_path / "home").rglob("meta.csv")))).run()
    assert "Joined meta.csv by its column file." in said(app) and "--out=letters" in command(app)
    app.file_uploader[0].set_value([("next/all.csv", small().to_csv(index=False).encode(), "text/csv")]).run()
    assert command(app)[2] == "--out=next"


def test_a_folder_keeps_the_dates_in_its_subfolders_names():
    rows = small().itertuples()
    files = [(f"post/{row.date[:4]}/{'x' * (row.Index % 60 + 1)}.txt", row.text.encode(), "text/plain") for row in rows]
    app = visit("corpus").toggle("is-folder").set_value(True).run().file_uploader[0].set_value(files).run()
    assert app.dataframe[0].value["documents"].tolist() == [60] * 8


def test_another_encoding_is_one_click_away_and_is_not_used_for_the_next_corpus(tmp_path):
    for encoding in ("cp1252", "utf-8"):
        small(text=small()["text"] + " café").to_csv(tmp_path / f"{encoding}.csv", index=False, encoding=encoding)
    app = press(reading(tmp_path / "cp1252.csv"), "Read it as cp1252")
    assert "commonest are: café," in said(app) and "--encoding=cp1252" in command(app)
    assert "commonest are: café," in said(app.text_input("path").set_value(str(tmp_path / "utf-8.csv")).run())


def test_the_language_is_one_click_away_and_a_finished_run_repeats_no_doubt(tmp_path, monkeypatch):
    small(text=small()["text"].str[4:].str.replace(" and ", " ja on että ei se hän oli ")).to_csv(
        tmp_path / "a.csv", index=False
    )
    app = reading(tmp_path / "a.csv").selectbox("setting-language").set_value("en").run()
    doubts = diagnostics.doubts(prepare_corpus([command(app)[-1]], dw2v.Settings(language="en")))
    monkeypatch.setattr(jobs, "statuses", lambda: {"a": jobs.Status("done", "Ready", model="first", doubts=doubts)})
    assert said(app.run()).count("The text looks like Finnish") == 1
    assert "--language=fi" in command(press(app, "Use this language"))
    assert "first: The text looks like Finnish" in said(app)


def test_finer_periods_are_one_click_away(tmp_path):
    years = [*range(1980, 2021), *list(range(2021, 2026)) * 55]
    pd.DataFrame(
        {"year": years, "text": [" ".join(TOPICS["sea"][:10] * 100) + f" n{each}" for each in range(len(years))]}
    ).to_csv(tmp_path / "late.csv", index=False)
    app = reading(tmp_path / "late.csv")
    assert "87% of the text is from 2021 to 2025" in said(app)
    assert press(app, "Use these periods").dataframe[0].value["documents"].tolist() == [55] * 5
    assert "Use these periods" not in [button.label for button in app.button]


def test_a_test_set_outlasts_a_reload():
    app = visit("evaluation")
    assert "Nothing in this test set" in said(app)
    app = visit("evaluation", **app.file_uploader[0].set_value(PAIRS).run().query_params)
    assert said(app) == "Still using your upload: pairs.csv"
    assert app.dataframe[0].value.set_index("pairs").loc["changed", ["MRR", "scored"]].tolist() == [1, 1]


def test_training_is_offered_only_where_it_can_work(model, tmp_path):
    def is_offered(app):
        return any(button.label.startswith("Train and score") for button in app.button)

    app = visit("evaluation", test="robustness")
    assert not is_offered(app) and "No pair of this test set lies within the periods of first" in said(app)
    assert is_offered(app.file_uploader[0].set_value(PAIRS).run())
    library.add(dw2v.import_vectors(dw2v.export_vectors(model, tmp_path / "vectors"), aligned=True), "imported")
    app.run().multiselect("compare").set_value(["imported"]).run()
    assert not is_offered(app) and "test of imported needs the original text" in said(app)


def test_a_second_file_keeps_the_settings_the_name_and_the_metadata_table(empty_home):
    texts = small().groupby("date")["text"].agg(" ".join)
    files = [(f"n{place}.txt", text.encode(), "text/plain") for place, text in enumerate(texts)]
    table = pd.DataFrame({"file": [name for name, *_ in files], "date": texts.index})
    files.insert(0, ("meta.csv", table.to_csv(index=False).encode(), "text/csv"))
    app = visit("corpus").file_uploader[0].set_value(files[:-1]).run()
    app.selectbox("setting-metadata").set_value(str(next(empty_home.rglob("meta.csv")))).run()
    app.text_input("setting-period").set_value("2y").run().text_input("name").set_value("letters").run()
    *flags, _, source = command(app.file_uploader[0].set_value(files).run())
    assert set(flags[2:]) == {f"--metadata={source}/meta.csv", "--period=2y", "--out=letters"}
    assert app.dataframe[0].value["documents"].sum() == len(texts)


def test_text_can_be_added_only_to_a_model_that_has_text(model, tmp_path):
    library.add(dw2v.import_vectors(dw2v.export_vectors(model, tmp_path / "vectors"), aligned=True), "imported")
    assert [button.key for button in visit("corpus").button if button.label == "Add text"] == ["add-text-first"]


def test_add_text_follows_a_rename_and_reports_a_deletion_and_text_that_is_not_new(model, tmp_path):
    planted_corpus().to_csv(tmp_path / "same.csv", index=False)
    app = press(visit("corpus"), "Add text")
    library.rename("first", key := library.key_in(library.folder_for("first")), "renamed")
    assert "Nothing was added" in said(app.text_input("add-path").set_value(str(tmp_path / "same.csv")).run())
    assert any("text of **renamed**" in each.value for each in app.markdown)
    assert "Train" not in [button.label for button in app.button]
    library.delete("renamed", key)
    library.add(dw2v.train(small(), dimensions=4), "other")
    assert "first was deleted or replaced" in said(app.run())


def test_add_text_is_closed_by_leaving_the_page():
    app = press(visit("corpus"), "Add text").run()
    assert "add-path" in [box.key for box in app.text_input]
    app.switch_page("views/study.py").run().switch_page("views/corpus.py").run()
    assert "add-path" not in [box.key for box in app.text_input]


def test_the_delete_dialog_says_what_the_study_made_from_the_model():
    assert "study" not in said(press(visit("corpus"), "Delete"))
    key = library.key_in(library.folder_for("first"))
    own = entries.Entry(title="Apple", analysis="trajectory", model="an earlier name", model_key=key)
    other = entries.Entry(title="Pear", analysis="trajectory", model="first", model_key="another")
    entries.add(file.default_path(), own, other)
    assert "depends on this model: 1 entry was made from it (“Apple”)" in said(press(visit("corpus"), "Delete"))


def test_a_table_is_previewed_and_joined_to_the_open_model(tmp_path):
    (table := tmp_path / "kinds.csv").write_text("section,kind\nfruit,food\n")
    app = visit("corpus").text_input("join-path").set_value(str(table)).run()
    assert "by “section” will add “kind” to the metadata of first" in said(app)
    assert "kinds.csv has no row for" in said(app)
    assert "first now has “kind”" in said(app := press(app, "Join")) and "replaced" not in said(app)
    assert set(dw2v.passages(dw2v.load("first"), "apple[kind=food]")["section"]) == {"fruit"}
