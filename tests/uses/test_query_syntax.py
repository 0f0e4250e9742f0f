"""Brackets, wildcards, gaps, capitals and comparisons, against plain regular expressions over the raw text."""

import random
import re

import pandas as pd
import pytest

import dw2v_core as dw2v
from dw2v_core.following.follow import follow
from dw2v_core.model.model import opened
from dw2v_core.model.spelling import split_query, why_unknown
from dw2v_core.uses.query import Exclusion, filters_of, parse, split_queries
from dw2v_core.uses.scope import Scope

WORDS = ["the", "of", "civil", "war", "rights", "state", "states", "woman", "women", "tax", "taxi"]
ORDINARY = "A.I. and/or COVID-19 don't #metoo R&D @a_b 9/11, war and peace. McDonald's U.S. Café (Éire)"


def documents():
    draw = random.Random(0)

    def word():
        return draw.choice([str, str, str.title, str.upper])(draw.choice(WORDS))

    texts = [
        "".join(word() + draw.choice([" "] * 9 + ["\n", "-", ", ", ". "]) for _ in range(draw.randint(1, 9))).strip()
        for _ in range(599)
    ]
    days = pd.date_range("2000-01-01", periods=600, freq="2D")
    table = pd.DataFrame({"date": days.strftime("%Y-%m-%d"), "text": [*texts, ORDINARY], "pages": range(600)})
    return table.assign(side=["a", "b"] * 300, filed=table["date"][::-1].to_numpy())


TABLE = documents()


@pytest.fixture(scope="module")
def trained():
    return dw2v.train(TABLE, "1y", dimensions=2, min_count=5)


def count(model, typed, where=(), without=()):
    return len(follow(Scope(opened(model), filters=filters_of(where, without)), typed).uses)


def random_query(draw, depth=0):
    """A query, and each of its phrases as a regular expression."""
    typed, phrases = [], [[]]
    for place in range(draw.randint(1, 3 if depth == 0 else 2)):
        kind = draw.random()
        if kind < 0.25 and depth < 2:
            choices = [random_query(draw, depth + 1) for _ in range(2)]
            part, options = f"({choices[0][0]}|{choices[1][0]})", choices[0][1] + choices[1][1]
        elif kind < 0.45 and place:
            part, options = "*", [[r"\w+"]]
        else:
            part = draw.choice([*WORDS, "wom?n", "tax?", "stat*", "*ar", "?a*", "w*n"])
            is_quoted = draw.random() < 0.35
            part = draw.choice([str, str.capitalize, str.upper])(part)
            pattern = part.replace("?", r"\w").replace("*", r"\w*")
            options = [[pattern if is_quoted else f"(?i:{pattern})"]]
            part = draw.choice(['"{}"', "“{}”"]).format(part) if is_quoted else part
        typed.append(part)
        phrases = [before + option for before in phrases for option in options]
    return " ".join(typed), phrases


def naive(phrases):
    patterns = [re.compile(r"\b(?=(" + r"[\s-]".join(words) + r")\b)") for words in phrases]
    found = []
    for text in TABLE["text"][:-1]:
        spans = {match.span(1) for pattern in patterns for match in pattern.finditer(text)}
        whole = [(a, b) for a, b in spans if not any(c <= a and b <= d for c, d in spans - {(a, b)})]
        found += [" ".join(text[a:b].split()) for a, b in whole]
    return sorted(found)


@pytest.mark.filterwarnings("ignore::dw2v_core.Dw2vWarning")
def test_random_queries_find_what_regular_expressions_find(trained):
    draw, answered = random.Random(1), 0
    for _ in range(60):
        typed, phrases = random_query(draw)
        if len(phrases) > 30 or max(map(len, phrases)) > 12:
            continue
        if not (expected := naive(phrases)):
            with pytest.raises(dw2v.Dw2vError, match=r"Nothing in this corpus|does not occur in"):
                count(trained, f"{typed}[pages<599]")
            continue
        lines = dw2v.passages(trained, f"{typed}[pages<599]")
        assert sorted(" ".join(each.split()) for each in lines["match"]) == expected, typed
        label = follow(Scope(opened(trained)), f"{typed}[pages<599]").name
        assert count(trained, label) == len(expected), label
        answered += 1
    assert answered > 30


def test_a_choice_may_be_empty_or_lie_within_a_word(trained):
    assert count(trained, "state(|s)") == count(trained, "state") + count(trained, "states")
    assert count(trained, "wom(a|e)n") == count(trained, "wom?n")
    assert count(trained, "the ( | civil ) war") == count(trained, "the war|the civil war")


def test_what_fills_a_gap_may_still_be_a_neighbour(trained):
    model = opened(trained)
    assert model.names(follow(Scope(model), "civil *").own_words) == ["civil"]


def test_ordinary_words_with_signs_are_found(trained):
    words = [
        "A.I.",
        "and/or",
        "COVID-19",
        "covid-*",
        "don't",
        "don'?",
        "#metoo",
        "R&D",
        "@a_b",
        "9/11",
        "war and peace",
    ]
    words += ['"McDonald"', '"Mc?on*"', '"U.S."', '"Café"', '"Éire"', '"R&D"', '"COVID-19"', "caf?"]
    assert {word: count(trained, word) for word in words} == dict.fromkeys(words, 1)
    for word in ['"Mcdonald"', '"éire"', '"Covid-19"']:
        with pytest.raises(dw2v.UnknownWordError, match="match capitals exactly"):
            count(trained, word)


def test_no_other_operator_is_searched_as_something_else(trained):
    foreign = """war AND peace; war OR tax; NOT war; war NEAR/3 tax; war w/3 tax; +war; war +tax; -war; war~;
    war~2; ^war; war$; war & tax; war&tax; war{2}; /war/; wa.*; war.+; [a-z]ar; wom[ae]n; [word="war"]; (war|tax)?;
    tax%; tax!; !tax; war _ tax; war ... tax; \\bwar; <war>; (war; war); "war; civil (war|rights; tax(i); ();
    civil (war, rights); (war[side=a]|tax); civil (war OR rights); tax -war+; war#; war|+tax"""
    for typed in foreign.split(";"):
        with pytest.raises(dw2v.Dw2vError, match=r"not part of the query syntax|has no partner|is not understood"):
            count(trained, typed.strip())


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("* * *", "would match every word"),
        ("(war|*)", "would match every word"),
        ("(a|b)" * 300, "may list 100 forms"),
        ("(" * 1500 + "war", "has no partner"),
        ("war" + " *" * 12, "may have 12 words"),
        ("war[side>a]", "side holds text"),
        ("war[year>=soon]", "compared with a number"),
        ("war[year>=2000 & year<2002]", "give two conditions"),
        ("war[date>March]", "compared with a date"),
        ("war[date<=2000s]", "compared with a date"),
        ("war[year>3000]", "No document has year>3000"),
        ("war[pages=>3]", "To compare, write pages>3"),
    ],
    ids=lambda value: value[:20],
)
def test_a_query_beyond_the_limits_says_why(trained, typed, message):
    with pytest.raises(dw2v.Dw2vError, match=message):
        count(trained, typed)


def test_comparisons_choose_the_same_documents_in_a_query_and_in_where(trained):
    uses = TABLE["text"].str.count(r"(?i)\bwar\b")
    cases = {
        ("year>=2002",): "date >= '2002'",
        ("Year > 2000", "year<2002"): "'2001' < date < '2002'",
        ("year=2001",): "'2001' < date < '2002'",
        ("date>=2002-03",): "date >= '2002-03'",
        ("date<=2002-03",): "date < '2002-04'",
        ("date>2001",): "date >= '2002'",
        ("date<2000-03-01",): "date < '2000-03-01'",
        ("pages>99", "pages<=200.5", "side=a"): "99 < pages <= 200 and side == 'a'",
        ("filed<2001",): "filed < '2001'",
    }
    for where, rows in cases.items():
        expected = uses[TABLE.eval(rows)].sum()
        assert count(trained, "war" + "".join(f"[{each}]" for each in where)) == expected, where
        assert count(trained, "war", where) == expected, where
    outside = follow(Scope(opened(trained), filters=filters_of((), ["year>=2002"])), "war")
    assert len(outside.uses) == count(trained, outside.name) == uses[TABLE["date"] < "2002"].sum()


def test_rough_dates_and_stray_cells_are_reported_and_unclear_dates_refused():
    table = TABLE[:300].assign(date=["2001", "03/04/2002", "05/06/2003"] * 100, pages=["1", "2", "unknown"] * 100)
    model = dw2v.train(table, "1y", dimensions=2, min_count=5)
    with pytest.warns(dw2v.Dw2vWarning, match="100 of the documents are dated too roughly"):
        dw2v.passages(model, "war[date>=2001-03]")
    with pytest.warns(dw2v.Dw2vWarning, match="In 100 of the documents pages is not a number"):
        dw2v.passages(model, "war[pages>1]")
    with pytest.raises(dw2v.Dw2vError, match="order of day and month"):
        dw2v.passages(model, "war[date>=2002-04]")


def test_an_exclusion_is_exact_only_where_it_shows_capitals(trained):
    everything, inside = count(trained, "war"), count(trained, "civil war")
    assert count(trained, 'war -"civil war"') == count(trained, "war -(Civil War)") == everything - inside
    assert count(trained, 'war -"Civil war"') == everything - count(trained, '"Civil war"') > everything - inside
    for typed in ["Civil War", '"Civil War"', "a b|c", "(a|b) c", "(a|b) (c|d)"]:
        written = f"war{Exclusion.of(typed)}[side=a]"
        assert str(parse(written)) == written and len(parse(written).steps) == 2


def test_the_search_box_keeps_a_query_whole():
    queries = ["civil (war|rights)", "“Washington, DC”", '"War of 1812"', "war (of 1812|ended)", "war[date>=2002-03]"]
    assert split_queries(", ".join(queries)) == queries
    for query in queries:
        assert split_query(query, (), ["2003"]) == (query, None)
        assert split_query(f"{query} 2003", (), ["2003"]) == (query, "2003")


def test_where_only_a_word_can_stand_a_query_is_refused(trained):
    for typed in ["tax?", "tax*", '"State"']:
        with pytest.raises(dw2v.UnknownWordError, match="a query cannot stand here"):
            opened(trained).word_id(typed)


def test_a_word_offers_its_tagged_forms():
    index = dict.fromkeys(["river_NOUN", "rivers_NOUN", "river_PROPN", "driver_NOUN", "bank/NN"], 0)
    assert why_unknown("River", index, None, "").suggestions == ["river_NOUN", "river_PROPN"]
    assert why_unknown("bank", index, None, "").suggestions == ["bank/NN"]


def test_a_wildcard_stays_with_its_word_where_text_has_no_spaces():
    table = pd.DataFrame(
        {"date": [2000, 2001] * 20, "text": "我们的经济发展很快。他们的经验非常重要，经济增长也重要。"}
    )
    model = dw2v.train(table, "1y", dimensions=2, min_count=5)
    expected = {"经?": 120, "经*": 120, "经济(发展|增长)": 80, "经济（发展｜增长）": 80, "的 * 发展": 40}
    assert {typed: count(model, typed) for typed in expected} == expected


def test_text_that_the_user_split_and_put_in_periods_keeps_its_signs_and_years():
    table = pd.DataFrame({"era": ["1990", "2000"] * 30, "text": "Why ? The c++ code costs $ 5 :) and more things"})
    model = dw2v.train(table, period_column="era", dimensions=2, pretokenized=True, min_count=2)
    expected = {"c++ code": 60, "$ 5": 60, ":)": 60, ":)|code": 120, "why ?": 60, "«Why»": 60, "code[year>1995]": 30}
    assert {typed: count(model, typed) for typed in expected} == expected
