"""What an exported figure says and how it is shaped."""

import html
import io
import re

import numpy as np
import pytest
from PIL import Image

from dw2v_core import Dw2vError, plot
from dw2v_core.analyses.popularity import Popularity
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
