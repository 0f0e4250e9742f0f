import numpy as np
import pytest

import dw2v_core as dw2v
from planted import TOPICS, TURN

POLES = (TOPICS["fruit"][:4], TOPICS["computer"][:4])


def test_a_planted_move_crosses_the_axis(model):
    table = dw2v.axis(model, "apple", poles=POLES)
    late = table["period"].astype(int) >= TURN
    assert (table["upper"][~late] < 0).all() and (table["lower"][late] > 0).all()
    assert (table["lower"] < table["position"]).all() and set(table["verdict"]) == {"passes"}
    units = model.vectors[0] / np.linalg.norm(model.vectors[0], axis=1, keepdims=True)
    first, second = (units[[model.words.index(word) for word in pole]].mean(axis=0) for pole in POLES)
    expected = units[model.words.index("apple")] @ (second - first) / np.linalg.norm(second - first)
    assert table["position"][0] == pytest.approx(expected, abs=1e-4)


def test_queries_are_poles_and_the_ends_follow_the_period(model):
    poles = ("pear|plum, cherr*", "laptop|chip, software")
    for period, topic, pole in (("2001", "fruit", "first"), ("2007", "computer", "second")):
        ends = dw2v.plot.axis(model, "apple", poles=poles, period=period).tables["ends"]
        expected = {"apple", *TOPICS[topic]} - {"pear", "plum", "cherry", "laptop", "chip", "software"}
        expected |= {"internet"} if topic == "computer" else set()
        assert set(ends["word"][ends["pole"] == pole][: len(expected)]) == expected


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"poles": ("pear, plum, laptop", "chip, disk, cherry")}, "fails.*2 of its 3 pole words on the wrong side"),
        ({"poles": POLES, "known": ("modem, disk", "cider, tart")}, "fails.*2 of its 2 known words on the wrong side"),
        ({"poles": ("pear", "laptop")}, "unchecked"),
    ],
)
def test_a_doubtful_axis_says_so_in_its_exports(model, options, message):
    with pytest.warns(dw2v.Dw2vWarning, match=message):
        picture = dw2v.plot.axis(model, "apple", **options)
    assert all(message[:5].encode() in picture.file(kind) for kind in ("csv", "svg"))


@pytest.mark.filterwarnings("ignore:This axis fails")
def test_a_word_is_left_out_with_its_opposite(model):
    poles = dw2v.plot.axis(model, "apple", poles=("pear, plum, ship", "chip, disk, sail"), min_count=1).tables["poles"]
    rest = dw2v.plot.axis(model, "ship", poles=("pear, plum", "chip, disk"), min_count=1).tables
    expected = (rest["positions"]["position"] - rest["ordinary"]["median"]).mean()
    assert poles.set_index("word")["from_median"]["ship"] == pytest.approx(expected, abs=1e-5)


def test_the_command_needs_two_different_poles(model, run):
    assert "passes" in run("axis", model.folder, "apple", "--poles=pear,plum", "--poles=chip,disk")
    assert "two lists" in run("axis", model.folder, "apple", "--poles=pear", fails=True)
    assert "both sides" in run("axis", model.folder, "apple", "--poles=pear", "--poles=Pear", fails=True)


def test_compare_draws_only_the_chosen_panel(model):
    whole = dw2v.compare(model, "apple", "pear")
    for panel, measure in zip(("similarity", "displacement", "steps"), whole["measure"].unique(), strict=True):
        assert set(dw2v.compare(model, "apple", "pear", panel=panel)["measure"]) == {measure}
    with pytest.raises(dw2v.Dw2vError, match="second word"):
        dw2v.compare(model, "apple", panel="similarity")


def test_the_page_says_when_an_axis_fails(visit):
    tab = visit("compare?word=apple&view=Axis&first_pole=pear,plum&second_pole=chip,disk")
    assert "This axis passes" in tab.text
    assert "This axis fails" in tab.enter("text_input", "second_pole", "chip, cherry").text
    assert b"fails" in tab.save("axis-csv")


@pytest.mark.filterwarnings("ignore:This axis")
def test_poles_are_resampled_once_for_each_axis_and_span(model):
    def ask(model, word, **options):
        steps = []
        table = dw2v.axis(model, word, **options, progress=lambda step, done, total: steps.append((step, done)))
        return table, steps.count(("Shuffling dates", 0))

    kept = dw2v.load(model.folder)
    assert [ask(kept, word, poles=POLES)[1] for word in ("apple", "cider")] == [9, 1]
    for other in ({"poles": POLES[::-1]}, {"poles": POLES, "start": 2002}, {"poles": POLES, "without": "section=sea"}):
        table, shuffled = ask(kept, "apple", **other)
        assert shuffled == 9 and table.equals(ask(dw2v.load(model.folder), "apple", **other)[0])
