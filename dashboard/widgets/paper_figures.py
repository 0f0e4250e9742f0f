"""The paper's Figures 1 to 3, drawn from the headlines."""

import streamlit as st

from dw2v_core.analyses import paper
from dw2v_core.analyses.request import Request
from dw2v_core.model import headlines
from dw2v_core.model.opened import OpenModel
from state import address, models
from widgets import navigation
from widgets.chart import chart
from widgets.messages import explained


def link_to_page(request: Request, name: str) -> None:
    """The link drops the reader's own words, years and filters, so that the page shows the same."""
    parameters = dict.fromkeys(address.carried()) | request.parameters() | {"model": headlines.NAME}
    navigation.page_link(f"Open {name} in {navigation.PAGES[request.name].title}", request.name, **parameters)


def _figure(request: Request, model: OpenModel, name: str, key: str) -> None:
    with explained():
        chart(models.answer(request, model).draw, f"paper-{key}")
        link_to_page(request, name)


def show(model: OpenModel) -> None:
    st.subheader("Figure 1. Presidents rise and fall", anchor="figure-1")
    st.markdown(
        "The upper panel is the length, or norm, of each name's vector, and the lower one is its frequency. The paper "
        "argues that the norm is the steadier measure of prominence. Look for a plateau over each presidency: *bush* "
        "stays level from 2000 to 2007 while its frequency swings, and *trump*, several times as frequent as any "
        "predecessor, stands only a little higher. *clinton* comes back with Hillary Clinton's two campaigns."
    )
    _figure(paper.FIGURE_1, model, "Figure 1", "1")

    st.subheader("Figure 2. Events pass", anchor="figure-2")
    st.markdown(
        "*enron* peaks with the scandal in 2002 and again with the trial in 2006. The norm of *qaeda* fades far more "
        "slowly than its frequency, and *isis* overtakes it in 2014. The paper also finds a rise for the basketball "
        "player *pippen*. We do not: most of his fame came before 1997, and few headlines name him."
    )
    _figure(paper.FIGURE_2, model, "Figure 2", "2")

    st.subheader("Figure 3. Brands and people change their meaning", anchor="figure-3")
    st.markdown(
        "Each panel follows one word through the years, among its nearest words. *apple* goes from computers to "
        "phones, *amazon* from *ebay* and *yahoo* to *walmart* and *netflix*, *obama* from the Senate to the "
        "presidency, and *trump* from property and casinos to politics. The paper's *apple* starts as a fruit and its "
        "*amazon* as a forest. By 1997 both are already companies, and no headline names *obama* before 2004."
    )
    for row in (paper.FIGURE_3[:2], paper.FIGURE_3[2:]):
        for column, request in zip(st.container(key=f"panels-{row[0].word}").columns(2), row, strict=True):
            with column:
                _figure(request, model, f"“{request.word}”", request.word)
