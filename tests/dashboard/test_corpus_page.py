import re
import shlex

import pytest
from playwright.sync_api import expect
from sharing import give_headlines

import dw2v_core as dw2v
from browsing import serving, settle, shows, type_in
from dw2v_core.model import library
from dw2v_core.model.model import opened
from dw2v_core.training import jobs
from planted import planted_corpus
from waiting import ended_job


def test_from_an_upload_to_a_trajectory_then_rename_and_delete(page, model, run, tmp_path, monkeypatch):
    home, upload = tmp_path / "home", tmp_path / "it's $mine.csv"
    model.save(home / "models" / "first")
    planted_corpus(1).rename(columns={"date": "delivered"}).assign(filed="1999-01-01").to_csv(
        upload, sep=";", index=False
    )
    with serving(give_headlines(home)) as address:
        page.goto(f"{address}/corpus")
        settle(page)
        page.locator("input[type=file]").first.set_input_files(upload)
        expect(page.get_by_test_id("stAlert")).to_contain_text("delivered")
        type_in(page, "setting-date", "delivered")
        expect(page.get_by_text("2,880 documents")).to_be_visible()
        settle(page)
        command = shlex.split(page.locator("code").inner_text())
        page.locator(".st-key-train button").click()
        expect(page.get_by_role("button", name=re.compile("Cancel|Dismiss"))).to_be_visible()
        page.reload()
        page.get_by_role("link", name="Open the model").click(timeout=120_000)
        shows(page, "trajectory", "2000–2007")
        type_in(page, "word", "apple")
        shows(page, "trajectory", "apple, 2000–2007")
        assert "model=it-s-mine" in page.url

        monkeypatch.chdir(tmp_path)
        run(*command[1:])
        assert (
            opened(dw2v.load("./it-s-mine")).manifest.key
            == opened(dw2v.load(home / "models" / "it-s-mine")).manifest.key
        )

        page.locator(".st-key-menu").get_by_role("link", name="Corpus").click()
        page.locator(".st-key-rename-it-s-mine button").click()
        type_in(page, "new-name", "second")
        page.locator(".st-key-delete-second button").click()
        expect(page.get_by_role("dialog")).to_contain_text("Delete second?")
        assert (home / "models" / "second").exists()
        page.get_by_role("button", name="Delete for good").click()
        expect(page.locator(".st-key-delete-second")).to_have_count(0)
        assert not (home / "models" / "second").exists()


def test_a_read_only_app_has_no_corpus_page(page, model, tmp_path):
    with serving(tmp_path, model.folder, "--read-only") as address:
        page.goto(f"{address}/corpus")
        shows(page, "trajectory", "2000–2007")
        assert page.get_by_role("link", name="Corpus").count() == page.locator("input[type=file]").count() == 0


@pytest.mark.parametrize(("address", "closed"), [("127.0.0.1", False), ("0.0.0.0", True), (None, True)])
def test_an_app_beyond_loopback_is_read_only(monkeypatch, address, closed):
    from widgets import access

    monkeypatch.setattr(access.st, "get_option", {"server.address": address}.get)
    assert access.read_only() is closed


@pytest.mark.slow
def test_a_cancelled_run_leaves_no_model_and_a_failed_one_says_why(empty_home):
    jobs.start("stopped", ["sotu"], dw2v.Settings())
    assert jobs.statuses()["stopped"].state == "running"
    jobs.dismiss("stopped")
    jobs.start("broken", ["nowhere.csv"], dw2v.Settings())
    status = ended_job("broken")
    assert (status.state, "nowhere.csv" in status.message) == ("failed", True)
    assert (list(jobs.statuses()), library.list_models()) == (["broken"], {})


@pytest.mark.parametrize("name", ["../out", "", ".hidden", "a/b"])
def test_a_name_cannot_leave_the_models_folder(name):
    with pytest.raises(dw2v.Dw2vError, match="name"):
        library.folder_for(name)


def test_add_text_trains_from_its_own_dialog_and_leaves_nothing_behind(page, tmp_path):
    home, rows = tmp_path / "home", planted_corpus(documents_a_year=60)
    dw2v.train(rows, dimensions=4).save(home / "models" / "first")
    rows.assign(date=rows["date"].str[:4].astype(int) + 8).to_csv(later := tmp_path / "later.csv", index=False)
    dialog = page.get_by_role("dialog")
    with serving(give_headlines(home)) as address:
        page.goto(f"{address}/corpus")
        settle(page)
        page.locator(".st-key-add-text-first button").click()
        dialog.locator("input[type=file]").set_input_files(later)
        expect(dialog).to_contain_text("will have 960 documents in 16 periods, 2000 to 2015")
        settle(page)
        page.locator(".st-key-add-train button").click()
        expect(dialog).to_have_count(0)
        expect(page.get_by_text("first-2 is ready")).to_be_visible(timeout=120_000)
        assert len(dw2v.load(home / "models" / "first-2").periods) == 16

        settle(page)
        page.locator(".st-key-add-text-first button").click()
        expect(dialog).to_contain_text("Upload files")
        settle(page)
        expect(dialog).not_to_contain_text("later.csv")
        dialog.get_by_role("button", name="Close").click()
        expect(dialog).to_have_count(0)
        settle(page)
        page.locator("input[type=file]").first.set_input_files(later)
        expect(page.get_by_text("480 documents and")).to_be_visible()
        expect(dialog).to_have_count(0)
