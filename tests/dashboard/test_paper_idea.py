"""The idea on one word, on the page The paper."""

from dw2v_core.analyses import smoothing
from dw2v_core.config.installation import READ_ONLY_VARIABLE
from dw2v_core.model.model import opened


def test_only_the_owner_trains_and_only_on_request(visit, model, monkeypatch):
    tab = visit("paper?idea_word=apple")
    assert not smoothing.is_trained(opened(model), 1)
    assert tab.press("idea-train").text.count("mean step 0.") >= 3
    tab.enter("select_slider", "idea_tau", "static")
    assert tab.table("idea-paths")["mean_step"].round(4).gt(0).tolist() == [True, False, False]

    monkeypatch.setenv(READ_ONLY_VARIABLE, "1")
    assert "first to last 0." in visit("paper?idea_word=apple").text
    assert "starts no training" in visit("paper?idea_word=apple&idea_tau=10").text
    assert not smoothing.is_trained(opened(model), 10)
