"""Train on the New York Times headlines, and pack the vectors, counts and verdicts as the built-in model `headlines`.

The file is large and lives in git, so run this only when the default method changes. When the verdict's rule or the
kinds change, --verdicts-only renews the small file of verdicts.
"""

import argparse
import re
from collections.abc import Iterator

import numpy as np
import pandas as pd

import dw2v_core as dw2v
from dw2v_core.analyses.changes.ranking import every_word
from dw2v_core.analyses.suggestions import papers_queries
from dw2v_core.analyses.verdict.rule import judge
from dw2v_core.analyses.verdict.significance import Sample
from dw2v_core.analyses.verdict.turns import Paths
from dw2v_core.corpus.facts import Outline, SourceFacts
from dw2v_core.corpus.store import Corpus
from dw2v_core.model import headlines
from dw2v_core.model.model import opened
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.scope import Scope
from dw2v_core.uses.search import Uses, located
from dw2v_core.uses.text_index import index_of
from dw2v_core.uses.vectors import solved_by_form

STOP_WORDS, PAIRS, TRIPLES, RARE_WORDS = 200, 4500, 300, 2000  # the commonest of each, as many as fit
LEAST_ASSOCIATION = 0.35  # normalised PMI: 0 is chance, 1 is never apart
CREDIT = "Headlines of the New York Times, as collected in sami-amer/headline-effects"
NO_TEXT = (
    "the headlines model has only vectors and counts, since the headlines are copyrighted. "
    "To get text of your own, run: dw2v download nyt --from 1997 --to 2021"
)


def common_queries(corpus: Corpus) -> Iterator[Uses]:
    """The uses of the commonest words without a vector, and runs of two and three words that belong together."""
    index = index_of(corpus)
    ids, types = np.asarray(index.ids[: index.stops.max()], np.int64), np.array(index.types.to_pylist(), object)
    reasons = pd.read_parquet(corpus.folder / "left_out.parquet").set_index("word")["left_out"].reindex(types)
    is_stop, has_vector = (reasons == "stop").to_numpy(), reasons.isna().to_numpy()
    documents = index.document_of(np.arange(len(ids)))
    counts = np.bincount(ids[documents >= 0], minlength=len(types))
    continues = np.r_[(documents[1:] == documents[:-1]) & ~index.pauses[1 : len(ids)], False] & (documents >= 0)
    kinds = [
        (STOP_WORDS, 1, is_stop[ids] & (documents >= 0)),
        (PAIRS, 2, continues & ~is_stop[ids] & ~np.roll(is_stop[ids], -1)),
        (TRIPLES, 3, continues & np.roll(continues, -1) & has_vector[ids] & np.roll(has_vector[ids], -2)),
        (RARE_WORDS, 1, (reasons == "rare").to_numpy()[ids] & (documents >= 0)),
    ]
    for most, length, begins in kinds:
        places, shape = np.flatnonzero(begins), (len(types),) * length
        runs, keys = pd.factorize(np.ravel_multi_index([ids[places + step] for step in range(length)], shape))
        words, shares = np.array(np.unravel_index(keys, shape)), np.bincount(runs) / counts.sum()
        by_chance = np.log(counts[words] / counts.sum()).sum(axis=0)
        belongs = np.log(shares) - by_chance >= -LEAST_ASSOCIATION * (length - 1) * np.log(shares) - 1e-9
        chosen = np.argsort(-shares * belongs, kind="stable")[:most]
        forms = pd.Index(chosen).get_indexer(runs)
        spellings = [" ".join(run) for run in types[words[:, chosen].T]]
        yield located(corpus, index, places[forms >= 0], forms[forms >= 0], spellings)


def answers(model: OpenModel, uses: Uses) -> tuple[np.ndarray, np.ndarray, pd.DataFrame]:
    """The vectors, counts and verdicts that the model gives these queries. Its words keep all their occurrences."""
    scope, (vectors, counts), tables = Scope(model), solved_by_form(model, uses), []
    uses = uses.distinct()
    uses = uses[np.argsort(uses.forms, kind="stable")]
    for forms in np.array_split(np.arange(len(uses.spellings)), 20):
        own = uses[slice(*np.searchsorted(uses.forms, [forms[0], forms[-1] + 1]))]
        sample = Sample.of(own, own.forms - forms[0], len(forms), scope.periods)
        tables.append(judge(scope, Paths(vectors[:, forms], counts[:, forms]), sample))
    verdicts = pd.concat(tables).assign(word=uses.spellings, obstacle="", kind="use", warning="", boilerplate=0.0)
    return vectors, counts, verdicts


def contents(model: OpenModel) -> tuple[np.ndarray, np.ndarray, pd.DataFrame]:
    """The vocabulary, and then the queries."""
    queries = [answers(model, uses) for uses in common_queries(model.text("Packing"))]
    vectors, counts, verdicts = zip((model.vectors, model.counts, every_word(Scope(model))), *queries, strict=True)
    return np.concatenate(vectors, axis=1), np.hstack(counts), pd.concat(verdicts, ignore_index=True)


def write(model: OpenModel, vectors: np.ndarray, counts: np.ndarray, verdicts: pd.DataFrame) -> None:
    facts, queries = model.text("Packing").facts, len(verdicts) - len(model)
    details = {
        "periods": model.manifest.periods,
        "settings": model.manifest.settings,
        "penalties": model.manifest.penalties,
        "adaptive_edition": model.manifest.adaptive_edition,
        "corpus": Outline(
            source=SourceFacts(credit=CREDIT), documents=facts.documents, words=facts.words, min_count=facts.min_count
        ),
        "no_text": NO_TEXT,
        "stored_queries": queries,
        "notes": [f"These are the rounded vectors of {len(model):,} words and {queries:,} phrases and other words."],
    }
    headlines.pack(headlines.PACKED, verdicts["word"].tolist(), vectors, counts, details)
    print(f"{headlines.PACKED}: {headlines.PACKED.stat().st_size / 1e6:.1f} MB")


def write_verdicts(verdicts: pd.DataFrame) -> None:
    if verdicts["word"].tolist() != list(dw2v.load(headlines.NAME).words):
        raise SystemExit("These are not the words of the packed model. Run again without --verdicts-only.")
    verdicts = verdicts.assign(id=range(len(verdicts)))
    measures = verdicts.select_dtypes("floating").columns.drop("p")
    verdicts[measures] = verdicts[measures].round(4)
    verdicts.to_parquet(headlines.VERDICTS, index=False, compression="zstd", compression_level=19, use_dictionary=False)


def train(source: str) -> OpenModel:
    papers_words = sorted({re.sub(r"-\d+$", "", query) for query in papers_queries()})
    return opened(dw2v.train(source, "1y", text="text", keep_words=papers_words))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", help="the folder nyt_headlines")
    parser.add_argument("--verdicts-only", action="store_true", help="keep the packed vectors and counts")
    arguments = parser.parse_args()
    trained = train(arguments.source)
    vectors, counts, verdicts = contents(trained)
    if not arguments.verdicts_only:
        write(trained, vectors, counts, verdicts)
    write_verdicts(verdicts)
