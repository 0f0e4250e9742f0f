import io

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import dw2v_core as dw2v
from dw2v_core import work
from dw2v_core.analyses import laws
from dw2v_core.analyses.changes import Changes, permutation
from dw2v_core.analyses.changes.turnover import turnover
from dw2v_core.analyses.compare import Compare
from dw2v_core.analyses.gallery import examples
from dw2v_core.analyses.laws import Laws
from dw2v_core.arrays import cosine
from dw2v_core.corpus.shuffling import shuffled
from dw2v_core.drawing.style import Style
from dw2v_core.model.model import opened
from dw2v_core.training.fitting import fit
from planted import TOPICS, planted_corpus
from planting import plant

SMALL = {"period": "1y", "dimensions": 16}


@pytest.fixture(scope="module")
def null(sotu, tmp_path_factory):
    return shuffled(opened(sotu).corpus, tmp_path_factory.mktemp("null") / "corpus", seed=3)


def changes_of(corpus, settings):
    with work.threads() as workers:
        return dw2v.changes(dw2v.Model(fit(corpus, settings, workers, workers))).set_index("word")


def test_the_planted_change_leads_with_its_year(run, model):
    table = pd.read_csv(io.StringIO(run("changes", model.folder, "--format", "csv")))
    assert table.loc[0, ["word", "period", "flagged"]].tolist() == ["apple", 2004, True]
    assert table.loc[0, ["count_before", "count_after"]].sum() == model.counts[:, opened(model).word_id("apple")].sum()
    assert len(table) == len(model) and table["flagged"].sum() <= 4
    assert examples(opened(model))[0] == "apple"
    top = Changes().answer(opened(model)).tables["top"].iloc[0]
    assert top["before"].split(", ")[0] in TOPICS["fruit"] and top["curve"][0] < 0.1 < 0.7 < top["curve"][-1]


def test_two_periods_alone(model):
    table = dw2v.changes(model, 2000, 2007, ends_only=True).set_index("word")
    assert table.loc["apple", ["period", "flagged"]].tolist() == ["2007", True]
    assert not dw2v.changes(model, 2000, 2002)["flagged"].any()


def test_shuffled_dates_flag_next_to_nothing(null, sotu):
    assert changes_of(null, sotu.settings)["flagged"].mean() <= 0.001


@pytest.mark.parametrize(("kind", "least", "most"), [("replacement", 0.8, 1), ("frequency", 0, 0.02)])
def test_planted_words_in_real_text(null, sotu, tmp_path, kind, least, most):
    corpus, planted = plant(null, tmp_path / "corpus", kind, 50, opened(sotu).pooled, seed=3)
    found = changes_of(corpus, sotu.settings).reindex(list(planted))
    assert least <= found["flagged"].eq(True).mean() <= most
    if kind == "replacement":
        assert (
            np.mean(np.abs(pd.Index(sotu.periods).get_indexer(found["period"]) - list(planted.values())) <= 1) >= 0.75
        )


def test_the_statistic_equals_its_definition():
    contexts, sizes = np.random.default_rng(0).normal(size=(60, 4)).astype(np.float32), np.array([5, 10, 0, 20, 18, 7])
    contexts[35:] += 1
    by_split = {n: n * (60 - n) / 60 * ((contexts[:n].mean(0) - contexts[n:].mean(0)) ** 2).sum() for n in (15, 35)}
    split, statistics = permutation._test_word(contexts, sizes, np.random.default_rng(0))
    assert (split, statistics[0]) == (4, pytest.approx(max(by_split.values()), rel=1e-4))


def test_p_values_are_uniform_when_nothing_changes():
    p = permutation._p_values(np.random.default_rng(0).gumbel(size=(4000, 41)))
    assert np.quantile(p, [0.05, 0.5]) == pytest.approx([0.05, 0.5], abs=0.015)


def test_one_file_a_year_is_ranked_but_marked_untested():
    corpus = planted_corpus()
    yearly = corpus.groupby(corpus["date"].str[:4])["text"].agg(lambda texts: " ".join(sorted(texts))).reset_index()
    answer = Changes().answer(opened(dw2v.train(yearly, **SMALL)))
    assert "too few documents" in answer.warnings[0]
    assert answer.tables["all"]["q"].isna().all() and not answer.tables["all"]["flagged"].any()
    assert answer.tables["all"]["word"][0] == "apple"


def test_boilerplate_is_warned_of_ranked_lower_and_can_be_dropped():
    column = pd.DataFrame(
        {"date": ["2006-01-01", "2007-01-01"] * 300, "text": "Violin barn: wheat silo", "section": "farm"}
    )
    corpus = pd.concat([planted_corpus(), column])
    table = dw2v.changes(dw2v.train(corpus, **SMALL)).set_index("word")
    assert "one phrase, “violin barn”" in table.loc["violin", "warning"]
    assert table.index[0] == "apple"
    cleaned = dw2v.train(corpus, deduplicate=True, **SMALL)
    assert sum(opened(cleaned).corpus.info["documents"]) == 2880 + 2
    assert not dw2v.changes(cleaned).set_index("word").loc["violin", "flagged"]


def test_a_phrase_does_not_hide_a_change_that_the_other_uses_share():
    corpus = planted_corpus()
    branded = (corpus["date"] >= "2004") & (corpus.index % 12 == 1)
    corpus.loc[branded, "text"] = corpus.loc[branded, "text"].str.replace("Apple", "Apple laptop")
    first = dw2v.changes(dw2v.train(corpus, **SMALL)).iloc[0]
    assert first["word"] == "apple"
    assert first["warning"].endswith("one phrase, “apple laptop”, but the other uses changed too")


def test_a_change_from_one_source_is_warned_of(model):
    assert dw2v.changes(model)["warning"][0] == "100% of uses after are from one source, section: computer"


def test_words_that_emerge_and_vanish(model):
    table = Changes().answer(opened(model)).tables["turnover"].set_index("word")
    assert table["period"].to_dict() == {"bruno": "2004", "internet": "2004", "alden": "2003"}
    assert [table["counterparts"][word].split(",")[0] for word in ("bruno", "alden")] == ["alden", "bruno"]


def test_a_stray_use_does_not_date_an_arrival_or_a_departure():
    uses = {"tablet chip code": [2005] + [2006, 2007] * 30, "telex chip code": [2000, 2001] * 30 + [2002]}
    added = pd.DataFrame([{"date": f"{year}-06-01", "text": text} for text, years in uses.items() for year in years])
    model = dw2v.train(pd.concat([planted_corpus(), added]), period="1y", dimensions=16)
    periods = turnover(opened(model), opened(model).period_range(), 10).set_index("word")["period"]
    assert (periods["tablet"], periods["telex"]) == ("2006", "2001")


def test_curves_are_the_cosines_of_the_models_vectors(model):
    curves = (
        Compare(word="apple", also=("pear",), period="2001")
        .answer(opened(model))
        .data.groupby(["measure", "word"])["value"]
        .agg(list)
    )
    apple, pear = (model.vectors[:, opened(model).word_id(word)] for word in ("apple", "pear"))
    assert curves["Cosine with “apple”", "pear"] == pytest.approx(cosine(apple, pear))
    assert curves["Distance from itself in 2001", "apple"] == pytest.approx(1 - cosine(apple, apple[1]), abs=1e-6)
    assert curves["Distance from itself in the period before", "pear"] == pytest.approx(
        1 - cosine(pear[1:], pear[:-1]), abs=1e-6
    )


def test_each_word_is_measured_from_its_own_first_use(model):
    curves = Compare(word="apple", also=("internet",)).answer(opened(model)).data
    own = curves.query("word == 'internet' and measure == 'Distance from itself in its first period of use'")
    vectors = model.vectors[4:, opened(model).word_id("internet")]
    assert own["value"].tolist() == pytest.approx(
        [np.nan] * 4 + [*1 - cosine(vectors, vectors[0])], abs=1e-6, nan_ok=True
    )
    assert curves["present"].tolist() == (curves["count"] >= 3).tolist()


@pytest.mark.parametrize("min_count", [0, 3])
def test_no_value_or_interval_rests_on_a_period_without_uses(model, min_count):
    answer = Compare(word="lighthouse", also=("ship",), intervals=True, min_count=min_count).answer(opened(model))
    for column in ("value", "low", "high"):
        gaps = answer.data[answer.data[column].isna()].groupby(["measure", "word"])["period"].agg(list)
        assert gaps.to_dict() == {
            ("Cosine with “lighthouse”", "ship"): ["2003"],
            ("Distance from itself in 2000", "lighthouse"): ["2003"],
            ("Distance from itself in the period before", "lighthouse"): ["2003", "2004"],
        }
    bands = [trace for trace in answer.draw(Style()).data if trace.fill]
    assert (
        sum(band.x.count(None) + 1 for band in bands) == 3 * 2 + 2
    )  # each curve with a gap has a band on either side of it


@pytest.mark.parametrize("intervals", [False, True])
def test_a_word_with_no_uses_in_the_reference_is_unmeasurable(model, intervals):
    answer = Compare(word="internet", also=("laptop",), period="2001", intervals=intervals).answer(opened(model))
    assert set(answer.data.query("measure == 'Distance from itself in 2001'")["word"]) == {"laptop"}
    assert answer.tables["neighbors"].empty
    assert len(answer.warnings) == 1 and "“internet” has no uses in 2001" in answer.warnings[0]


@pytest.mark.slow
def test_intervals_cover_the_mean_over_fresh_corpora():
    def curves(seed):
        corpus = planted_corpus(seed, 180)
        random = np.random.default_rng(seed)
        corpus["text"] += np.where(
            corpus["section"].isin(["sea", "farm"]) & (random.random(len(corpus)) < 0.4), " crane", ""
        )
        view = Compare(word="crane", also=("anchor", "tractor"), intervals=True)
        return view.answer(opened(dw2v.train(corpus, period="1y", dimensions=6))).data.query(
            "measure.str.startswith('Cosine')"
        )

    runs = pd.concat(map(curves, range(24)))
    truth = runs.groupby(["word", "period"])["value"].transform("mean")
    coverage = truth.between(runs["low"], runs["high"]).mean()
    print(f"coverage {coverage:.3f}")
    assert 0.88 <= coverage <= 0.995


def test_clustering_coefficients_equal_networkx():
    graph = nx.gnp_random_graph(30, 0.3, seed=1)
    assert laws.clustering_coefficients(nx.to_numpy_array(graph)) == pytest.approx(list(nx.clustering(graph).values()))


def test_planted_exponents_are_recovered_despite_period_and_word_effects():
    random = np.random.default_rng(0)
    words, periods = np.divmod(np.arange(3000), 10)
    frequency, polysemy = np.exp(random.normal(size=(2, 300))[:, words] + [[0.3], [0]] * periods)
    rate = frequency**-0.5 * polysemy**0.3 * np.exp(periods + random.normal(0, 0.5, 300)[words])
    observed = pd.DataFrame(
        {"word": words, "period": periods.astype(str), "rate": rate, "per_million": frequency, "polysemy": polysemy}
    )
    fitted = laws.exponents(observed.assign(method="m", dates="real")).iloc[0]
    assert fitted["alpha_low"] < -0.5 < fitted["alpha_high"] and fitted["beta_low"] < 0.3 < fitted["beta_high"]
    # 300 words, not 3,000 rows, set the error.
    assert fitted["alpha_high"] - fitted["alpha_low"] == pytest.approx(2 * 1.96 * 0.5 / 300**0.5, rel=0.2)


@pytest.mark.slow
def test_the_laws_always_come_with_their_controls():
    model = dw2v.train("sotu", period="50y", dimensions=16, max_words=600)
    fits = Laws().answer(opened(model)).tables["exponents"]
    assert set(zip(fits["method"], fits["dates"], strict=True)) == {
        (m, d) for m in ("adaptive", "aligned") for d in ("real", "shuffled")
    }


def test_a_query_with_a_words_uses_gets_that_words_row(model):
    word = Changes(word="apple").answer(opened(model)).tables["top"].iloc[0]
    answer = Changes(word="appl*").answer(opened(model))
    query, same = answer.tables["top"].iloc[0], ["period", "flagged", "count_before", "count_after", "before", "after"]
    assert (query["word"], query[same].tolist()) == ("appl*", word[same].tolist())
    assert query["effect"] == pytest.approx(word["effect"], rel=0.01)
    assert query["rank"] <= 2
    assert "apple (" in answer.notes[0]
    assert dw2v.changes(model, word="appl*")["word"].tolist()[:2] == ["appl*", "apple"]


def test_a_steady_query_is_not_flagged_and_a_filter_needs_a_word(model):
    steady = "|".join(dw2v.changes(model)["word"].tail(1).tolist() * 2) + "|nosuchword"
    row = Changes(word=steady).answer(opened(model)).tables["top"].iloc[0]
    assert not row["flagged"]
    assert row["rank"] > 10
    with pytest.raises(dw2v.Dw2vError, match="one word or query"):
        dw2v.changes(model, where=["section=a"])


def test_a_query_is_ranked_by_distance_where_nothing_can_be_tested():
    yearly = planted_corpus().groupby("date", as_index=False)["text"].agg(" ".join)
    row = dw2v.changes(dw2v.train(yearly, **SMALL), word="appl*").iloc[0]
    assert (row["word"], row["period"], np.isnan(row["q"])) == ("appl*", "2004", True)
