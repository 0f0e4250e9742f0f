"""The test of groups: false alarms on groups that mean nothing, and a meaning planted in one."""

import copy

import numpy as np
from common import BANDS, data_parser, models_of, show

from dw2v_core.analyses.groups.distance import PERMUTATIONS, Pair, Sample
from dw2v_core.analyses.groups.units import unit_column, units_of
from dw2v_core.compute.arrays import offsets_of
from dw2v_core.corpus.store import Corpus
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.search import Uses

SPEAKERS = {"sotu": "president", "UN debates": "country"}
A_SIDE = 100


def is_found(sample: Sample) -> float:
    """NaN if the question is declined."""
    return np.nan if sample.obstacle() or not sample.has_enough_units() else sample.test(PERMUTATIONS)[1] <= 0.05


def with_repeats(corpus: Corpus, random: np.random.Generator) -> Corpus:
    """The same corpus with a quarter of its documents twice, and without training again."""
    times = 1 + (random.random(len(corpus.rows)) < 0.25)
    documents, twin = np.repeat(np.arange(len(times)), times), copy.copy(corpus)
    lengths = np.diff(corpus.offsets)[documents]
    twin.offsets, twin.rows, twin.bounds = offsets_of(lengths), corpus.rows[documents], offsets_of(times)[corpus.bounds]
    shifts = np.repeat(corpus.offsets[documents] - twin.offsets[:-1], lengths)
    twin.tokens = corpus.tokens[shifts + np.arange(len(shifts))]
    twin.fingerprints, twin._coded = corpus.fingerprints[documents], {}
    return twin


def false_alarms(model: OpenModel, corpus: str, words: int = 100, seed: int = 0) -> list[dict[str, object]]:
    """How often two random groups are said to differ, with the unit that the product finds. `corpus` is its name.

    Each word gets new groups. Any p ≤ 0.05 is an alarm, and a question that is declined is no trial.
    """
    random, text, counts = np.random.default_rng(seed), model.text(""), np.asarray(model.counts).sum(axis=0)
    repeated, speaker = with_repeats(text, random), SPEAKERS[corpus]
    cases = [(f"shuffled by {speaker}, words of {band}", text, speaker, bounds) for band, bounds in BANDS.items()]
    cases += [
        (f"shuffled by {column or 'document'}, a quarter of the documents repeated", repeated, column, (100, np.inf))
        for column in (speaker, None)
    ]
    rows: list[dict[str, object]] = []
    for claim, source, column, (least, most) in cases:
        shuffled = source.metadata(column)[0] if column else source.rows  # a repeat has its original's row
        chosen = random.permutation(np.flatnonzero((counts >= least) & (counts < most)))[:words].tolist()
        uses, found = Uses.of_words(source, chosen), []
        for form in range(len(chosen)):
            sides = (random.permutation(shuffled.max() + 1) % 2)[shuffled]
            pair = Pair(sides, units_of(source, sides, unit_column(source, sides, by="")))
            found.append(is_found(pair.sample(model, uses[uses.forms == form], 2000)))
        tally = {"trials": int(np.isfinite(found).sum()), "false_alarms": int(np.nansum(found))}
        rows.append({"claim": f"Groups differ: {claim}", "corpus": corpus} | tally)
    return rows


def planted(model: OpenModel, word: int, other: int, share: float, random: np.random.Generator) -> float:
    """100 documents a side. On one side, this share of the documents say the other word in the word's place."""
    corpus = model.text("")
    documents = np.arange(corpus.bounds[-1])
    uses, sides = Uses.of_words(corpus, [word, other]), np.full(len(documents), -1)
    swapped = random.permutation(np.unique(uses.documents[uses.forms == 1]))[: round(share * A_SIDE)]
    own = random.permutation(np.setdiff1d(uses.documents[uses.forms == 0], swapped))[: 2 * A_SIDE - len(swapped)]
    sides[own[:A_SIDE]], sides[own[A_SIDE:]], sides[swapped] = 0, 1, 1
    uses = uses[uses.forms == np.isin(uses.documents, swapped)]
    return is_found(Pair(sides, documents).sample(model, uses, 2000))


if __name__ == "__main__":
    models = dict(models_of(data_parser(__doc__).parse_args().data, *SPEAKERS))
    rows = [row for name, model in models.items() for row in false_alarms(model, name, words=600, seed=1)]
    show("False alarms at the 5% level", rows)
    model, random = models["UN debates"], np.random.default_rng(0)
    common = np.flatnonzero(np.asarray(model.counts).sum(axis=0) >= 1000)
    pairs = [random.choice(common, 2, replace=False).tolist() for _ in range(200)]
    found = {share: np.nanmean([planted(model, *pair, share, random) for pair in pairs]) for share in (1.0, 0.3)}
    show("Another meaning, in a share of one group", [{"share": each, "found": found[each]} for each in found])
