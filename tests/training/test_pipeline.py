"""What a run says."""

import warnings

import pandas as pd
import pytest
from small_words import table

import dw2v_core as dw2v
from dw2v_core.errors import Dw2vWarning


def test_python_gets_every_note_also_from_the_cache(caplog):
    rows = table().astype({"date": str})
    rows.loc[:19, "date"] = "n.d."
    for _ in range(2):
        caplog.clear()
        with pytest.warns(Dw2vWarning, match="Skipped 20 rows with an unusable date, such as 'n.d.'") as caught:
            model = dw2v.train(rows, dimensions=4)
        assert [each.filename for each in caught] == [__file__]
        assert [str(caught[0].message), *caplog.messages] == model.notes
        assert "Periods of 1y were chosen" in caplog.text


def test_repeats_are_counted_in_a_note_that_is_no_warning():
    with warnings.catch_warnings(action="error", category=Dw2vWarning):
        plain, repeated = (dw2v.train(pd.concat([table(), table()[:extra]]), dimensions=4) for extra in (0, 7))
    assert "repeat" not in " ".join(plain.notes)
    assert repeated.notes[-1].startswith("7 documents repeat another exactly")
