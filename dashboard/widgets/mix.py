"""The notice on Changes that the mix of sources shifts, and the press that allows for it."""

import streamlit as st

from dw2v_core.analyses.changes import mix
from dw2v_core.analyses.changes.analysis import Changes
from state import address, models
from widgets.chart import chart
from widgets.controls import row
from widgets.messages import plain


def notice(request: Changes) -> None:
    scope = request.scope(models.current())
    mixes = [mix.adjustable(scope, request.adjust)] if request.adjust else mix.shifting(scope)
    if not mixes:
        return
    first = mixes[0]
    with st.container(border=True, gap="xsmall", key="mix"):
        adjusted = (
            f"Adjusted for “{first.column}”: a word counts as changed only if it changed among documents with the same "
            "value."
        )
        st.markdown(
            plain(f"{adjusted} Effects, dates and arrivals are not adjusted." if request.adjust else first.sentence)
        )
        with row():
            if request.adjust:
                st.button("Stop adjusting", on_click=address.write, kwargs={"adjust": None})
            else:
                for column in (each.column for each in mixes):
                    st.button(plain(f"Adjust for {column}"), on_click=address.write, kwargs={"adjust": column})
            is_shown = st.toggle("Show the mix", key="show-mix")
        for place, each in enumerate(mixes if is_shown else []):
            chart(each.figure, f"mix-{place}", about=(models.current().folder, scope.key, each.column))
