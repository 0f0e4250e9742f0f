"""Passages stand beside the figure, and what is saved is what is shown."""

import io
import os
import shutil
import subprocess

import pandas as pd
import pytest
from playwright.sync_api import expect

import dw2v_core as dw2v
from browsing import click_label, download, figure, settle, shows, type_in
from dw2v_core.drawing.tables import to_latex
from planted import TOPICS

LOOKS = "all => all.map(t => [t.textContent, t.getBoundingClientRect().x, t.style.fill, t.style.fillOpacity])"


def visit(page, address, name, text):
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto(address)
    shows(page, name, text)
    settle(page, quiet=500)


def test_a_click_opens_passages_in_view_and_leaves_the_figure_alone(page, app, tmp_path):
    visit(page, f"{app}/trajectory?word=apple&end=2006", "trajectory", "apple, 2000–2006")
    marked, texts = page.locator(".st-key-picked mark").first, figure(page, "trajectory").locator("text")
    expect(marked).to_have_text("Apple")
    expect(page.get_by_text("Click a word or mark")).to_be_in_viewport()
    before = texts.evaluate_all(LOOKS)
    word = next(text for text, *_ in before if text in TOPICS["computer"])
    for label, across, meant, year in ((word, 0.97, word, "200"), ("apple 2000", 0.03, "apple", "2000")):
        click_label(page, "trajectory", label, across)
        expect(marked).to_have_text(meant, ignore_case=True)
        expect(page.locator(".passage small").first).to_contain_text(year)
        expect(marked).to_be_in_viewport()
    page.mouse.move(0, 0)
    expect(page.locator(".hovertext")).to_have_count(0)
    page.screenshot(path=tmp_path / "clicked.png")
    assert texts.evaluate_all(LOOKS) == before
    chapter = next(text for text, *_ in before if ", " in text and text.split(", ")[-1] in TOPICS["computer"])
    click_label(page, "trajectory", chapter, 0.98)
    expect(marked).to_have_text(chapter.split(", ")[-1])


def test_each_period_of_an_equivalence_block_is_clickable(page, app, tmp_path):
    visit(page, f"{app}/equivalence?word=bruno&period=2006", "equivalence", "bruno, 2006")
    drawn = figure(page, "equivalence")
    for year, word in (("2003", "alden"), ("2004", "bruno"), ("2000", "alden")):
        row = drawn.get_by_text(year, exact=True).bounding_box()
        page.mouse.move(row["x"] + 300, row["y"] + row["height"] / 2, steps=3)
        page.wait_for_timeout(200)
        page.mouse.down()
        page.mouse.up()
        expect(page.locator(".passage small").first).to_contain_text(year)
        expect(page.locator(".passage mark").first).to_have_text(word, ignore_case=True)
    page.screenshot(path=tmp_path / "blocks.png")


def test_without_text_the_figure_is_wide_and_the_page_says_why(page, app):
    visit(page, f"{app}/popularity?model=imported&word=apple", "popularity", "Popularity of apple")
    expect(page.get_by_text("needs the original text")).to_have_count(1)
    assert figure(page, "popularity").locator(".main-svg").first.bounding_box()["width"] >= 900
    assert len(pd.read_csv(io.BytesIO(download(page, "table-popularity-csv")))) == 8


def test_what_is_saved_is_what_is_shown(page, app, tmp_path):
    visit(page, f"{app}/trajectory?word=apple&play=true", "trajectory", "apple, 2000–2007")
    page.screenshot(path=tmp_path / "play.png")
    expect(figure(page, "trajectory").get_by_text("Play")).to_be_in_viewport()
    shown = pd.read_csv(io.BytesIO(download(page, "table-neighbors-csv")))
    assert list(shown["period"]) == list(range(2000, 2008))
    page.get_by_text("Format for print").click()
    expect(page.get_by_text("The buttons above save this")).to_be_visible()
    settle(page)
    page.locator(".st-key-title-trajectory input").fill("Typed just now")
    assert b"Typed just now" in download(page, "trajectory-svg")
    page.locator(".st-key-size-trajectory input").click()
    page.get_by_role("option", name="One column").click()
    type_in(page, "font-trajectory", "24")
    expect(page.get_by_text("leaves no room")).to_be_visible()
    expect(page.locator(".st-key-save-trajectory-pdf button").first).to_be_disabled()


def test_play_leaves_no_trace_in_a_still_file(model):
    playing, still = (dw2v.plot.trajectory(model, "apple", play=play) for play in (True, False))
    assert playing.figure.frames
    assert playing.file("png") == still.file("png")


@pytest.mark.slow
def test_latex_tables_compile_and_fit_the_page(model, tmp_path):
    if shutil.which("pdflatex") is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no pdflatex on PATH")
    text = "[“It’s 5 ÷ 2…”] — α ≤ β, Venäjä & 100% of $x_1^2$ \\ <b> {#~}\x0c\n\nhttps://example.org/" + "long" * 30
    tables = [pd.DataFrame({"text": [text * 2] * 30, "date": "2001-02-03", "source": "a_long_file_name.txt"})]
    for name in ("trajectory", "popularity", "equivalents", "passages"):
        tables += getattr(dw2v.plot, name)(model, "apple").tables.values()
    preamble = r"\documentclass{article}\usepackage[T1]{fontenc}\usepackage{array,booktabs,longtable}\parindent0pt"
    body = "\n\\clearpage\n".join(map(to_latex, tables))
    (tmp_path / "tables.tex").write_text(f"{preamble}\\begin{{document}}\n{body}\\end{{document}}\n", "utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "tables.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-1500:]
    assert [line for line in done.stdout.splitlines() if "Overfull" in line] == []
