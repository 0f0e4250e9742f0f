"""The test of groups on the UN debates: false alarms on groups that mean nothing, and a meaning planted in one."""

import time

import numpy as np
from common import data_parser, models_of, show

import dw2v_core as dw2v
from dw2v_core.analyses.groups.distance import PERMUTATIONS, Pair, Sample
from dw2v_core.uses.finding import Uses
from dw2v_core.work import threads

WORDS = 200
A_SIDE = 100

((_, model),) = models_of(data_parser(__doc__).parse_args().data, "UN debates")
corpus, random = model.text(""), np.random.default_rng(0)
countries, names = corpus.metadata("country")
documents = np.arange(len(countries))
lateness = corpus.period_of(documents) / (len(model.periods) - 1)
common = np.flatnonzero(np.asarray(model.counts).sum(axis=0) >= 1000)


def is_found(sample: Sample) -> float:
    """NaN if the question is declined."""
    return np.nan if sample.obstacle() or not sample.has_enough_units() else sample.test(PERMUTATIONS)[1] <= 0.05


def planted(word: int, other: int, share: float) -> float:
    """100 documents a side. On one side, this share of the documents say the other word in the word's place."""
    uses, sides = Uses.of_words(corpus, [word, other]), np.full(len(documents), -1)
    swapped = random.permutation(np.unique(uses.documents[uses.forms == 1]))[: round(share * A_SIDE)]
    own = random.permutation(np.setdiff1d(uses.documents[uses.forms == 0], swapped))[: 2 * A_SIDE - len(swapped)]
    sides[own[:A_SIDE]], sides[own[A_SIDE:]], sides[swapped] = 0, 1, 1
    uses = uses[uses.forms == np.isin(uses.documents, swapped)]
    return is_found(Pair(sides, documents).sample(model, uses, [word, other], 2000))


rows = []
with threads():
    for word in random.choice(common, WORDS, replace=False).tolist():
        uses, other = Uses.of_words(corpus, [word]), int(random.choice(common[common != word]))
        blocs = np.full(len(names), -1)
        blocs[random.choice(len(names), 40, replace=False)] = [0] * 25 + [1] * 15
        pairs = {
            "false alarms, sizes trend with time": Pair(
                (random.random(len(documents)) < 0.1 + 0.8 * lateness) * 1, documents
            ),
            "false alarms, blocs of countries": Pair(blocs[countries], countries),
            "the same, if documents were permuted": Pair(blocs[countries], documents),
        }
        row = {name: is_found(pair.sample(model, uses, [word], 2000)) for name, pair in pairs.items()}
        rows.append(
            row | {f"found, planted in {share:.0%} of a group": planted(word, other, share) for share in (1, 0.3)}
        )
results = {name: np.array([row[name] for row in rows], float) for name in rows[0]}
show(
    f"Shares of {WORDS} words at the 5% level",
    [
        {"case": name, "share": float(np.nanmean(each)), "declined": int(np.isnan(each).sum())}
        for name, each in results.items()
    ],
)

started = time.perf_counter()
dw2v.groups(dw2v.load(model.folder), "peace", by="country", groups={"A": names[:25], "B": names[25:40]})
print(f"\nOne answer, from opening the model: {time.perf_counter() - started:.1f} s")
