"""What a newcomer meets. CI also runs this against the installed wheel and git URL."""

import os
import subprocess

from playwright.sync_api import expect

from browsing import COMMAND, download, serving, shows, type_in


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
        assert any(b"Training on the State of the Union" in frame for frame in told)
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
