"""The trajectory map tells no story that the vectors do not."""

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist
from sklearn.manifold import trustworthiness

import dw2v_core as dw2v
from dw2v_core.analyses.trajectory.analysis import Trajectory
from dw2v_core.analyses.trajectory.reach import usual_reach
from dw2v_core.analyses.trajectory.similarity import similarities
from dw2v_core.drawing import projection
from dw2v_core.drawing.style import Screen
from dw2v_core.model.opened import open_model
from planted import TOPICS


def drawn_path(model, word, *also, **options):
    """Where the word's periods stand in the figure, in pixels."""
    marks = [
        (period, x, y)
        for trace in dw2v.plot.trajectory(model, word, *also, **options).figure.data
        if trace.customdata and trace.marker.opacity
        for (name, period), x, y in zip(trace.customdata, trace.x, trace.y, strict=True)
        if name == word
    ]
    return pd.DataFrame(marks).drop_duplicates(0).set_index(0)


def stress(model, word, *also, **options):
    path = drawn_path(model, word, *also, **options)
    true = pdist(model.vectors[list(map(model.periods.index, path.index)), model.words.index(word)], "cosine")
    drawn = pdist(path)
    return np.linalg.norm(drawn * (drawn @ true) / (drawn @ drawn) - true) / np.linalg.norm(true)


def texts(model, word, **options):
    return [text for trace in dw2v.plot.trajectory(model, word, **options).figure.data for text in trace.text or ()]


@pytest.mark.parametrize("size", ["page", "one-column"])
def test_drawn_distances_follow_cosine_distances(sotu, size):
    words = ["energy", "values", "health", "security", "union"]
    assert np.median([stress(sotu, word, size=size) for word in words]) < 0.15
    assert stress(sotu, "energy", "health", size=size) < 0.15


def test_a_steady_word_is_drawn_small_with_one_chapter_and_a_changed_one_with_two(model):
    reach, said = pdist(drawn_path(model, "apple")).max(), texts(model, "apple")
    for word in TOPICS["music"][:4]:
        assert pdist(drawn_path(model, word)).max() < reach / 10
        assert "2000–2007" in (steady := texts(model, word)) and "no unusual change" in steady[1]
    assert {"2000–2003", "2004–2007", "apple 2000", "apple 2007"} <= set(said)
    assert said[1].startswith("The use of “apple” changed")


def test_the_scale_bar_and_the_disc_are_on_the_scale_of_the_path(sotu):
    figure, path = dw2v.plot.trajectory(sotu, "energy").figure, drawn_path(sotu, "energy")
    true = pdist(sotu.vectors[list(map(sotu.periods.index, path.index)), sotu.words.index("energy")], "cosine")
    scale = pdist(path) @ true / (true @ true)
    said = {text.split()[0]: text.replace(";", "").split() for text in texts(sotu, "energy")}
    bar = next(trace for trace in figure.data if trace.mode == "lines" and trace.line.color == Screen.muted)
    disc = next(trace for trace in figure.data if trace.fill and len(trace.x) > 100 and None not in trace.x[:60])
    assert (bar.x[2] - bar.x[1]) / scale == pytest.approx(float(said["cosine"][-1]), rel=0.1)
    assert np.ptp(disc.x[:60]) / scale == pytest.approx(float(said["typical"][3]), rel=0.1)
    assert float(said["typical"][-1]) == pytest.approx(true.max(), abs=0.006)


def test_only_a_changed_word_reaches_far_beyond_frequency_matched_words(model):
    scope = Trajectory().scope(open_model(model.folder))
    for word, is_far in [("apple", True), (TOPICS["music"][0], False)]:
        (track,) = Trajectory(word=word).tracks(scope)
        assert (pdist(track.vectors, "cosine").max() > 5 * usual_reach(track, scope.periods, 3)) == is_far


def test_a_neighbours_curve_passes_through_its_similarities_in_the_table(model):
    request, table = Trajectory(word="apple"), dw2v.plot.trajectory(model, "apple").tables["neighbors"]
    scope, word = request.scope(open_model(model.folder)), table["neighbor"][0]
    curve = similarities(request.tracks(scope), model.words.index(word), scope.periods, 3).set_index("period")
    rows = table[table["neighbor"] == word]
    assert curve["similarity"][rows["period"]].tolist() == pytest.approx(rows["similarity"].tolist(), abs=1e-4)
    assert curve["similarity"].iloc[0] > curve["similarity"].iloc[-1] + 0.3


def test_labels_can_be_taken_off_and_put_on(model):
    leader, far = dw2v.plot.trajectory(model, "apple").tables["neighbors"]["neighbor"][0], TOPICS["music"][0]
    before, after = texts(model, "apple"), texts(model, "apple", hide=[leader], label=[far])
    assert leader in before and far not in before
    assert far in after and not {leader, f"{leader},"} & set(after)
    with pytest.raises(dw2v.Dw2vError, match="violn"):
        texts(model, "apple", label=["violn"])


def test_a_label_that_the_span_lacks_costs_only_itself(model):
    with pytest.warns(dw2v.Dw2vWarning, match="“internet” has too few occurrences"):
        assert texts(model, "apple", end=2002, label=["internet"]) == texts(model, "apple", end=2002)


def test_several_paths_stand_apart_within_the_screens_height(sotu):
    words = ["energy", "health", "security"]
    answer = Trajectory(word=words[0], also=words[1:]).run(open_model(sotu.folder))
    points = answer.tables["points"].query("kind == 'path'").groupby("word", sort=False)["x"]
    assert (points.max().to_numpy()[:-1] < points.min().to_numpy()[1:]).all()
    assert answer.draw(Screen(pixels=680)).layout.height <= 390


def test_the_caption_gives_the_turn_that_the_verdict_rests_on(model):
    vectors = model.vectors[:, model.words.index("apple")]
    counts = model.counts[:, [model.words.index("apple")]]
    sides = (counts * vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).reshape(2, 4, -1).sum(axis=1)
    said = f"“apple” before and after 2004: {1 - pdist(sides, 'cosine')[0]:.2f} "
    assert said in " ".join(texts(model, "apple")).replace("<br>", " ")


def test_a_filtered_path_spans_its_documents_and_its_ends_are_named_in_full(sotu):
    whig = dw2v.plot.trajectory(sotu, "government[party=Whig]").figure
    assert whig.layout.meta == "government[party=Whig], 1840s–1850s"
    assert {"government 1840s", "government 1850s"} <= set(texts(sotu, "government[party=Whig]"))

    with pytest.warns(dw2v.Dw2vWarning, match="is sparse"):
        both = dw2v.plot.trajectory(sotu, "war[party=Whig]", "freedom[party=Republican]", end=1990).figure
    assert both.layout.meta.endswith(", 1840s–1990s")
    assert "freedom (Republican) 1990s" in [text for trace in both.data for text in trace.text or ()]


@pytest.mark.parametrize("size", [2, 3, 4, 40])
def test_tsne_puts_a_neighbour_beside_the_pinned_point_that_it_is_linked_to(size):
    vectors, links = np.random.default_rng(0).normal(size=(size, 30)), np.zeros((size, size))
    pinned = np.array([[100.0, 50], [116, 50]])[: size - 1]
    free = np.arange(len(pinned), size)
    links[free, free % len(pinned)] = 1
    points = projection.tsne(vectors, links + links.T, pinned)
    assert np.isfinite(points).all() and points[: len(pinned)].tolist() == pinned.tolist()
    assert (np.linalg.norm(points[free, None] - pinned, axis=2).argmin(axis=1) == free % len(pinned)).all()


def test_tsne_keeps_neighbours_together_and_pinned_points_in_place():
    random = np.random.default_rng(0)
    vectors = np.repeat(random.normal(size=(8, 30)), 10, axis=0) + random.normal(0, 0.4, (80, 30))
    assert trustworthiness(vectors, projection.tsne(vectors, np.zeros((80, 80))), metric="cosine") > 0.95
    assert projection.tsne(vectors, np.zeros((80, 80)), np.eye(2))[:2].tolist() == [[1, 0], [0, 1]]
