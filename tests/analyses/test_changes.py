import io
import os
from dataclasses import replace
from unittest import mock

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import dw2v_core as dw2v
from dw2v_core.analyses import laws
from dw2v_core.analyses.changes import ranking
from dw2v_core.analyses.changes.analysis import Changes
from dw2v_core.analyses.laws import Laws
from dw2v_core.analyses.suggestions import examples
from dw2v_core.compute import work
from dw2v_core.compute.arrays import cosine
from dw2v_core.corpus.permutation import shuffled
from dw2v_core.model.model import opened
from dw2v_core.training.fitting import fit
from dw2v_core.uses.scope import Scope
from planted import TOPICS, planted_corpus, uses_of
from planting import plant

SMALL = {"period": "1y", "dimensions": 16}


@pytest.fixture(scope="module")
def null(sotu, tmp_path_factory):
    return shuffled(opened(sotu).corpus, tmp_path_factory.mktemp("null") / "corpus", seed=3)


def changes_of(corpus, settings):
    """In a home beside the corpus, which goes with it: each of these trainings stores 230 MB."""
    with mock.patch.dict(os.environ, DW2V_HOME=str(corpus.folder.with_name("home"))), work.threads() as workers:
        return dw2v.changes(dw2v.Model(fit(corpus, settings, workers, workers))).set_index("word")


def test_the_planted_change_leads_with_its_year(run, model):
    table = pd.read_csv(io.StringIO(run("changes", model.folder, "--format", "csv")))
    assert table.loc[0, ["word", "period", "verdict"]].tolist() == ["apple", 2004, "changed"]
    assert table.loc[0, ["count_before", "count_after"]].sum() == model.counts[:, opened(model).word_id("apple")].sum()
    assert len(table) == len(model) and table["verdict"].eq("changed").sum() <= 4
    assert examples(opened(model))[0] == "apple"
    top = Changes().run(opened(model)).tables["top"].iloc[0]
    assert top["before"].split(", ")[0] in TOPICS["fruit"] and top["curve"][0] < 0.1 < 0.7 < top["curve"][-1]


def test_two_periods_alone(model):
    table = dw2v.changes(model, start=2000, end=2007, ends_only=True).set_index("word")
    assert table.loc["apple", ["period", "verdict"]].tolist() == ["2007", "changed"]
    assert not dw2v.changes(model, start=2000, end=2002)["verdict"].eq("changed").any()


def test_shuffled_dates_flag_next_to_nothing_in_any_band_of_frequency(null, sotu):
    table = changes_of(null, sotu.settings)
    bands = pd.cut(table["count_before"] + table["count_after"], [0, 29, 99, 499, np.inf])
    assert table["verdict"].eq("changed").groupby(bands).mean().max() <= 0.02


@pytest.mark.parametrize(
    ("kind", "least", "most"),
    [
        ("replacement", 0.8, 1),
        ("explosion", 0.8, 1),
        ("mixture", 0.25, 1),
        ("gradual", 0.3, 1),
        ("frequency", 0, 0.02),
        ("rise", 0, 0.02),
    ],
)
def test_planted_words_in_real_text(null, sotu, tmp_path, kind, least, most):
    corpus, planted = plant(null, tmp_path / "corpus", kind, 50, opened(sotu).pooled, seed=3)
    found = changes_of(corpus, sotu.settings).reindex(list(planted))
    assert least <= found["verdict"].eq("changed").mean() <= most
    if kind in ("replacement", "explosion"):
        assert (
            np.mean(np.abs(pd.Index(sotu.periods).get_indexer(found["period"]) - list(planted.values())) <= 1) >= 0.75
        )


def test_on_real_dates_a_rise_alone_is_called_changed_no_more_often_than_the_same_words_unthinned(sotu, tmp_path):
    model, thinned, untouched = opened(sotu), 0, 0
    for seed in range(3):
        corpus, planted = plant(model.corpus, tmp_path / str(seed), "rise", 60, model.pooled, seed)
        thinned += changes_of(corpus, sotu.settings).loc[list(planted), "verdict"].eq("changed").sum()
        untouched += dw2v.changes(sotu, *planted)["verdict"].eq("changed").sum()
    assert thinned <= untouched + untouched**0.5  # one standard error


@pytest.fixture(scope="module")
def varied():
    """One word for each kind of change."""
    early, late = dict.fromkeys(range(2000, 2004), 15), dict.fromkeys(range(2004, 2008), 15)
    turning = ["crane", "digest", "volume", "buoy", "bay"]
    added = [uses_of(word, "farm", early) for word in turning] + [
        uses_of("crane", "sea", late),
        uses_of("Digest", "sea", late, "Harbour {word}: {0} {1} {2} {3}"),
        uses_of("volume", "sea", late, "{0} {1} {2} {word} {3} {4}, Staff Report"),
        uses_of("buoy", "sea", late, section="almanac"),
        uses_of("Morgan", "farm", early),
        uses_of("Morgan", "music", late),
        uses_of("drone", "music", {2000: 3, 2001: 2, 2002: 3}),
        uses_of("drone", "government", {2003: 40, 2004: 60, 2005: 60}),
        uses_of("drone", "computer", {2006: 40, 2007: 40}),
        uses_of("podcast", "computer", {2001: 1, 2003: 50, 2004: 60, 2005: 60}),
        uses_of("podcast", "music", {2006: 60, 2007: 60}),
        uses_of("cloud", "sea", {2000: 60, 2001: 60, 2002: 60, 2003: 42, 2004: 30, 2005: 18}),
        uses_of("cloud", "computer", {2003: 18, 2004: 30, 2005: 42, 2006: 60, 2007: 60}),
    ]
    return dw2v.train(pd.concat([planted_corpus(), *added]), **SMALL)


@pytest.mark.parametrize(
    ("word", "kind", "period", "cause"),
    [
        ("crane", "use", "2004", ""),
        ("morgan", "name", "2004", ""),
        ("drone", "use", "2003", ""),
        ("podcast", "arrival", "2003", ""),
        ("digest", "formula", "2004", "100% of uses after are in or near an opening or ending"),
        ("volume", "formula", "2004", "100% of uses after are in or near an opening or ending"),
        ("buoy", "use", "2004", "one source, section: almanac"),
    ],
)
def test_each_kind_of_change_is_named_and_dated_by_its_start(varied, word, kind, period, cause):
    row = dw2v.changes(varied).set_index("word").loc[word]
    assert (row["kind"], row["period"]) == (kind, period)
    assert cause in row["warning"] and np.isnan(row["q"]) == (kind == "arrival")


def test_a_word_ranks_lower_by_its_share_of_boilerplate():
    early, late = dict.fromkeys(range(2000, 2004), 20), dict.fromkeys(range(2004, 2008), 10)
    added = [uses_of("crane", "farm", early), uses_of("crane", "sea", dict.fromkeys(late, 15))]
    added.append(uses_of("crane", "sea", dict.fromkeys(late, 5), "Harbour News: {0} {1} {word} {2} {3}"))
    table = ranking.every_word(Scope(opened(dw2v.train(pd.concat([planted_corpus(), *added]), **SMALL))))
    crane = table.query("word == 'crane'")
    assert crane["kind"].item() == "use" and crane["boilerplate"].item() == pytest.approx(0.25, abs=0.03)
    rivals = [crane.assign(word=str(part), effect=crane["effect"] * part, boilerplate=0.0) for part in (0.7, 0.8)]
    assert ranking._sort(pd.concat([crane, *rivals]))["word"].tolist() == ["0.8", "crane", "0.7"]


def test_documents_in_another_language_are_reported_and_searchable_but_change_no_word():
    early, late = dict.fromkeys(range(2000, 2004), 10), dict.fromkeys(range(2004, 2008), 10)
    added = [
        uses_of("pain", "farm", early | late),
        uses_of("pain", "music", late, "Le {word} est dans une {0} avec les {1} pour nous {2}"),
        uses_of("maison", "sea", early, "Une {word} est dans les {0} avec nous {1} {2}"),
        uses_of("maison", "music", late, "Une {word} est dans les {0} avec nous {1} {2}"),
        uses_of("war", "sea", early | late, "Man {0} {word} {1} die {2}"),  # German stop words too
        uses_of("war", "sea", early | late),
        uses_of("war", "sea", early | late, "{0} {1} {word} {2} {3} man {4} {5} die {1} {0} {3} {2} {5} {4} {0} {1}"),
        uses_of("man", "sea", early | late),
        uses_of("die", "sea", early | late),
    ]
    with pytest.warns(match="another language than English: 120"):
        model = dw2v.train(pd.concat([planted_corpus(), *added]), **SMALL)
    answer = Changes().run(opened(model))
    assert any("another language than English: 120" in note for note in answer.notes)
    table = answer.tables["changes"].set_index("word")
    assert table.loc["apple", "verdict"] == "changed" != table.loc["pain", "verdict"]
    assert not {"maison", "dans", "les"} & set(table.index)
    assert dw2v.changes(model, "maison")["verdict"].item() == "too few uses"
    assert len(dw2v.passages(model, "maison")) == 80
    assert not {"dans", "pour"} & set(answer.tables["turnover"]["word"])


def test_a_slow_change_has_a_range_and_a_sudden_one_has_none(varied):
    table = dw2v.changes(varied).set_index("word")[["earliest", "latest"]]
    assert table.loc[["cloud", "crane"]].to_numpy().tolist() == [["2003", "2006"], ["2004", "2004"]]


def test_kinds_can_be_chosen_and_formulas_follow_real_changes(run, varied):
    every = dw2v.changes(varied)
    assert (
        every.query("kind == 'formula'").index.min()
        > every.query("verdict == 'changed' and kind != 'formula'").index.max()
    )
    table = pd.read_csv(io.StringIO(run("changes", varied.folder, "--kind", "Arrival,name", "--format=csv")))
    assert table["word"].tolist() == every.query("kind in ['arrival', 'name']")["word"].tolist()
    assert dw2v.changes(varied, "crane", kind="arrival")["word"].tolist() == ["crane"]
    assert "must be one of use, name" in run("changes", varied.folder, "--kind", "verb", fails=True)


def test_a_kind_with_no_words_draws_an_empty_chart():
    picture = dw2v.plot.changes(dw2v.load("headlines"), start=2020, kind="arrival")
    assert picture.tables["top"].empty and not any(trace.customdata for trace in picture.figure.data)


def test_a_source_can_be_left_out(varied):
    table = dw2v.changes(varied, without=["section=Almanac"]).set_index("word")
    assert table.loc["crane", "verdict"] == "changed" != table["verdict"].get("buoy")
    alone = dw2v.changes(varied, "crane", "cran*", "buoy", without=["section=Almanac"])
    assert alone["verdict"].tolist() == ["changed", "changed", "ordinary"]
    assert alone["effect"][:2].tolist() == pytest.approx([table.loc["crane", "effect"]] * 2, rel=1e-3)
    with pytest.raises(dw2v.Dw2vError, match='without="almanac" is not COLUMN=VALUE'):
        dw2v.changes(varied, without="almanac")


def test_a_formula_that_changes_its_wording_is_no_example():
    # Too many wordings for any few to make up most uses, as in "the fifty-ninth session".
    formulas = [
        {"date": f"{year}-06-01", "text": "{} {} fifty {} {}".format(*np.roll(TOPICS[topic], turn))}
        for year, topic in zip(range(2000, 2008), ["sea"] * 4 + ["music"] * 4, strict=True)
        for turn in [2 * year, 2 * year + 1] * 20
    ]
    model = opened(dw2v.train(pd.concat([planted_corpus(), pd.DataFrame(formulas)]), **SMALL))
    assert dw2v.changes(dw2v.Model(model), "fifty")["effect"].item() > 10
    assert examples(model)[0] == "apple" and "fifty" not in examples(model)


def test_one_file_a_year_is_ranked_but_marked_untested():
    corpus = planted_corpus()
    yearly = corpus.groupby(corpus["date"].str[:4])["text"].agg(lambda texts: " ".join(sorted(texts))).reset_index()
    answer = Changes().run(opened(dw2v.train(yearly, **SMALL)))
    assert "too few documents" in answer.warnings[0]
    assert answer.tables["all"]["q"].isna().all() and not answer.tables["all"]["verdict"].eq("changed").any()
    assert answer.tables["all"]["word"][0] == "apple"


def test_boilerplate_does_not_drive_the_score_and_can_be_dropped():
    column = pd.DataFrame(
        {"date": ["2006-01-01", "2007-01-01"] * 300, "text": "Violin barn: wheat silo", "section": "farm"}
    )
    corpus = pd.concat([planted_corpus(), column])
    table = dw2v.changes(dw2v.train(corpus, **SMALL)).set_index("word")
    assert table.loc["violin", "kind"] == "formula" and table.loc["violin", "verdict"] != "changed"
    assert table.index[0] == "apple"
    cleaned = dw2v.train(corpus, deduplicate=True, **SMALL)
    assert sum(opened(cleaned).corpus.facts.documents) == 2880 + 2
    assert dw2v.changes(cleaned).set_index("word").loc["violin", "verdict"] != "changed"


def test_a_new_phrase_is_no_formula_but_gets_a_warning():
    corpus = planted_corpus()
    branded = (corpus["date"] >= "2004") & (corpus.index % 12 == 1)
    corpus.loc[branded, "text"] = corpus.loc[branded, "text"].str.replace("Apple", "Apple of the laptop")
    first = dw2v.changes(dw2v.train(corpus, **SMALL)).iloc[0]
    assert (first["word"], first["kind"]) == ("apple", "name")
    assert first["warning"].endswith("one phrase, “apple of the laptop”")


def test_a_change_from_one_source_is_warned_of(model):
    assert dw2v.changes(model)["warning"][0] == "100% of uses after are from one source, section: computer"


def test_words_that_emerge_and_vanish(model):
    table = Changes().run(opened(model)).tables["turnover"].set_index("word")
    assert table["period"].to_dict() == {"bruno": "2004", "internet": "2004", "alden": "2003"}
    assert [table["counterparts"][word].split(",")[0] for word in ("bruno", "alden")] == ["alden", "bruno"]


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
    assert fitted["alpha_lower"] < -0.5 < fitted["alpha_upper"] and fitted["beta_lower"] < 0.3 < fitted["beta_upper"]
    # 300 words, not 3,000 rows, set the error.
    assert fitted["alpha_upper"] - fitted["alpha_lower"] == pytest.approx(2 * 1.96 * 0.5 / 300**0.5, rel=0.2)


@pytest.mark.slow
def test_the_laws_always_come_with_their_controls():
    model = dw2v.train("sotu", period="50y", dimensions=16, max_words=600)
    fits = Laws().run(opened(model)).tables["exponents"]
    assert set(zip(fits["method"], fits["dates"], strict=True)) == {
        (m, d) for m in ("adaptive", "aligned") for d in ("real", "shuffled")
    }


@pytest.mark.slow
def test_the_laws_see_the_rates_of_models_that_are_trained_in_full(tmp_path):
    trained = dw2v.train("sotu", period="50y", dimensions=16, max_words=600)
    model, columns = opened(trained), ["method", "dates", "period"]
    texts = {"real": model.corpus, "shuffled": shuffled(model.corpus, tmp_path / "shuffled", 0)}
    for (method, dates, label), rows in laws.observations(model, None).groupby(columns):
        with work.threads() as workers:
            whole = fit(texts[dates], replace(model.settings, method=method), workers, workers)
        period, ids = model.periods.index(label), model.exact_ids(rows["word"])
        rates = 1 - cosine(whole.vectors[period, ids], whole.vectors[period + 1, ids])
        assert rows["rate"].to_numpy() == pytest.approx(rates, abs=1e-4)


def test_queries_get_a_row_each_in_the_order_given(run, model):
    asked = ["pear", "appl*", "nosuchword", "internet", "Apple"]
    with pytest.warns(dw2v.Dw2vWarning, match="nosuchword"):
        table = dw2v.changes(model, *asked)
    assert table["word"].tolist() == ["pear", "appl*", "nosuchword", "internet", "apple"]
    assert table["verdict"].tolist() == ["ordinary", "changed", "too few uses", "arrived", "changed"]
    assert table.columns[:5].tolist() == ["word", "verdict", "period", "effect", "p"]
    printed = pd.read_csv(io.StringIO(run("changes", model.folder, *asked, "--format=csv")))
    assert printed["verdict"].tolist() == table["verdict"].tolist()
    with pytest.raises(dw2v.UnknownWordError):
        dw2v.changes(model, "nosuchword")


def test_a_query_with_a_words_uses_gets_that_words_row(model):
    answer = Changes(word="apple", also=("appl*",)).run(opened(model))
    word, query = (answer.tables["top"].iloc[row] for row in (0, 1))
    same = ["period", "verdict", "count_before", "count_after", "before", "after", "p"]
    assert (query["word"], query[same].tolist()) == ("appl*", word[same].tolist())
    assert query["effect"] == pytest.approx(word["effect"], rel=0.01)
    assert "apple (" in answer.notes[0]


def test_a_query_is_measured_where_nothing_can_be_tested():
    yearly = planted_corpus().assign(date=lambda corpus: corpus["date"].str[:4])
    yearly = yearly.groupby("date", as_index=False)["text"].agg(lambda texts: " ".join(sorted(texts)))
    with pytest.warns(dw2v.Dw2vWarning, match="too few documents"):
        row = dw2v.changes(dw2v.train(yearly, **SMALL), word="appl*").iloc[0]
    assert (row["word"], row["verdict"], row["period"], np.isnan(row["q"])) == ("appl*", "untested", "2004", True)


def test_a_warnings_share_is_of_all_uses_although_the_sample_is_even_across_periods():
    varied = " ".join(word for topic, words in TOPICS.items() if topic != "sea" for word in words)
    parts = [
        uses_of("crane", "sea", dict.fromkeys(range(2000, 2004), 60)),
        uses_of("crane", varied, {2004: 1020}, form="{0} {1} {2} {word} hire {3} {4} {5}"),
        uses_of("crane", varied, dict.fromkeys(range(2005, 2008), 60)),
    ]
    model = dw2v.train(pd.concat([planted_corpus(), *parts]), **SMALL)
    assert dw2v.changes(model, "crane")["warning"].item() == "85% of uses after are one phrase, “crane hire”"
