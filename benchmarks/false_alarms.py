"""How often each sentence that states a finding is said of real text whose dates, or groups, are shuffled."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import controls
import groups
import numpy as np
import pandas as pd
from common import BANDS, data_parser, models_of, refitted, show

import dw2v_core as dw2v
from dw2v_core.analyses.adopters import EARLY, LATE, Adopters, leads, while_spreading
from dw2v_core.analyses.changes import ranking
from dw2v_core.analyses.changes.analysis import Changes
from dw2v_core.analyses.verdict import ARRIVED, CHANGED, judge_words, verdicts
from dw2v_core.compute.arrays import offsets_of, ranges
from dw2v_core.corpus.permutation import completed, shuffled
from dw2v_core.corpus.store import Corpus
from dw2v_core.disk.npy import write_array
from dw2v_core.errors import Dw2vError, collected_warnings
from dw2v_core.following.follow import follow
from dw2v_core.model.model import opened
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.query import Filter
from dw2v_core.uses.scope import Scope

COLUMNS = {"sotu": "party", "headlines": "material_type", "UN debates": "country"}
QUERIES = 100


def of_words(model: OpenModel, case: str = "") -> Iterator[tuple[str, pd.Series]]:
    table = ranking.every_word(Scope(model))
    totals = np.asarray(model.counts).sum(axis=0)
    for band, (least, most) in ({case: (30, np.inf)} if case else BANDS).items():
        yield f"Changed, {band}", table["verdict"][(totals >= least) & (totals < most)] == CHANGED
    if not case:
        yield "Arrived", table["verdict"] == ARRIVED


def of_queries(model: OpenModel, column: str) -> Iterator[tuple[str, pd.Series]]:
    """Phrases are neighbours met in the text. Filters take one of the column's four commonest values."""
    corpus, random = model.text(""), np.random.default_rng(0)
    places = random.integers(len(corpus.tokens) - 1, size=200_000)
    pairs = pd.DataFrame({"left": corpus.tokens[places], "right": corpus.tokens[places + 1]}).value_counts()
    phrases = [" ".join(model.names(pair)) for pair in pairs[pairs >= 3].sample(frac=1, random_state=0).index]
    words = model.names(random.permutation(len(model) // 8))
    filtered = [f"{word}{Filter(column, (random.choice(corpus.commonest(column, 4)),))}" for word in words]
    for name, queries in (("phrases", phrases), ("filtered words", filtered)):
        found = []
        for query in queries:
            try:
                if len((track := follow(Scope(model), query)).uses) >= 30:
                    found.append(verdicts([track], model.period_range())["verdict"].item())
            except Dw2vError:  # such as neighbours that a stop word always parts
                continue
            if len(found) == QUERIES:
                break
        yield f"Changed, {name}", pd.Series(found) == CHANGED


def at_dates(model: OpenModel) -> Iterator[tuple[str, pd.Series]]:
    """A third of some 3,000 words is tested at each of three named dates: early, in the middle and late."""
    periods, totals = model.period_range(), np.asarray(model.counts).sum(axis=0)
    ids = np.random.default_rng(0).permutation(np.flatnonzero(totals >= 30))[:3000]
    requests = [Changes(at=model.periods[len(periods) * quarter // 4]) for quarter in (1, 2, 3)]
    table = pd.concat(
        judge_words(each.scope(model), np.sort(ids[part::3]), each.turn(model)).table
        for part, each in enumerate(requests)
    ).dropna(subset="p")
    for band, (least, most) in BANDS.items():
        own = table[(totals[table["id"]] >= least) & (totals[table["id"]] < most)]
        yield f"Changed at a named date, {band}", own["verdict"] == CHANGED


def of_leaders(model: OpenModel, column: str) -> Iterator[tuple[str, pd.Series]]:
    """On real dates, with the column shuffled among each period's documents: is anyone named early or late?"""
    corpus, random = model.text(""), np.random.default_rng(0)
    codes, totals = corpus.metadata(column)[0], np.asarray(model.counts).sum(axis=0)
    periods = corpus.period_of(np.arange(len(codes)))
    for band, (least, most) in BANDS.items():
        found = []
        for word in model.names(random.permutation(np.flatnonzero((totals >= least) & (totals < most)))[:QUERIES]):
            with suppress(Dw2vError):  # such as a word with no turning point
                documents = while_spreading(*Adopters(word=word).marked(Scope(model)))
                mixed = codes[np.argsort(periods + random.random(len(codes)))]
                speakers = mixed[documents.index]
                table = leads(documents.assign(speaker=speakers, group=speakers)[speakers >= 0])
                found += [table["timing"].isin([EARLY, LATE]).any()] * bool(table["z"].count())
        yield f"Someone was early or late, {band}", pd.Series(found)


def with_repeats(corpus: Corpus, folder: Path) -> Corpus:
    """A quarter of the documents of each period take the text of another quarter."""
    folder.mkdir(parents=True)
    documents = np.arange(len(corpus.rows))
    documents[1::4] -= corpus.period_of(documents[1::4]) == corpus.period_of(documents[1::4] - 1)
    lengths = np.diff(corpus.offsets)[documents]
    write_array(folder / "tokens.npy", corpus.tokens[ranges(corpus.offsets[documents], lengths)])
    write_array(folder / "rows.npy", corpus.rows[documents])
    return completed(corpus, folder, offsets_of(lengths), "repeats")


def passages_of(model: OpenModel, count: int, random: np.random.Generator, length: int = 25) -> np.ndarray:
    """(count, length) words: runs of the text in random order, so that the source itself does not change."""
    corpus = model.text("")
    starts = length * random.choice(len(corpus.tokens) // length, count, replace=False)
    return np.array(corpus.words, object)[corpus.tokens[starts[:, None] + np.arange(length)]]


def of_moving_mix(first: OpenModel, second: OpenModel, seed: int) -> Iterator[dict[str, object]]:
    """The second source grows from a tenth of the passages to nine tenths over ten years.

    Ten changes are planted: from the sixth year on, in both sources, one word is written for another as well.
    """
    random, years = np.random.default_rng(seed), np.repeat(np.arange(10), 2500)
    is_second = random.random(len(years)) < 0.1 + 0.8 * years / 9
    words = np.where(is_second[:, None], *(passages_of(each, len(years), random) for each in (second, first)))
    least = pd.concat([pd.Series(words[own].ravel()).value_counts() for own in (is_second, ~is_second)], axis=1)
    planted, donors = random.choice(least.index[least.min(axis=1, skipna=False).between(100, 300)], (2, 10), False)
    for word, donor in zip(planted, donors, strict=True):
        words[(words == donor) & (years >= 5)[:, None]] = word
    table = pd.DataFrame({"text": map(" ".join, words), "date": (2000 + years).astype(str), "venue": is_second})
    model = opened(dw2v.train(table, "1y", language="none"))
    ids = np.flatnonzero(np.asarray(model.counts).sum(axis=0) >= 30)
    for adjust in ("", "venue"):
        changed = judge_words(Scope(model), ids, adjust=adjust).table.set_index("word")["verdict"] == CHANGED
        others = changed.drop([*planted, *donors], errors="ignore")
        yield {
            "test": "adjusted" if adjust else "unadjusted",
            "false findings": f"{others.sum()} of {len(others):,}",
            "planted changes found": f"{changed[planted].sum()} of {len(planted)}",
        }


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--only", choices=COLUMNS, action="append")
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--mix", action="store_true", help="only the two sources whose mix moves")
    options, rows = parser.parse_args(), []
    if options.mix or not options.only:
        (_, first), (_, second) = models_of(options.data, "sotu", "UN debates")
        show("Two sources whose mix moves", list(of_moving_mix(first, second, options.seed)))
    if options.mix:
        return
    for name, real in models_of(options.data, *(options.only or COLUMNS)):
        with collected_warnings(), refitted(real, shuffled, options.seed) as model:
            trials = [*of_words(model), *of_queries(model, COLUMNS[name])]
            trials += [*at_dates(model), *of_leaders(real, COLUMNS[name])]
            with refitted(model, with_repeats) as repeating:
                trials += of_words(repeating, "a quarter of the documents repeated")
            rows += [
                {"claim": claim, "corpus": name, "trials": len(each), "false_alarms": each.sum()}
                for claim, each in trials
            ]
            rows += controls.false_alarms(name, model)
            rows += groups.false_alarms(real, name) if name in groups.SPEAKERS else []
    table = pd.DataFrame(rows).query("trials > 0")
    table["rate"] = [
        f"{alarms / trials:.1%} of {trials:,}" for alarms, trials in table[["false_alarms", "trials"]].to_numpy()
    ]
    wide = table.pivot_table("rate", "claim", "corpus", "first", sort=False)
    show("False alarms", wide.reset_index())


if __name__ == "__main__":
    main()
