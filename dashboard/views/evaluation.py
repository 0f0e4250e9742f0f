import streamlit as st

from dw2v_core.analyses.evaluation.analysis import Evaluation
from dw2v_core.model.library import reference
from state import address, choice, models
from widgets import access, draft, results
from widgets.controls import control, select, switch, toolbar
from widgets.messages import warn

TESTS = {
    "alignment": "Each test pair gives a query and its right equivalent. The mean reciprocal rank (MRR) is 1 if the "
    "right answer always comes first, ½ if it comes second, and 0 if it is never in the top ten. MP@5 is how often it "
    "is in the top five. Changed pairs are the hard ones, because their answer is not the query word.",
    "clustering": "Words are clustered by their vectors alone, and the clusters are compared with the section in "
    "which each word mostly occurs. Both scores of agreement (NMI and F) are 1 for a perfect match.",
    "robustness": "The model is trained again with most co-occurrences removed from every third period, and is then "
    "scored on the test pairs. A flat line means that sparse periods do little harm.",
}

model = models.current()
others = {name: reference(path) for name, path in choice.available().items() if path != model.folder}
offered = [test for test in TESTS if test != "robustness" or not access.read_only()]

with toolbar() as more:
    test = switch("test", "Test", {name: name.title() for name in offered}, label_visibility="visible")
    compared = [name for name in address.get_all("compare") if name in others][:7]
    address.bound(st.multiselect, "Other models", others, key="compare", shows=compared, max_selections=7, width=320)
    column = min_count = None
    if test == "clustering":
        columns = model.corpus.facts.source.columns if model.corpus else []
        column = select("column", "Sections from", columns, next(iter(columns), None), width=200)
    if test == "alignment":
        with more():
            min_count = control(Evaluation, "min_count", "Min. occurrences")
st.caption(TESTS[test])

gold, kind = None, "triplets" if test == "clustering" else "pairs"
if not access.read_only():
    shape = "with the header word,label,year" if test == "clustering" else "with lines such as bush-1990,clinton-1992"
    upload = draft.upload(f"Your own test set: a CSV file {shape}", kind)
    gold = upload.paths[0] if upload else None
if gold is None and draft.report_lost(kind, "an uploaded test set"):
    st.stop()

request = Evaluation(
    test=test,
    gold=gold,
    column=None if gold else column,
    compare=tuple(others[name] for name in compared),
    min_count=min_count,  # type: ignore[arg-type]
)
if test == "robustness":
    request.check(model)
if test == "clustering" and not (gold or column):
    st.info("This model has no metadata to take sections from. Give a test set.")
elif test != "robustness" or models.confirmed(request, "Train and score: three more runs for each model"):
    answer = models.answer(request)
    if answer.tables["scores"]["NMI" if test == "clustering" else "MRR"].isna().all():
        warn(answer.warnings)
        for note in answer.notes:
            st.caption(note)
    else:
        results.table(answer.tables["scores"], "scores")
        results.figure(request)
