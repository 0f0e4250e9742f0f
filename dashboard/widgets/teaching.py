"""The steps to senses of one's own: Start, Teach, Check and Use. The labels are in the study, not in the address."""

import tempfile
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from html import escape
from pathlib import Path
from typing import Any
from uuid import uuid4

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dw2v_core.analyses.passages import Passages
from dw2v_core.analyses.senses.analysis import Senses
from dw2v_core.config.installation import ASSETS
from dw2v_core.encoders.names import name_of
from dw2v_core.errors import Dw2vError, collected_warnings
from dw2v_core.following.follow import follow
from dw2v_core.study import file
from dw2v_core.study.senses import Record
from dw2v_core.uses.concordance import lines, quotations
from dw2v_core.uses.scope import Scope
from dw2v_core.uses.track import Track
from dw2v_core.word_senses.checking import ADVISED, FEWEST
from dw2v_core.word_senses.classification import labelled_uses
from dw2v_core.word_senses.labels import OTHER, read_labels
from dw2v_core.word_senses.teaching import Labelled, Taught, seeds_found, seeds_near
from state import address, models
from widgets import agreement, controls, exports, navigation, own_senses, passages, senses
from widgets.messages import plain, warn, working
from widgets.own_senses import saving

_A_PAGE = 5
_REACH = 170  # characters a side
_NEXT, _LABELLED, _ALL = "Next to label", "Those I labelled", "All lines"
_KEYS = (ASSETS / "label-keys.js").read_text(encoding="utf-8")


def start(request: Senses, track: Track, record: Record) -> None:
    """From the senses found, or from nothing."""
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        menu = st.popover("Make my own senses", type="primary", key="start-senses")
        if record.undo:
            _undo(track, record)
    with menu, st.container(width=420):
        scope = request.scope(models.current())
        if (
            request.sense_set(scope).division.count == 1
            and (halved := replace(request, k=2)).sense_set(scope).division.count == 2
        ):
            request = halved
            st.caption(
                "The occurrences form one cluster. This is their best division in two, which may reflect only topics."
            )
        about, division = models.answer(request).tables["senses"], request.sense_set(scope).division
        st.caption(
            "Name the senses that were found. Two senses with the same name are merged. Each sense is learned again "
            "from its most typical lines, so its count can change."
        )
        with st.form("start-found", border=False):
            found = dict(zip(about["sense"], about["label"], strict=True))
            keys = {number: f"name-{number}-{division.stamp}" for number in found}
            for number, label in found.items():
                st.text_input(plain(f"{number}. {label}"), key=keys[number], placeholder="your name", max_chars=60)

            def adopt(record: Record) -> None:
                for number, label in found.items():
                    name = st.session_state[keys[number]].strip() or label
                    seeds, before = track.ids[seeds_found(division, number)], len(record.names)
                    _seed(record, seeds, name)
                    if len(record.names) == before:
                        own_senses.mark_part(record, list(seeds))

            st.form_submit_button("Start from these", on_click=saving, args=(track, adopt), key="adopt")
        st.caption("Or start from nothing: add a sense, or load a spreadsheet.")
        _new_sense(track)
        _load(track)


def _seed(record: Record, ids: np.ndarray, name: str) -> None:
    """A guess never replaces a label."""
    own_senses.label(record, {use: name for use in ids if use not in record.examples and use not in record.checks})


def _new_sense(track: Track) -> None:
    model, whole = models.current(), track.whole

    def add(record: Record) -> None:
        name = own_senses.add(record, st.session_state["new-sense"])
        if query := st.session_state["new-seed"].strip():
            if not len(rows := seeds_near(whole.uses, follow(Scope(model), query).uses)):
                raise Dw2vError(f"“{query}” never occurs near “{whole.name}”. Try another query, or none.")
            _seed(record, whole.ids[rows], name)

    with st.form("add-sense", clear_on_submit=True, border=False), controls.row(gap="xsmall"):
        st.text_input("New sense", key="new-sense", placeholder="name", max_chars=60)
        st.text_input("Seed it with", key="new-seed", placeholder="a query, or none", max_chars=200)
        st.form_submit_button("Add", on_click=saving, args=(track, add), key="add")


def _undo(track: Track, record: Record) -> None:
    undo = partial(own_senses.undo, track)
    st.button("Undo", "undo", on_click=undo, disabled=not record.undo, size="small", shortcut="U")


def steps(request: Senses, track: Track, record: Record) -> None:
    """The lines to label are drawn before the classifier runs, so that the reader need not wait for it."""
    labels, encoder = request.labels, name_of(track.model, request.encoder)
    labelled = labelled_uses(track, labels, encoder) if labels else None
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        signing = f" · coder {plain(coder)}" if (coder := own_senses.current_coder(record)) else ""
        st.caption(f"{len(record.examples) + len(record.checks):,} saved{signing}", width="stretch")
        with st.popover("Add a sense", key="add-a-sense"), st.container(width=420):
            _new_sense(track)
        _undo(track, record)
    with controls.tabs("Teach", "Check", "Coders", "Use", "Edit") as tab:
        if tab == "Teach":
            _teach(request, track, record, labelled)
        elif tab == "Coders":
            agreement.step(track, record)
        elif tab == "Edit":
            _edit(request, track, record)
        elif labelled is None:
            st.info("Label a few lines under Teach first.")
        elif tab == "Check":
            _check(request, track, record, labelled)
        else:
            senses.beside(request)


def _taught(request: Senses) -> Taught:
    with working() as progress:
        taught = request.taught(request.scope(models.current()), progress)
    assert taught is not None
    return taught


def _teach(request: Senses, track: Track, record: Record, labelled: Labelled | None) -> None:
    names = list(labelled.labels.names) if labelled else []
    lists = {each: each for each in ([_NEXT, _LABELLED, _ALL] if labelled else [_ALL])}
    lists |= {f"in {name}": f"In “{name}”" for name in names}
    with controls.row(gap="xsmall"):
        which = controls.select("lines", "Lines", list(lists), next(iter(lists)), format_func=lists.__getitem__)
        controls.control(Passages, "near", "Near", placeholder="any word", width=100, help=None)
    period = address.get("period") or None
    if period:
        st.button(plain(f"Only {period}: show all periods"), "all-periods", on_click=address.write,
                  kwargs={"period": None}, type="tertiary")  # fmt: skip
    scope = passages.within(request, near=address.get("near") or None, period=period)
    shown = np.isin(track.uses.starts, scope.matching(scope.scope(models.current())).starts)
    shown &= ~np.isin(track.ids, own_senses.left_to_code(record))
    if period:
        shown &= track.uses.periods == models.current().period_index(period)
    rows = np.arange(len(shown))
    if labelled and which == _NEXT:
        rows = labelled.offered(len(rows))
    elif labelled and which == _LABELLED:
        shown &= labelled.examples > 0
    elif which != _ALL:
        shown &= _taught(request).division.labels == names.index(which.removeprefix("in ")) + 1
    if not len(rows := rows[shown[rows]]):
        st.info("No line is left here. Choose other lines, or clear “Near”.")
        return
    place = st.container()  # above the pager
    page = slice(_A_PAGE) if which == _NEXT else controls.pages(len(rows), _A_PAGE)
    with place:
        unlabelled = _lines(track, record, rows[page])
    if labelled:
        numbers = _taught(request).division.labels
        for row, remark in unlabelled.items():
            if numbers[row] > 0:
                remark(f"Classified as {names[numbers[row] - 1]}")


def _passage(place: DeltaGenerator, line: dict[Any, str], source: str, remark: str) -> DeltaGenerator:
    return place.html(
        f'<p class="passage" dir="auto" style="margin: 0">{escape(line["left"])}<mark>{escape(line["match"])}'
        f'</mark>{escape(line["right"])}<small title="{escape(source)}">{escape(line["date"])}'
        f"{' · ' * bool(remark)}<b>{escape(remark)}</b></small></p>"
    )


def _lines(track: Track, record: Record, rows: np.ndarray, blind: bool = False) -> dict[int, Callable[[str], object]]:
    """A button for each sense under each line. The keys 1, 2… press those of the first.

    Returns, for each row with no label, a function that adds a remark to its line.
    """
    table, unlabelled = lines(track.uses[rows], wide=_REACH), dict[int, Callable[[str], object]]()
    for place, (row, line, source) in enumerate(
        zip(rows, table.to_dict("records"), quotations(table)["source"], strict=True)
    ):
        use = track.ids[row]
        given = (record.examples | record.checks).get(use)
        passage = _passage(st.container(), line, source, f"Labelled {given}" if given and not blind else "")
        if not given:
            unlabelled[row] = partial(_passage, passage, line, source)
        with st.container(horizontal=True, gap="xxsmall", key=f"line-{place}"):
            for key, name in enumerate([*record.names, OTHER], 1):
                st.button(
                    plain(name),
                    # A late click must find no other line, nor this one with a label that the reader has not seen.
                    f"{'check' if blind else 'label'}-{use}-{name}" + (f"-was-{given}" if given else ""),
                    on_click=saving,
                    args=(track, own_senses.label_line, use, given, name, blind),
                    type="primary" if name == given else "secondary",
                    size="small",
                    shortcut=None if place else str(key),
                )
    navigation.run_in_browser(f"{_KEYS} // {uuid4()}")  # in every run
    return unlabelled


def _check(request: Senses, track: Track, record: Record, labelled: Labelled) -> None:
    done = int(np.count_nonzero(labelled.checks))
    st.progress(
        min(done / ADVISED, 1), f"{done} of {ADVISED} random lines. Results appear once you have labelled {FEWEST}."
    )
    if len(rows := labelled.to_check(1)):
        _lines(track, record, rows, blind=True)
    else:
        st.info("Every line has a label.")
    if _taught(request).check:
        confusions = models.answer(request).tables["confusions"]
        st.dataframe(confusions, hide_index=True, column_config={"sense": "you said", "classified_as": "it said"})


def _edit(request: Senses, track: Track, record: Record) -> None:
    st.caption(f"To merge two senses, give them the same name. To drop a sense, name it “{OTHER}”.")
    for name in record.names:
        key = f"rename-{name}-{hash(repr(record.undo[-1:]))}"

        def rename(record: Record, old: str = name, key: str = key) -> None:
            own_senses.rename(record, old, st.session_state[key])

        st.text_input("Name", name, 60, key, on_change=partial(saving, track, rename), label_visibility="collapsed")
    if request.labels:
        tables = models.answer(request).tables
        for table, label in {"next": "Lines to teach", "check": "Lines to check", "examples": "My labels"}.items():
            exports.table_menu(partial(tables.__getitem__, table), table, label=label)
    _load(track)
    st.button("Start over", "start-over", on_click=saving, args=(track, own_senses.clear), size="small")
    st.caption(plain(f"Labels are kept in {file.default_path()}."))


def _load(track: Track) -> None:
    def load(record: Record) -> None:
        if (upload := st.session_state["labels-file"]) is None:
            return
        with tempfile.TemporaryDirectory() as folder, collected_warnings() as notes:
            path = Path(folder, "labels").with_suffix(Path(upload.name).suffix)
            path.write_bytes(upload.getvalue())
            loaded = read_labels(path)
        ids = set(track.whole.ids)
        own_senses.load(record, loaded, ids)
        table = loaded.table()
        st.session_state["loaded"] = len(table), table[~table["use_id"].isin(ids)], notes

    st.file_uploader(
        "Load a spreadsheet with the columns use\\_id and sense",
        ["csv", "tsv", "xlsx", "xls", "ods"],
        key="labels-file",
        on_change=saving,
        args=(track, load),
    )


def outcome() -> None:
    """What became of a spreadsheet that was just loaded."""
    if loaded := st.session_state.pop("loaded", None):
        count, strays, notes = loaded
        st.success(f"Loaded {count - len(strays):,} of {count:,} labels.")
        warn(notes)
        if len(strays):
            st.warning("These rows match no occurrence of this word in this model, and were not loaded.")
            st.dataframe(strays, hide_index=True)
