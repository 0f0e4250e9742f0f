from dataclasses import replace

import streamlit as st

from dw2v_core.analyses.senses.analysis import Senses
from dw2v_core.encoders.names import CORPUS
from dw2v_core.following.current_labels import labels_of
from dw2v_core.study.senses import Record
from state import address, models
from widgets import access, encoder, navigation, own_senses, results, senses, teaching
from widgets.controls import control, switch, toolbar
from widgets.messages import explained, plain, working
from widgets.questions import questions

model = models.current()
Senses.needs.check(model)

found = "Clusters of usage" if encoder.chosen() == CORPUS else "Senses found"
with toolbar() as more:
    control(Senses, "show", "Show", help=None)
    encoder.choice()
    whose = st.container(width="content")
    with more():
        control(Senses, "k", "Number to find", placeholder="automatic")
encoder.offer()

request = senses.found()
with st.container(), working() as progress:
    track = request.tracks(request.scope(model), progress)[0]
    record, can_teach = Record(track.name), False
    if track.sense is not None:
        navigation.page_link(plain(f"All senses of “{track.whole.name}”"), "senses", word=track.whole.name)
    else:
        with explained():  # a damaged study leaves the senses found
            record, can_teach = own_senses.record_of(track), not access.read_only()
    teaching.outcome()

if can_teach:
    own_senses.offer_others(track)
is_own = started = bool(record.names or record.examples)
if started:
    with whose:
        is_own = switch("whose", "Which senses", {"own": "Own senses", "found": found}) == "own"
if is_own and (labels := labels_of(track, record)):
    request = replace(request, k=None, examples=labels)  # type: ignore[arg-type]
teaches = is_own and can_teach

left, right = results.beside()
# A new key makes a new panel, which is not scrolled past its first button as the old one may be.
panel = right.container(key=f"senses-panel-{teaches}", gap="xsmall")
if teaches:
    with panel:  # before the figure, which the next line must not wait for
        teaching.steps(request, track, record)
tables = models.answer(request).tables
with left:
    refiles = teaches and address.get("tab", "Teach") == "Teach" and request.labels
    on_click = senses.lines_at(request) if refiles else senses.passages_at(request)
    results.figure(request, on_click, notes_below=True)  # the notes of own senses describe the method at length
    questions(request)
if not teaches:
    with panel:
        if can_teach and not started:
            teaching.start(request, track, record)
        senses.beside(request)

st.subheader("Shares by period", anchor=False)
st.caption(
    "The columns lower and upper give a 95% interval, which "
    + ("allows for the errors that the check found." if "accuracy" in tables else "assumes no classification errors.")
)
results.table(tables["shares"], "shares", column_config={"per_million": "per million"})
