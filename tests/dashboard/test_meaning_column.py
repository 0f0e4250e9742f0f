import pytest

from dw2v_core.errors import Dw2vError
from state import models
from widgets import meaning


def test_meaning_is_shown_row_by_row_and_a_stopped_run_goes_on(visit, monkeypatch):
    answers, measured = {"apple": 0.75}, []

    def measure(track, *others):
        if track.name not in answers:
            raise Dw2vError("Stopped here.")
        measured.append(track.name)
        return answers[track.name]

    monkeypatch.setattr(meaning, "is_offered", lambda: True)
    monkeypatch.setattr(meaning, "measure", measure)
    models.close_all()
    tab = visit("changes?also=apple&also=violin&meaning=true")
    (so_far,) = (each.value for each in tab.app.dataframe)
    assert so_far["word"].tolist() == ["apple", "violin"] and so_far["verdict"][0] == "changed"
    assert so_far["meaning"].tolist() == pytest.approx([0.75, float("nan")], nan_ok=True)

    answers["violin"] = 0.25
    (whole,) = (each.value for each in tab.run().app.dataframe)
    assert (whole["meaning"].tolist(), measured) == ([0.75, 0.25], ["apple", "violin"])
    assert list(whole) == list(so_far)
