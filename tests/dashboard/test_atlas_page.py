import re

from playwright.sync_api import expect

from browsing import click_label, figure, settle, shows


def test_zooming_labels_more_words_and_a_click_opens_a_trajectory(browser, app):
    with browser.new_page(viewport={"width": 1366, "height": 900}) as page:
        page.goto(f"{app}/atlas?model=headlines&word=trump,viral")
        shows(page, "atlas", "trump 2015")
        click_label(page, "atlas", "trump 2015")
        expect(page).to_have_url(re.compile(r"/trajectory\?.*word=trump"))
        settle(page)
        page.go_back()
        shows(page, "atlas", "viral")

        plot = figure(page, "atlas").locator(".js-plotly-plot")
        added = "plot => plot.data.find(trace => trace.meta?.onZoom).text"
        assert plot.evaluate(added) == []
        box = plot.bounding_box()
        page.mouse.move(box["x"] + 300, box["y"] + 150)
        page.mouse.down()
        page.mouse.move(box["x"] + 550, box["y"] + 300, steps=4)
        page.mouse.up()
        page.wait_for_function(f"plot => ({added})(plot).length > 30", arg=plot.element_handle())
