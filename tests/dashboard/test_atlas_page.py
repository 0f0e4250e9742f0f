import re

from playwright.sync_api import expect

from browsing import click_label, figure, shows


def test_zooming_labels_more_words_and_a_click_opens_a_trajectory(browser, app):
    with browser.new_page(viewport={"width": 1366, "height": 900}) as page:
        page.goto(f"{app}/atlas")
        shows(page, "atlas", "apple 2004")
        plot = figure(page, "atlas").locator(".js-plotly-plot")
        added = "plot => plot.data.find(trace => trace.meta?.onZoom).text"
        assert plot.evaluate(added) == []
        plot.evaluate("""plot => {
            const dots = plot.data.find(trace => trace.customdata), [x, y] = [dots.x[0], dots.y[0]];
            return Plotly.relayout(plot, {"xaxis.range": [x - 80, x + 80], "yaxis.range": [y + 50, y - 50]});
        }""")
        page.wait_for_function(f"plot => ({added})(plot).length > 0", arg=plot.element_handle())
        page.reload()
        shows(page, "atlas", "apple 2004")
        click_label(page, "atlas", "apple 2004")
        expect(page).to_have_url(re.compile(r"/trajectory\?.*word=apple"))
