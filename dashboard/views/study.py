import streamlit as st

from dw2v_core.study import entries, file
from widgets import access, exports, study

path, editable = file.default_path(), not access.read_only()
study.save_boxes()
listed = access.study().entries(with_removed=True)
shown = [each for each in listed if not each.removed]


def _open() -> None:
    if uploaded := st.session_state["study-file"]:
        access.saving(study.merge, uploaded.getvalue())


with st.container(horizontal=True, vertical_alignment="center"):
    if editable:
        st.button("Add a note", on_click=access.saving, args=(study.add_note,))
        with st.popover("Open a study file"):
            label = "Its entries are added after yours, and its senses are kept beside yours."
            st.file_uploader(label, "json", key="study-file", on_change=_open)
    if shown:
        study.report_downloads(shown)
        if editable:
            exports.downloads(
                "Save study", {"json": "application/json"}, lambda _: entries.to_share(path), "study.dw2v"
            )

if not listed:
    advice = " “Add to study” is in the Export menu of a figure or table, and under passages." if editable else ""
    st.info(f"Nothing is here yet.{advice}")
study.offer_comparison(shown)
if listed:
    study.show(listed, editable)
if removed := [each.id for each in listed if each.removed]:
    with st.popover(f"Empty removed entries ({len(removed)})"):
        st.text("They and their notes cannot be restored afterwards.")
        st.button("Delete for good", on_click=access.saving, args=(entries.delete_removed, removed))
