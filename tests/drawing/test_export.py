"""What an exported figure says and how it is shaped."""

import html
import io
import re

import numpy as np
import pytest
from PIL import Image

from dw2v_core import Dw2vError, plot
from dw2v_core.analyses.popularity import PANELS, Popularity, popularity_figure
from dw2v_core.drawing.canvas import Canvas
from dw2v_core.drawing.chart import Chart, time_axis
from dw2v_core.drawing.export import export_figure
from dw2v_core.drawing.slides import draw_slide
from dw2v_core.drawing.style import Print, Screen, Style
from dw2v_core.model.model import opened


def texts(svg):
    return [html.unescape(each) for each in re.findall(r">([^<]+)</text>", svg.decode())]


@pytest.mark.parametrize("name", ["trajectory", "popularity", "equivalents"])
def test_a_slide_is_16_by_9_and_names_its_corpus(model, name):
    picture = getattr(plot, name)(model, "apple", size="slide", dpi=96, caption=False)
    assert Image.open(io.BytesIO(picture.file("png"))).size == (1280, 720)
    (credit,) = [each for each in texts(picture.file("svg")) if each.startswith("Corpus: ")]
    assert "/" not in credit


def test_a_figure_too_tall_for_any_type_gets_a_larger_slide():
    def draw(style):
        canvas = Canvas(style, "Tall")
        canvas.take(200 * canvas.em)
        return canvas.figure()

    layout = draw_slide(draw, Print(size="slide")).layout
    assert layout.height > 720 and layout.width * 9 == layout.height * 16
    assert (np.ptp(layout.xaxis.range), np.ptp(layout.yaxis.range)) == (layout.width, layout.height)


@pytest.mark.parametrize("name", ["trajectory", "compare"])
def test_sentences_left_off_a_figure_are_in_its_methods(model, name):
    whole, bare = (getattr(plot, name)(model, "apple", "violin", caption=each) for each in (True, False))
    kept = texts(bare.file("svg"))
    gone = [line for line in texts(whole.file("svg")) if line not in kept and len(line.split()) > 5]
    assert gone and all(line[:30] in bare.methods for line in gone)
    assert "--no-caption" in bare.command() and "caption" not in whole.command()


def test_panels_are_chosen(model):
    picture = plot.popularity(model, "apple", panels="frequency")
    assert list(picture.figure.data[0].y) == pytest.approx(list(picture.tables["popularity"]["per_million"]))
    assert {trace.yaxis for trace in picture.figure.data} == {"y"}
    for wrong in (["nrom"], []):
        with pytest.raises(Dw2vError, match="norm, frequency, size"):
            plot.popularity(model, "apple", panels=wrong)


@pytest.mark.parametrize("panels", [("norm",), ("norm", "frequency", "size")])
def test_popularity_fits_a_laptop_screen(model, panels):
    answer = Popularity(word="apple", also=("violin", "anchor"), panels=panels).run(opened(model))
    assert all(380 < answer.draw(Screen(pixels=width)).layout.height <= 390 for width in (320, 560, 880))


def test_an_axis_has_one_unit_and_a_legend_solid_marks():
    chart = Chart(Style(), "Drinks", time_axis(range(2), "ab"))
    chart.panel("Cups", 10).line("tea", range(2), [0, 10_500], solid=[False, True])
    figure = chart.figure()
    assert [trace.marker.symbol for trace in figure.data if trace.showlegend] == ["circle"]
    ticks = [each for each in texts(export_figure(figure, "svg")) if each[0].isdigit()]
    assert ticks == ["0", "2k", "4k", "6k", "8k", "10k"]


def inked_rows(size, height):
    """The rows of pixels with the blue of three marks at this height, and those with the grey of the years."""
    style = Style(size=size, title="")
    chart = Chart(style, "", time_axis(range(3), ["2000", "2001", "2002"]))
    panel = chart.panel("", 4, y={"visible": False, "range": [0, 1], "title": {"text": ""}})
    panel.points("", range(3), [height] * 3, size=0.7, symbol="diamond-open")
    pixels = np.array(Image.open(io.BytesIO(export_figure(chart.figure(), "png", dpi=288))).convert("RGB"), int)
    blue, grey = pixels[..., 2] - pixels[..., 0] > 60, pixels.max(axis=2) < 150
    return [np.flatnonzero(each.any(axis=1)) / (3 * style.font) for each in (blue, grey)]


@pytest.mark.parametrize("size", ["one-column", "page", "slide"])
def test_a_mark_at_the_foot_of_a_panel_is_whole_and_clear_of_the_years(size):
    (foot, years), (middle, _), (beyond, _) = (inked_rows(size, height) for height in (0, 0.5, -0.02))
    assert np.ptp(foot) == pytest.approx(np.ptp(middle), abs=0.05)
    assert years.min() - foot.max() > 0.35  # in ems
    assert not len(beyond)


@pytest.mark.parametrize(("words", "tick"), [(115_000, 100_000), (47_000, 40_000), (900, 900)])
def test_the_low_panel_of_sizes_has_two_labels(model, words, tick):
    table = plot.popularity(model, "apple").tables["popularity"].assign(period_words=words)
    assert popularity_figure(table, False, PANELS, Screen()).layout.yaxis3.tickvals == (0, tick)


def test_the_caption_of_popularity_explains_only_the_panels_drawn(model):
    table = plot.popularity(model, "apple").tables["popularity"].assign(present=False)
    for panel, has_norm in (("norm", True), ("frequency", False)):
        (caption,) = popularity_figure(table, False, (panel,), Screen()).layout.meta["below"]
        assert ("norm" in caption) == has_norm
