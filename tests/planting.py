"""Planting changes of meaning in a real corpus, for the tests and the benchmark."""

import numpy as np

from dw2v_core.compute.arrays import cosine, offsets_of
from dw2v_core.corpus.permutation import completed
from dw2v_core.disk import storage
from dw2v_core.disk.npy import write_array


def plant(corpus, folder, kind, count, pooled, seed=0):
    """From some period on, an unrelated donor of like frequency lends its uses to each mid-frequency target.

    replacement: the target's own uses go. mixture: they stay. gradual: replacement grows from the first period to
    the last. frequency: no donor; 90% of the target's uses go. rise: no donor; 95% of its earlier uses go.
    explosion: a replacement, with 5 to 15 uses left before and a donor that has 200 or more after.
    Returns the corpus, and each target's period.
    """
    random = np.random.default_rng(seed)
    periods, words = corpus.counts.shape
    middle = np.arange(words // 16, words // 4)
    if kind in ("rise", "explosion"):
        middle = np.flatnonzero(corpus.counts[2 * periods // 3 :].sum(axis=0) >= 210)[-8 * count :]
    steady = middle[(corpus.counts[:, middle] > 0).mean(axis=0) >= 0.75]
    free = set(steady)
    tokens = np.array(corpus.tokens)
    planted = {}
    for target in random.permutation(steady):
        if len(planted) == count:
            break
        if target not in free:
            continue
        donor = min(
            (word for word in free if cosine(pooled[word], pooled[target]) < 0.2), key=lambda word: abs(word - target)
        )
        free -= {target, donor}
        split = planted[corpus.words[target]] = int(random.integers(periods // 3, 2 * periods // 3 + 1))
        if kind in ("rise", "explosion"):
            early = random.permutation(np.flatnonzero(corpus.tokens[: corpus.period_offsets(split)[0]] == target))
            tokens[early[len(early) // 20 if kind == "rise" else random.integers(5, 16) :]] = -1
        for period in range(periods) if kind != "rise" else ():
            share = period / (periods - 1) if kind == "gradual" else period >= split
            start, stop = corpus.period_offsets(period)[[0, -1]]
            own, lent = (start + np.flatnonzero(corpus.tokens[start:stop] == word) for word in (target, donor))
            tokens[own[random.random(len(own)) < share * {"mixture": 0, "frequency": 0.9}.get(kind, 1)]] = -1
            tokens[lent[random.random(len(lent)) < share * (kind != "frequency")]] = target
    folder.mkdir(parents=True)
    write_array(folder / "tokens.npy", tokens[tokens >= 0])
    storage.share(corpus.folder / "rows.npy", folder / "rows.npy")
    return completed(corpus, folder, offsets_of(tokens >= 0)[corpus.offsets], f"{kind} {count} {seed}"), planted
