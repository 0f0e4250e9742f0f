from dw2v_core.config.installation import READ_ONLY_VARIABLE


def test_the_headlines_show_recorded_scores_beside_the_published_ones(visit):
    tab = visit("paper?model=headlines")
    assert "recorded, not computed now" in tab.text and "not comparable in value" in tab.text
    assert sum("Method" in each.value for each in tab.app.dataframe) == 10


def test_one_press_scores_a_corpus_and_a_visitor_has_no_such_button(visit, monkeypatch):
    monkeypatch.setenv(READ_ONLY_VARIABLE, "1")
    assert "train-baselines" not in [each.key for each in visit("paper").app.button]
    monkeypatch.delenv(READ_ONLY_VARIABLE)
    tab = visit("paper").press("train-baselines")
    nmi = next(each.value for each in tab.app.dataframe if "10 clusters" in each.value)
    assert nmi["Method"].tolist() == ["SW2V", "TW2V", "AW2V", "DW2V", "Our default"] and nmi["10 clusters"][4] > 0.85
    assert "No pair of this test set lies within" in tab.text
