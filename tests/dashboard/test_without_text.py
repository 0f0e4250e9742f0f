"""The pages on a model that has no text."""

import pytest


@pytest.mark.parametrize("page", ["passages", "senses", "groups", "keywords"])
def test_a_page_that_needs_text_opens_on_the_addresses_in_one_press(visit, page):
    tab = visit(f"{page}?model=headlines&word=energy")
    assert [each.key for each in tab.app.text_input] == ["widths"]  # which is hidden
    assert tab.press("switch-sotu").address == {"model": "sotu", "word": "energy"}
    assert tab.app.get("plotly_chart")


def test_a_query_that_needs_text_is_offered_there_too(visit):
    tab = visit("popularity?model=headlines&word=immigra*").press("switch-sotu")
    assert set(tab.table("table-popularity")["word"]) == {"immigra*"}


@pytest.mark.parametrize("page", ["", "trajectory", "popularity", "equivalence", "compare", "changes", "passages"])
def test_the_copyright_is_named_only_on_home_and_where_text_is_asked_for(visit, page):
    assert visit(f"{page}?model=headlines&word=amazon").text.count("copyrighted") == (page in ("", "passages"))


@pytest.mark.parametrize(("name", "shown"), [("planted", {"intervals", "min_count"}), ("imported", set())])
def test_controls_that_cannot_work_are_not_shown(visit, name, shown):
    app = visit(f"compare?model={name}&word=apple").app
    assert {each.key for each in [*app.toggle, *app.number_input]} & {"intervals", "min_count"} == shown


def test_home_has_one_picture_and_a_line_for_each_page(visit):
    from widgets.navigation import PAGES

    tab = visit("?model=headlines").run()
    the_map, its_side_panel = (chart.proto.id for chart in tab.app.get("plotly_chart"))
    assert "chart-trajectory" in the_map and "chart-similarity" in its_side_panel
    assert [name for name, entry in PAGES.items() if entry.purpose not in tab.text] == []
