"""One query under three methods of training."""

import numpy as np
import pytest

from dw2v_core.analyses import smoothing
from dw2v_core.analyses.neighbors import neighbors
from dw2v_core.analyses.trajectory.path import side_by_side, trace
from dw2v_core.model.model import opened
from dw2v_core.uses.track import Track


def steps(model, factor, word):
    return smoothing.compare_paths(smoothing.train_methods(opened(model), factor), word).data.set_index("method")


def test_a_steady_word_jumps_about_unless_it_is_smoothed(model):
    usual, unsmoothed = (steps(model, factor, "violin")["mean_step"] for factor in (1, 0))
    for method in ("Joint model", "Our default"):
        assert 2 * usual[method] < min(usual["Procrustes"], unsmoothed[method])
    assert usual["Procrustes"] == unsmoothed["Procrustes"]


def test_too_much_smoothing_erases_a_real_change(model):
    usual, heavy, static = (steps(model, factor, "apple")["first_to_last"][1:] for factor in (1, 100, smoothing.STATIC))
    assert (usual > 0.3).all()
    assert (heavy < usual).all()
    assert static.tolist() == pytest.approx([0, 0], abs=1e-5)


def test_a_static_model_answers_with_the_word_itself(model):
    trained = smoothing.train_methods(opened(model), smoothing.STATIC)
    found = smoothing.compare_equivalents(trained, "apple").tables["changes"].set_index("method")
    assert found.loc["Joint model"].tolist() == [0, len(model.periods)]
    assert found.loc["Procrustes", "changes"] > 0


def test_paths_side_by_side_keep_their_scale_and_do_not_overlap(model):
    journeys = {}
    for label, each in smoothing.train_methods(opened(model), 1).items():
        track, periods = Track.of_word(each, each.word_id("apple")), each.period_range()
        journeys[label] = trace([track], periods, neighbors(track, periods, 5, 3), "tsne", 3, groups=[label])
    points = side_by_side(journeys, {}).points
    for label, alone in journeys.items():
        before, after = (each[each["kind"] == "path"] for each in (alone.points, points[points["of"] == label]))
        assert np.hypot(*np.diff(after[["x", "y"]], axis=0).T) == pytest.approx(
            np.hypot(*np.diff(before[["x", "y"]], axis=0).T)
        )
    assert points.groupby("of", sort=False)["x"].agg(["min", "max"]).stack().is_monotonic_increasing


def test_another_tau_only_solves_and_only_once(model, empty_home):
    smoothing.train_methods(opened(model), 1)
    assert not smoothing.is_trained(opened(model), 10)
    done = set()
    smoothing.train_methods(opened(model), 10, lambda step, *_: done.add(step))
    assert done == {"Solving"}
    assert smoothing.is_trained(opened(model), 10)
