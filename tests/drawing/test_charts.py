"""Charts hold their data on real axes, and a saved file follows changes to the figure."""

import numpy as np
import pytest

from dw2v_core import plot
from dw2v_core.drawing.chart import Chart, number_axis, time_axis
from dw2v_core.drawing.export import export_figure
from dw2v_core.drawing.style import Style
from dw2v_core.errors import Dw2vError


def small_chart(name="tea"):
    chart = Chart(Style(), "Drinks", time_axis(range(5), "abcde"))
    panel, y = chart.panel("Cups", 10), np.array([1, 2, np.nan, 4, 5])
    panel.band(name, range(5), y - 1, y + 1)
    panel.line(name, range(5), y, solid=[True, False, True, True, True])
    panel.rule(3)
    panel.text(1, 2, "here")
    chart.panel("Shares", 5).bars("milk", range(5), [1] * 5, base=[2] * 5)
    chart.panel("Pots", 5, y=number_axis(log=True)).bars("", range(5), [1, 10, 100, 10, 1])
    return chart.figure(subtitle="Above", caption="Below")


def test_popularity_holds_its_values_on_visible_axes(model):
    picture = plot.popularity(model, model.words[0])
    figure, table = picture.figure, picture.tables["popularity"]
    for trace, column in zip(figure.data, ["norm", "per_million", "period_words"], strict=True):
        assert list(trace.x) == list(table["time"])
        assert list(trace.y) == pytest.approx(list(table[column]))
    assert [trace.name for trace in figure.data if trace.showlegend] == [model.words[0]]
    assert list(figure.layout.xaxis.ticktext) == list(table["period"])
    assert not figure.layout.xaxis.fixedrange


def test_gaps_break_bands_and_rare_points_are_hollow():
    band, line = small_chart().data[:2]
    assert band.x == (0, 1, 1, 0, None, 3, 4, 4, 3)
    assert band.y == (0, 1, 3, 2, None, 3, 4, 6, 5)
    assert line.y == (1, 2, None, 4, 5)
    assert line.marker.symbol[:2] == ("circle", "circle-open")


def test_a_lone_value_keeps_a_visible_interval():
    chart = Chart(Style(), "Drinks", number_axis())
    chart.panel("Cups", 10).band("tea", [0, 75, 150], [np.nan, 1, np.nan], [np.nan, 3, np.nan])
    band = chart.figure().data[0]
    assert (band.x, band.y) == ((74, 76, 76, 74), (1, 1, 3, 3))


def test_a_saved_file_follows_the_figure():
    figure = small_chart("<b>$x$</b>")
    assert export_figure(figure, "pdf") == export_figure(figure, "pdf")
    figure.update_layout(title="Mine", yaxis_range=[0, 800], xaxis_title="Day", font_size=16, width=800, height=600)
    figure.update_traces(line_color="rgb(1, 2, 3)", selector={"type": "scatter"})
    svg = export_figure(figure, "svg").decode()
    for part in (">Mine<", ">800<", ">Day<", "12px", 'width="600pt" height="450pt"', "#010203", "&lt;b&gt;$x$&lt;/b"):
        assert part in svg


def test_what_cannot_be_drawn_is_refused():
    with pytest.raises(Dw2vError, match=r"a pie trace.*HTML"):
        export_figure(small_chart().add_pie(values=[1, 2]), "pdf")
