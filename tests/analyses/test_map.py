"""The trajectory map tells no story that the vectors do not."""

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist
from sklearn.manifold import trustworthiness

import dw2v_core as dw2v
from dw2v_core.drawing import projection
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


def texts(model, word):
    return [text for trace in dw2v.plot.trajectory(model, word).figure.data for text in trace.text or ()]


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


def test_the_caption_gives_the_turn_that_the_verdict_rests_on(model):
    vectors = model.vectors[:, model.words.index("apple")]
    counts = model.counts[:, [model.words.index("apple")]]
    sides = (counts * vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).reshape(2, 4, -1).sum(axis=1)
    said = f"“apple” before 2004 and since: {1 - pdist(sides, 'cosine')[0]:.2f} "
    assert said in " ".join(texts(model, "apple")).replace("<br>", " ")


def test_a_filtered_path_spans_its_documents_and_its_ends_are_named_in_full(sotu):
    whig = dw2v.plot.trajectory(sotu, "government[party=Whig]").figure
    assert whig.layout.meta == "government[party=Whig], 1840s–1850s"
    assert {"government 1840s", "government 1850s"} <= set(texts(sotu, "government[party=Whig]"))

    with pytest.warns(dw2v.Dw2vWarning, match="is thin"):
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
