"""What a newcomer meets. CI also runs this against the installed wheel and git URL."""

import os
import subprocess

from playwright.sync_api import expect

from browsing import COMMAND, download, serving, settle, shows, type_in


def test_first_start_trains_the_built_in_model_and_draws_a_word(page, tmp_path):
    with serving(tmp_path) as address:
        page.goto(address)
        expect(page.get_by_text("First start, training")).to_be_visible()
        shows(page, "trajectory", "more than chance")
        expect(page.get_by_test_id("stSidebar")).to_contain_text("American Presidency Project")
        type_in(page, "word", " Energy ")
        shows(page, "trajectory", "energy, 1790s–2020s")
        saved = download(page, "trajectory-svg")

        type_in(page, "word", "apple")
        page.locator(".st-key-switch-headlines button").click()
        shows(page, "trajectory", "apple, 1997–2021")

        page.goto(address)
        settle(page)
        page.locator(".st-key-paper-amazon button").click()
        shows(page, "trajectory", "amazon, 1997–2021")

        page.goto(f"{address}/gallery")
        expect(page.get_by_text("99,872 full articles")).to_contain_text("Headlines of the New York Times")
        exhibits = {"Figure-1-0": "clinton", "Figure-2-0": "enron", "Figure-3-1": "apple", "Table-1-0": "iphone"}
        for name, word in (exhibits | {"Table-2-0": "blasio", "Table-3-0": "nadal"}).items():
            shows(page, name, word)
        page.locator(".st-key-edit-Table-3-0 button").click()
        shows(page, "equivalence", "nadal, 2010")
        settle(page)
        assert "model=headlines" in page.url

    command = [*COMMAND, "figure", "sotu", "trajectory", "energy", "-o", "energy.svg"]
    subprocess.run(command, cwd=tmp_path, env=os.environ | {"DW2V_HOME": str(tmp_path)}, check=True)
    assert (tmp_path / "energy.svg").read_bytes() == saved
