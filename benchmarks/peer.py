"""gensim's skip-gram, on text already cut to our vocabulary."""

import itertools
import time
from pathlib import Path

import numpy as np
from gensim.models import Word2Vec

import dw2v_core as dw2v
from dw2v_core.disk import storage
from dw2v_core.disk.npy import write_array
from dw2v_core.model import folder
from dw2v_core.model.model import opened
from dw2v_core.training.methods import align


def skip_gram(model: dw2v.Model, scratch: Path, *, pooled: bool) -> tuple[dw2v.Model, float]:
    """One run a period and Procrustes, or one pooled run. Returns it as a model, and its seconds."""
    corpus = opened(model).text("The benchmark")
    words = np.array(model.words, object)
    scratch.mkdir()
    files = [scratch / f"{0 if pooled else period}.txt" for period in range(len(model.periods))]
    for period, path in enumerate(files):
        with path.open("a", encoding="utf-8") as file:
            for start, stop in itertools.pairwise(corpus.period_offsets(period).tolist()):
                print(*words[corpus.tokens[start:stop]], file=file)

    started = time.perf_counter()
    vectors = np.zeros((*corpus.counts.shape, 100), np.float32)
    for period, path in enumerate(dict.fromkeys(files)):
        trained = Word2Vec(corpus_file=str(path), sg=1, vector_size=100, window=5, epochs=5, workers=2, min_count=3).wv
        vectors[slice(None) if pooled else period, opened(model).exact_ids(trained.index_to_key)] = trained.vectors
    if not pooled:
        align(vectors, vectors.any(axis=2))
    seconds = time.perf_counter() - started

    result = scratch / "model"
    for name in ("words.parquet", "counts.npy"):
        storage.share(model.folder / name, result / name)
    write_array(result / "vectors.npy", vectors)
    folder.finish(result, key="gensim", periods=opened(model).spans, settings=None, imported="gensim")
    return dw2v.load(result), seconds
