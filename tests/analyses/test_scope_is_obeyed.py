"""Every table of every analysis, on a corpus whose excluded documents are poisoned."""

import dataclasses
import json

import numpy as np
import pandas as pd
import pytest

import dw2v_core as dw2v
from dw2v_core.analyses import ANALYSES
from dw2v_core.model.model import opened

YEARS = range(2000, 2010)
FIRST_CLEAN_YEAR = 2002
FRUIT = ["pear", "plum", "grape", "melon", "peach", "lemon", "mango", "cherry"]
TOOLS = ["hammer", "drill", "chisel", "wrench", "spanner", "pliers", "shovel", "ladder"]
POISON = [f"poison{letter}" for letter in "abcdef"]
# What an analysis needs beyond the scope, if it has such a field.
NEEDS = {"word": "apple", "by": "side", "poles": ("pear, plum", "hammer, drill"), "encoder": "corpus"}
VARIANTS = {
    "atlas": [{"word": None}],
    "changes": [{"word": None}],
    "compare": [{"also": ("pear",), "intervals": True}],
    "groups": [{"word": None}, {"show": "map"}],
    "passages": [{"near": "p*"}],
    "trajectory": [{"neighbors": 30}],
    "equivalence": [{"top": 30}],
}
SCOPES = {
    "where": {"where": ("batch=clean",)},
    "without": {"without": ("batch=poisoned",)},
    "span": {"start": str(FIRST_CLEAN_YEAR)},
}


def make_corpus(poisoned_years):
    """Apple turns from a fruit into a tool. Poison stands beside it, more each year, and only in its own documents."""
    random, rows = np.random.default_rng(0), []
    for year in YEARS:
        for number in range(120):
            topic = [FRUIT, TOOLS][number % 2]
            words = [*random.choice(topic, 8), *(["apple"] if (topic is TOOLS) == (year >= 2006) else [])]
            if number % 10 == 0:
                words.append(f"news{'abcdefghij'[year - YEARS[0]]}")  # so that each year has a keyword
            speaker = number // 2 % 12
            rows.append((year, " ".join(random.permutation(words)), "clean", f"s{speaker}", "ns"[speaker % 2]))
        for number in range(20 + 10 * (year - YEARS[0]) if year in poisoned_years else 0):
            poison = POISON if year >= 2006 or year < FIRST_CLEAN_YEAR else POISON[:3]
            words = ["apple", *random.choice(poison, 4), *random.choice(FRUIT + TOOLS, 4)]
            rows.append((year, " ".join(random.permutation(words)), "poisoned", "poisoner", "ns"[number % 2]))
    return pd.DataFrame(rows, columns=["year", "text", "batch", "speaker", "side"])


@pytest.fixture(scope="module")
def corpora(home):
    """For each way to choose: the model, and the clean documents' counts by period and word."""
    found = {}
    for ways, years in ((["where", "without"], YEARS), (["span"], range(YEARS[0], FIRST_CLEAN_YEAR))):
        corpus = make_corpus(years)
        clean = corpus[corpus["batch"] == "clean"]
        words = clean.assign(word=clean["text"].str.split(), period=clean["year"].astype(str)).explode("word")
        model = opened(dw2v.train(corpus, period="1y", dimensions=8))
        found |= dict.fromkeys(ways, (model, words.groupby(["period", "word"]).size()))
    return found


def cases():
    for analysis in ANALYSES:
        fields = {field.name for field in dataclasses.fields(analysis.request)}
        needs = {name: value for name, value in NEEDS.items() if name in fields}
        for way, scope in SCOPES.items():
            for number, variant in enumerate([{}, *VARIANTS.get(analysis.name, [])] if scope.keys() <= fields else []):
                name = f"{analysis.name}-{number}-{way}"
                yield pytest.param(analysis, needs | variant | scope, way, id=name)


def occurrence_counts(analysis, name, table):
    """The rows that say how often a word occurs in a period. Other tables count pairs of words, or senses."""
    if not {"period", "count"} <= set(table) or analysis.name in ("collocates", "drivers", "senses"):
        return []
    column = next((each for each in ("neighbor", "word") if each in table), None)
    if column is None:
        return []
    return list(zip(table["period"], table[column].str.partition("[")[0], table["count"], strict=True))


@pytest.mark.parametrize(("analysis", "options", "way"), list(cases()))
def test_no_table_shows_or_counts_an_excluded_document(corpora, analysis, options, way):
    model, counts = corpora[way]
    result = analysis.request(**options).run(model)
    for name in result.tables:
        table = result.tables[name]
        assert "poison" not in table.to_csv().replace("batch!=poisoned", ""), name
        for period, word, count in occurrence_counts(analysis, name, table):
            assert count == counts.get((period, word), 0), (name, period, word)
    findings = json.dumps([[each.sentence, each.values] for each in result.findings], allow_nan=False)
    assert "poison" not in findings.replace("batch!=poisoned", "")


@pytest.mark.parametrize("way", ["where", "span"])
def test_the_poison_shows_when_nothing_is_excluded(corpora, way):
    for analysis in ANALYSES:
        if analysis.name in ("trajectory", "collocates", "passages"):
            request = analysis.request(word="apple", **({"neighbors": 30} if analysis.name == "trajectory" else {}))
            assert "poison" in request.run(corpora[way][0]).main_table.to_csv()


@pytest.mark.parametrize("name", ["trajectory", "equivalence", "popularity", "collocates", "compare", "axis", "groups"])
def test_a_filter_in_the_query_is_the_same_as_where(corpora, name):
    request = next(each.request for each in ANALYSES if each.name == name)
    needs = {field.name: NEEDS[field.name] for field in dataclasses.fields(request) if field.name in NEEDS}
    model = corpora["where"][0]
    typed = request(**needs | {"word": "apple[batch=clean]"}).run(model)
    chosen = request(**needs, where=("batch=clean",)).run(model)
    pd.testing.assert_frame_equal(typed.main_table, chosen.main_table)
    assert typed.findings == chosen.findings != []
