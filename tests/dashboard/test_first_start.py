"""What a newcomer meets. CI also runs this against the installed wheel and git URL."""

import os
import re
import shlex
import subprocess
from pathlib import Path

from playwright.sync_api import expect

import touring
from browsing import COMMAND, download, figure, serving, shows, type_in

TOUR = Path(__file__).parents[2] / "docs" / "tour.md"


def test_first_start_draws_a_word_of_the_headlines_and_trains_the_addresses_when_asked(page, tmp_path):
    with serving(tmp_path) as address:
        told = []
        page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: told.append(frame)))
        page.goto(address)
        shows(page, "trajectory", "1997–2021")
        assert not list(tmp_path.glob("models/*"))
        expect(page.get_by_text("copyrighted")).to_have_count(1)

        page.locator(".st-key-switch-sotu button").click()
        shows(page, "trajectory", "1790s–2020s")
        assert any(b"Training once on the State of the Union" in frame for frame in told)
        expect(page.get_by_test_id("stSidebar")).to_contain_text("American Presidency Project")
        type_in(page, "word", " Security ")
        shows(page, "trajectory", "security, 1790s–2020s")
        saved = download(page, "trajectory-svg")

        type_in(page, "word", "apple")
        page.locator(".st-key-switch-headlines button").click()
        shows(page, "trajectory", "apple, 1997–2021")

    command = [*COMMAND, "figure", "sotu", "trajectory", "security", "-o", "security.svg"]
    subprocess.run(command, cwd=tmp_path, env=os.environ | {"DW2V_HOME": str(tmp_path)}, check=True)
    assert (tmp_path / "security.svg").read_bytes() == saved


def test_the_tour_works_as_written(page, tmp_path):
    def expect_labels(name, *labels):
        for label in labels:
            expect(figure(page, name).get_by_text(re.compile(rf"^{label}\b")).first).to_be_visible()

    with serving(tmp_path) as address:
        page.goto(address)
        shows(page, "trajectory", "1997–2021")

        touring.draw_trajectory(page)
        shows(page, "trajectory", "changed around 2015")
        expect_labels("trajectory", "barnes", "noble", "walmart", "netflix")
        touring.click_neighbour(page)

        touring.draw_popularity(page)
        expect_labels("popularity", "Vector norm", "Occurrences per million words", "Words in the period")

        touring.draw_equivalence(page)
        expect_labels("equivalence", "imac", "cellphone", "ipod", "mail", "google", "facebook")

        menu = touring.open_export(page)
        with page.expect_download() as started:
            menu.get_by_role("button", name="PDF").click()
        saved = Path(started.value.path()).read_bytes()

    (written,) = re.findall(r"^dw2v (figure .*)", TOUR.read_text(encoding="utf-8"), re.MULTILINE)
    command = [*COMMAND, *shlex.split(written)]
    subprocess.run(command, cwd=tmp_path, env=os.environ | {"DW2V_HOME": str(tmp_path)}, check=True)
    assert saved.startswith(b"%PDF")
    assert (tmp_path / "equivalence.pdf").read_bytes() == saved
