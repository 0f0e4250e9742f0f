import dataclasses
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import dw2v_core as dw2v
from dw2v_core.compute.arrays import cosine
from dw2v_core.model.model import opened
from dw2v_core.training.retraining import inherited
from planted import TOPICS, planted_corpus

METHODS = [{"method": "anchored"}, {"method": "dw2v"}, {"preset": "paper"}]
SMALL = planted_corpus(documents_a_year=60)


def train(source=SMALL, **settings):
    """The model, and the steps that were worked on."""
    steps = set()
    settings = {"period": "1y", "dimensions": 8, "method": "anchored"} | settings
    return dw2v.train(source, progress=lambda step, done, total: steps.add(step), **settings), steps


@pytest.fixture(scope="module", params=METHODS, ids=["anchored", "dw2v", "paper"])
def each_method(request):
    return dw2v.train(planted_corpus(), "1y", dimensions=16, **request.param)


def test_a_planted_change_is_recovered(each_method):
    model = each_method
    assert set(model.most_similar("apple", 2000, topn=5)["word"]) <= set(TOPICS["fruit"])
    assert set(model.most_similar("apple", 2007, topn=5)["word"]) <= {*TOPICS["computer"], "internet"}
    government = {*TOPICS["government"], "president", "alden"}
    assert set(model.most_similar("bruno", 2007, in_period=2000, topn=14)["word"]) == government
    kept = pd.Series(cosine(model.vectors[0], model.vectors[-1]), model.words)
    assert kept.idxmin() == "apple"
    assert kept.drop(["apple", "alden", "bruno", "internet"]).min() > 0.9


def test_a_role_is_followed_back_in_time():
    model = dw2v.train(planted_corpus(), "1y", dimensions=16, method="anchored")
    assert "alden" in model.most_similar("bruno", 2007, in_period=2000, topn=3)["word"].tolist()


def test_a_missing_word_lies_between_its_neighbours_in_time_and_is_shorter(each_method):
    word = opened(each_method).word_id("lighthouse")
    assert each_method.counts[3, word] == 0
    before, missing, after = each_method.vectors[2:5, word]
    assert cosine(missing, before + after) > 0.99
    assert 0 < np.linalg.norm(missing) < min(np.linalg.norm(before), np.linalg.norm(after))


@pytest.mark.parametrize("method", ["anchored", "dw2v"])
def test_the_extremes_of_tau(method):
    free, _ = train(method=method, tau=0)
    assert not free.vectors[free.counts == 0].any()
    assert opened(free).norms[free.counts > 2].min() > 0
    rigid, _ = train(method=method, tau=1e9, gamma=1)
    assert np.abs(rigid.vectors - rigid.vectors[0]).max() < 1e-4 < opened(rigid).norms.min()


def test_the_papers_preset_leaves_the_vocabulary_alone():
    paper = dw2v.train(SMALL, "1y", preset="paper")
    assert vars(opened(paper).manifest.penalties) == {"ridge": 10, "tau": 50, "gamma": 50}
    assert (paper.vectors.shape[2], len(opened(paper).manifest.objective), paper.settings.pmi) == (50, 5, "paper")
    assert paper.words == train()[0].words


def test_more_dimensions_than_words():
    model, _ = train(dimensions=500)
    assert model.most_similar("pear", 2000, topn=1)["word"][0] in [*TOPICS["fruit"], "apple"]


def test_a_seed_repeats_its_vectors(empty_home):
    first = np.array(train(seed=7)[0].vectors)
    shutil.rmtree(empty_home)
    np.testing.assert_array_equal(train(seed=7)[0].vectors, first)
    assert not np.array_equal(train(seed=8)[0].vectors, first)


def test_only_steps_whose_input_changed_run_again(empty_home):
    first, steps = train()
    assert {"Reading", "Splitting into words", "Counting", "Pooling", "Solving"} <= steps
    again, steps = train(SMALL.copy())
    assert (again.folder, steps) == (first.folder, set())
    smoother, steps = train(tau=500)
    assert steps == {"Solving"}
    assert not np.allclose(smoother.vectors, first.vectors)
    assert train(dimensions=6)[1] & {"Counting", "Pooling"} == {"Pooling"}
    assert train(window=2)[1] & {"Choosing words", "Counting"} == {"Counting"}
    assert train(period="2y")[1] & {"Splitting into words", "Choosing words"} == {"Choosing words"}


def test_an_edited_file_is_read_again(tmp_path):
    path = tmp_path / "text.csv"
    SMALL.to_csv(path, index=False)
    assert "pear" in train(path)[0]
    path.write_text(path.read_text().replace("pear", "lime"))
    assert {"pear", "lime"} & set(train(path)[0].words) == {"lime"}


def test_a_damaged_cache_is_rebuilt(empty_home):
    expected = np.array(train()[0].vectors)
    for path in list(empty_home.rglob("*.npy")):
        path.write_bytes(b"")
    np.testing.assert_array_equal(train()[0].vectors, expected)


def test_several_files_give_the_model_of_one(tmp_path):
    for part in range(3):
        SMALL[part::3].to_csv(tmp_path / f"{part}.csv", index=False)
    split, whole = train(tmp_path)[0], train()[0]
    assert split.words == whole.words
    np.testing.assert_array_equal(split.counts, whole.counts)
    np.testing.assert_allclose(split.vectors, whole.vectors, atol=1e-5)


@pytest.mark.parametrize("change", [{"method": "dw2v", "tau": 3}, {"period": "2y"}, {"language": "none"}])
def test_a_saved_model_is_enough_to_train_again(change, empty_home, tmp_path):
    train()[0].save(tmp_path / "saved")
    direct, _ = train(**change)
    expected = direct.periods, direct.words, direct.vectors.tolist()
    shutil.rmtree(empty_home)
    model, steps = train(tmp_path / "saved", **change)
    assert (model.periods, model.words, model.vectors.tolist()) == expected
    assert "Reading" not in steps
    shutil.rmtree(tmp_path / "saved")
    assert opened(model).corpus.documents(np.array([0]))[0]["text"] == SMALL["text"][0]


def test_training_again_keeps_the_periods_and_refuses_wider_filters():
    folder = train(period="2y", end="2007")[0].folder
    assert dw2v.train(folder, tau=1).periods == ["2000–2001", "2002–2003", "2004–2005", "2006–2007"]
    with pytest.raises(dw2v.Dw2vError, match="original files"):
        dw2v.train(folder, end="2008")


def test_a_users_tokenizer_is_never_answered_from_the_cache():
    assert "pea" in train(tokenizer=lambda text: [word[:3] for word in text.split()])[0]
    model, _ = train(tokenizer=lambda text: [word[:2] for word in text.split()])
    assert {"pe", "pea"} & set(model.words) == {"pe"}
    with pytest.raises(dw2v.Dw2vError, match="your own tokenizer"):
        train(model.folder, period="2y")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"windw": 3}, "no setting called windw"),
        ({"window": 0}, "`window` must be a whole number from 1"),
        ({"dimensions": 2.5}, "`dimensions` must be a whole number"),
        ({"tau": float("nan")}, "`tau` must be a number"),
        ({"method": "magic"}, "`method` must be one of"),
        ({"tau": 1, "smoothing": 1}, "Give one of them"),
        ({"min_count": 10**6}, "lower `min_count`"),
        ({"source": SMALL[::40]}, "too little text"),
    ],
)
def test_what_cannot_be_trained_is_explained(settings, message):
    with pytest.raises(dw2v.Dw2vError, match=message):
        train(**settings)


def test_resolving_settings_twice_changes_nothing():
    for given in [*METHODS, {"preset": "paper", "smoothing": 1}]:
        once = dw2v.Settings(**given).resolved()
        assert dw2v.Settings(**dataclasses.asdict(once)).resolved() == once


def test_training_again_obeys_what_is_given_and_inherits_the_rest(run, tmp_path):
    first = dw2v.train(SMALL, "2y", language="none", max_words=40, window=2, dimensions=6, smoothing=7, seed=3)
    again = dw2v.train(first, min_count=3)
    assert again.settings == dataclasses.replace(first.settings, min_count=3)
    run(
        "train",
        first.folder,
        "--language=en",
        "--max-words=50000",
        "--window=5",
        "--period=auto",
        "--out",
        tmp_path / "a",
    )
    reset = dw2v.load(tmp_path / "a")
    assert reset.settings == dw2v.Settings(language="en", dimensions=6, smoothing=7, seed=3).resolved()
    assert ("the" in first, "the" in reset, len(reset.periods)) == (True, False, 8)


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ({}, {"method": "anchored"}, {"method": "anchored"}),
        ({"smoothing": 9}, {"method": "anchored"}, {"method": "anchored", "smoothing": 9}),
        ({"smoothing": 9}, {"tau": 2}, {"tau": 2}),
        ({"dimensions": 6, "smoothing": 9, "window": 2}, {"preset": "paper"}, {"preset": "paper", "window": 2}),
        ({"preset": "paper"}, {"smoothing": 1}, {"preset": "paper", "smoothing": 1}),
        ({"stop_words": ["pear"]}, {"language": "fr"}, {"language": "fr"}),
        ({"phrases": True}, {"phrases": False}, {}),
    ],
)
def test_inherited_settings_give_way_to_those_that_decide_the_same_thing(first, second, expected):
    assert inherited(dw2v.Settings(**first).resolved(), second) == dw2v.Settings(**expected).resolved()


@pytest.mark.parametrize("second", [{"encoding": "utf-8"}, {"period": "5y"}])
def test_what_training_again_cannot_change_is_refused(second):
    with pytest.raises(dw2v.Dw2vError, match="original files"):
        inherited(dw2v.Settings(encoding="cp1252", period_column="wave").resolved(), second)


TAGGED = SMALL.assign(
    tags=[[["a"], ["a", "b"], ["c", "b"]][row % 3] for row in range(len(SMALL))],
    side=[["x", "y; z"][row % 2] for row in range(len(SMALL))],
    wave=[f"wave {row % 5}" for row in range(len(SMALL))],
)


@pytest.mark.parametrize(
    ("first", "second", "whole"),
    [
        ({}, {"where": ["Tags=B"], "start": "2002", "end": "2005"}, {}),
        ({"where": ["tags=a"], "end": "2006"}, {"where": ["side=y; z"]}, {"where": ["tags=a", "side=y; z"]}),
        ({"where": ["tags=a", "tags=c"]}, {"where": ["tags=c"]}, {}),
        ({"period_column": "wave", "period": None}, {"where": ["wave=wave 1", "wave=wave 3"], "start": "2003"}, {}),
    ],
)
def test_filtering_a_model_equals_filtering_its_files(first, second, whole, tmp_path):
    TAGGED.to_json(file := tmp_path / "texts.jsonl", orient="records", lines=True, date_format="iso")
    earlier, direct = train(file, **first)[0], train(file, **first | second | whole)[0]
    again = dw2v.train(earlier, **second)
    assert (again.periods, again.words, again.settings) == (direct.periods, direct.words, direct.settings)
    assert again.counts.sum() < earlier.counts.sum()
    np.testing.assert_array_equal(again.vectors, direct.vectors)
    assert any(second["where"][0] in note for note in opened(again).corpus.facts.notes)


def test_a_format_1_model_can_be_filtered():
    old = dw2v.load(Path(__file__).parents[1] / "data" / "model-format-1")
    rows = pd.read_parquet(old.folder / "documents").rename(columns={"meta.section": "section"})
    rows = rows[["text", "section"]].assign(date=rows["date"] // 10000)
    filters = {"where": [f"section={rows['section'][0]}"], "start": "2001"}
    again, direct = dw2v.train(old, **filters), dw2v.train(rows, **old.settings.given() | filters)
    assert again.words == direct.words
    np.testing.assert_array_equal(again.vectors, direct.vectors)


@pytest.mark.parametrize(
    ("filters", "message"),
    [
        ({"where": ["side=y; z"]}, "holds only part"),
        ({"start": "2000"}, "holds only part"),
        ({"where": ["colour=red"]}, "No column 'colour'"),
        ({"where": ["date=2003"]}, "as it was written"),
        ({"where": ["wave=none"]}, "removed all"),
    ],
)
def test_a_filter_that_a_model_cannot_answer_is_refused(filters, message):
    with pytest.raises(dw2v.Dw2vError, match=message):
        dw2v.train(train(TAGGED, where=["side=x"], start="2001")[0], **filters)


def test_a_model_is_trained_again_by_its_name_unless_a_file_has_it(empty_home, tmp_path, monkeypatch):
    train()[0].save(empty_home / "models" / "mine.csv")
    monkeypatch.chdir(tmp_path)
    assert dw2v.train("mine.csv", start="2006").periods == ["2006", "2007"]
    SMALL.assign(date=[1990, 1991] * (len(SMALL) // 2)).to_csv("mine.csv", index=False)
    assert train("mine.csv")[0].periods == ["1990", "1991"]
