"""Tokenised shards → one corpus: periods, a vocabulary, and token ids in period order."""

import dataclasses
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dw2v_core.compute.arrays import blocks, offsets_of, ranges
from dw2v_core.compute.work import Workers, threads
from dw2v_core.config.settings import Settings
from dw2v_core.corpus import periodization, vocabulary
from dw2v_core.corpus.facts import CorpusFacts, SourceFacts
from dw2v_core.corpus.token_shards import read_dates, read_tokens
from dw2v_core.corpus.tokenizer import Tokenizer
from dw2v_core.corpus.word_lists import stop_list
from dw2v_core.disk import storage
from dw2v_core.disk.npy import new_array, read_array, write_array
from dw2v_core.errors import Dw2vError, listed, named
from dw2v_core.reading import shards
from dw2v_core.reading.report import Remark

_LITTLE_TEXT = 20_000


@dataclasses.dataclass(frozen=True)
class _Shard:
    folder: Path
    period_of_date: np.ndarray
    repeats: np.ndarray | None = None  # rows that repeat an earlier document

    def period_of_documents(self) -> np.ndarray:
        """−1 for a document that is left out."""
        period = self.period_of_date[read_array(self.folder / "date_rows.npy")]
        if self.repeats is not None:
            period[self.repeats] = -1
        return period


def build_corpus(
    folder: Path,
    tokens: Path,
    tokenizer: Tokenizer,
    settings: Settings,
    workers: Workers,
    key: str,
    source: SourceFacts,
) -> CorpusFacts:
    """Write the corpus's arrays and word tables into `folder`."""
    folders = sorted(path for path in tokens.iterdir() if path.is_dir())
    dates = [read_dates(each) for each in folders]
    spans, period_of_date, notes = periodization.cut(
        pd.concat(dates, ignore_index=True), settings.period, settings.period_order, settings.date_order
    )
    parts = list(map(_Shard, folders, np.split(period_of_date, np.cumsum([len(each) for each in dates]))))

    if settings.deduplicate:
        repeats = _repeats(workers.run("Finding duplicates", _fingerprints, parts))
        parts = [dataclasses.replace(part, repeats=rows) for part, rows in zip(parts, repeats, strict=True)]
        notes.append(Remark(f"{sum(map(len, repeats)):,} documents repeat another of their period and were left out."))

    seen = vocabulary.merge_counts(workers.each("Choosing words", _count_types, parts))
    min_count = settings.min_count or vocabulary.default_min_count(pc.sum(seen["count"]).as_py() or 0)
    keep = [" ".join(tokenizer.words(word)) for word in (*settings.keep_words, *settings.phrase_list)]
    stop = stop_list(settings.language, settings.stop_words, tokenizer.edition)
    seen = vocabulary.choose(seen, stop=stop, keep=keep, min_count=min_count, most=settings.max_words)
    kept = seen[seen["left_out"] == ""]
    kept[["word"]].to_parquet(folder / "words.parquet", index=False)
    seen[seen["left_out"] != ""].to_parquet(folder / "left_out.parquet", index=False)
    if missing := sorted(set(keep) - set(kept["word"])):
        notes.append(f"These keep-words or phrases never occur in the text: {listed(missing)}.")

    pieces = folder / "pieces"
    pieces.mkdir()
    words = pa.array(kept["word"], pa.large_string())
    sizes = np.array(workers.run("Numbering words", _encode, parts, words, len(spans), pieces))
    shard_rows = [int(each["documents"].sum()) for each in dates]
    _gather(folder, [pieces / part.folder.name for part in parts], sizes, shard_rows, len(kept))
    shutil.rmtree(pieces)

    documents, kept_tokens, all_words = sizes.sum(axis=0).tolist()
    notes += _size_notes([span.label for span in spans], np.array(all_words), np.array(kept_tokens))
    notes = [*map(Remark, source.taken), *notes]
    return CorpusFacts(
        key=key,
        source=source,
        periods=spans,
        documents=documents,
        words=all_words,
        tokens=kept_tokens,
        shard_rows=shard_rows,
        min_count=min_count,
        language=tokenizer.language,
        tokenizer={
            "pretokenized": tokenizer.pretokenized,
            "edition": tokenizer.edition,
            "language": tokenizer.language,
            "lemmas": tokenizer.lemmas,
            "segments": tokenizer.segments,
        },
        own_tokenizer=tokenizer.custom is not None,
        notes=notes,
        remarks=[note for note in notes if isinstance(note, Remark)],
    )


def thin_periods(words: np.ndarray) -> np.ndarray:
    """Periods with under a quarter of the median period's text."""
    return words < np.median(words) / 4


def _size_notes(labels: list[str], words: np.ndarray, tokens: np.ndarray) -> list[str]:
    if np.count_nonzero(tokens) < 2:
        raise Dw2vError(
            f"Fewer than two periods have any word of the vocabulary. Add text, or lower {named('min_count')}."
        )
    notes = []
    if thin := [labels[index] for index in np.flatnonzero(thin_periods(words))]:
        notes.append(f"Sparse periods, with under a quarter of the usual text, are noisier: {listed(thin)}.")
    if np.median(words) < _LITTLE_TEXT:
        notes.append(
            f"There is little text: about {np.median(words):,.0f} words a period. Below {_LITTLE_TEXT:,}, much "
            "of the movement you see is noise. Add text, or choose longer periods."
        )
    return [Remark(note) for note in notes]


def _count_types(shard: _Shard) -> pa.Table:
    encoded = read_tokens(shard.folder)
    inside = np.repeat(shard.period_of_documents() >= 0, np.diff(encoded.offsets))
    counts = np.bincount(encoded.ids[inside], minlength=len(encoded.types))
    return pa.table({"word": encoded.types, "count": counts}).filter(counts > 0)


def _encode(shard: _Shard, words: pa.Array, period_count: int, pieces: Path) -> np.ndarray:
    """Write the shard's vocabulary ids in period order; return its documents, tokens and words by period."""
    encoded = read_tokens(shard.folder)
    ids = pc.index_in(encoded.types, words).fill_null(-1).to_numpy()[encoded.ids]
    known = np.flatnonzero(ids >= 0)
    offsets = np.searchsorted(known, encoded.offsets)
    period = shard.period_of_documents()
    rows = np.argsort(period, kind="stable")[np.count_nonzero(period < 0) :]
    lengths = np.diff(offsets)[rows]
    piece = pieces / shard.folder.name
    piece.mkdir(exist_ok=True)
    write_array(piece / "tokens.npy", ids[known[ranges(offsets[rows], lengths)]])
    write_array(piece / "lengths.npy", lengths)
    write_array(piece / "rows.npy", rows)
    weights = (None, lengths, np.diff(encoded.offsets)[rows])
    return np.array([np.bincount(period[rows], each, period_count) for each in weights], np.int64)


def _gather(folder: Path, pieces: list[Path], sizes: np.ndarray, shard_rows: list[int], word_count: int) -> None:
    """Copy each shard's run of each period to its place in the corpus's arrays."""
    document_sizes, token_sizes = sizes[:, 0], sizes[:, 1]
    first_document, first_token = (
        offsets_of(each.T.ravel())[:-1].reshape(each.T.shape).T for each in (document_sizes, token_sizes)
    )
    tokens = new_array(folder / "tokens.npy", (token_sizes.sum(),), np.int32)
    offsets = new_array(folder / "offsets.npy", (document_sizes.sum() + 1,), np.int64)
    rows = new_array(folder / "rows.npy", (document_sizes.sum(),), np.int64)
    first_row = offsets_of(np.array(shard_rows))

    def place(shard: int) -> None:
        ids, lengths, own_rows = (read_array(pieces[shard] / f"{name}.npy") for name in ("tokens", "lengths", "rows"))
        tokens[ranges(first_token[shard], token_sizes[shard])] = ids
        documents = ranges(first_document[shard], document_sizes[shard])
        offsets[1:][documents] = lengths  # summed below
        rows[documents] = first_row[shard] + own_rows

    # On this machine even when a cluster does the rest: only one machine may write to a memory map.
    with threads() as local:
        local.run("", place, range(len(pieces)))
    np.cumsum(offsets, out=offsets)
    write_array(folder / "counts.npy", count_words(tokens, offsets_of(token_sizes.sum(axis=0)), word_count))


def count_words(tokens: np.ndarray, edges: np.ndarray, word_count: int) -> np.ndarray:
    """(periods, words), for the periods that `edges` delimit."""
    counts = np.zeros((len(edges) - 1, word_count), np.int64)
    for period, run in enumerate(np.split(tokens, edges[1:-1])):
        for block in blocks(len(run), 1_000_000):
            counts[period] += np.bincount(run[block], minlength=word_count)
    return counts


def share_documents(source: Path, target: Path) -> None:
    for shard in shards.shard_files(source / "documents"):
        storage.share(shard, target / "documents" / shard.name)


def _fingerprints(shard: _Shard) -> np.ndarray:
    """64 bits for each document, comparable between shards."""
    encoded, periods = read_tokens(shard.folder), shard.period_of_documents()
    of_word = pd.util.hash_array(encoded.types.to_numpy(zero_copy_only=False))
    lengths = np.diff(encoded.offsets)
    places = ranges(np.zeros(len(lengths), np.int64), lengths).astype(np.uint64)
    running = np.cumsum(np.append(np.uint64(0), pd.util.hash_array(of_word[encoded.ids] + places)))
    return np.diff(running[encoded.offsets]) + periods.astype(np.uint64)


def _repeats(by_shard: list[np.ndarray]) -> list[np.ndarray]:
    """For each shard, the rows whose fingerprint has been seen before."""
    repeated = np.ones(sum(map(len, by_shard)), bool)
    repeated[np.unique(np.concatenate(by_shard), return_index=True)[1]] = False
    return [np.flatnonzero(part) for part in np.split(repeated, np.cumsum(list(map(len, by_shard)))[:-1])]
