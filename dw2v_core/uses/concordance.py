"""Uses → the text around them, as it was written."""

import functools
import hashlib
import re
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import regex

from dw2v_core.compute import work
from dw2v_core.compute.arrays import offsets_of
from dw2v_core.compute.work import Progress
from dw2v_core.corpus import segmentation
from dw2v_core.corpus.periods import show_date
from dw2v_core.corpus.store import METADATA, Corpus
from dw2v_core.errors import Dw2vError, named
from dw2v_core.uses.search import Uses
from dw2v_core.uses.text_index import Wording, token_starts, wording_of

MOST_LINES = 200_000
COLUMNS = ["left", "match", "right", "period", "date", "source"]

Found = tuple[str, str, str, int]  # before, match, after, and the place in the text with its spaces made single
Document = dict[str, Any]

_REACH = 260  # characters on each side of the match, at most
_BATCH_TOKENS = 200_000
_FEW_DOCUMENTS = 50
_LONG = 100_000  # characters
_PARAGRAPH = "\u2029"
_SENTENCE_END = re.compile(rf"""[.!?。؟।](?<![A-Z]\.)(?<![MD]r\.)(?<!Mrs\.)["”’)]*\s+(?![a-z])|{_PARAGRAPH}\s*""")
# No space follows a sentence in these scripts.
_UNSPACED_END = regex.compile(
    rf"""(?:[。｡！？។။]|[!?](?=[”’」』）)]*[{segmentation.CJK}“「]))[!?！？]*[”’」』）)]*\s*|{_SENTENCE_END.pattern}"""
)


def lines(uses: Uses, *, wide: int = 0, with_ids: bool = False, progress: Progress | None = None) -> pd.DataFrame:
    """One row a use: COLUMNS, each metadata column, and `use_id` if it is asked for.

    The context is its sentence, or `wide` characters a side.
    """
    if len(uses) > MOST_LINES:
        raise Dw2vError(
            f"That makes {len(uses):,} lines, and the limit is {MOST_LINES:,}. "
            f"Choose fewer periods, or a random {named('sample')}."
        )
    corpus, id_of = uses.corpus, _naming(uses) if with_ids else None
    names = {
        METADATA + name: f"{name} (metadata)" if name in [*COLUMNS, "text", "use_id"] else name
        for name in corpus.columns
    }

    def line(found: Found, number: int, document: Document) -> list[str | None]:
        before, match, after, _ = found
        is_unspaced = corpus.tokenizer.segments and segmentation.has_unspaced(before + match + after)
        left, right = _cut_unspaced(before, match, after, wide) if is_unspaced else _cut(before, after, wide)
        row = [left, match, right, show_date(document["date"]), document["source"], *map(document.get, names)]
        return [*row, id_of(found, number, document)] if id_of else row

    columns = ["left", "match", "right", "date", "source", *names.values(), *["use_id"] * with_ids]
    table = pd.DataFrame(_in_context(uses, wide or _REACH, line, progress), columns=columns, dtype="str")
    labels = pd.array([period.label for period in corpus.periods], "str")
    table.insert(COLUMNS.index("period"), "period", labels.take(uses.periods))
    return table


def use_ids(uses: Uses) -> np.ndarray:
    """A lasting name for each use, from its document's date and text and its place there. No setting changes those.

    It starts with a letter, so that a spreadsheet keeps it as text.
    """
    return np.array(_in_context(uses, 0, _naming(uses)), object)


def _naming(uses: Uses) -> Callable[[Found, int, Document], str]:
    copies, names = _copies(uses.corpus, np.unique(uses.documents)), dict[int, str]()

    def id_of(found: Found, number: int, document: Document) -> str:
        if number not in names:
            content = f"{document['date']} {copies.get(number, 0)} {document['text']}"
            names[number] = hashlib.sha256(content.encode()).hexdigest()[:14]
        return f"u{names[number]}_{found[-1]}"

    return id_of


def _copies(corpus: Corpus, numbers: np.ndarray) -> dict[int, int]:
    """For those of the documents that may be repeats: how many before them have the same date and text."""
    alike = np.flatnonzero(pd.Index(corpus.fingerprints).isin(corpus.fingerprints[numbers]))
    alike = alike[pd.MultiIndex.from_arrays([corpus.fingerprints[alike], corpus.dates[alike]]).duplicated(keep=False)]
    alike = alike[np.argsort(corpus.rows[alike])]
    table = pd.DataFrame(corpus.documents(alike, ["date", "text"]), alike, ["date", "text"])
    return dict(zip(alike.tolist(), table.groupby(["date", "text"]).cumcount(), strict=True))


def quotations(table: pd.DataFrame) -> pd.DataFrame:
    """Lines as they are quoted: the sentence whole, its date, and all that is known of its source."""
    known = table.drop(columns=COLUMNS).add_prefix(METADATA).assign(source=table["source"])
    sources = list(map(source_of, known.to_dict("records")))
    return pd.DataFrame(
        {"text": table["left"] + table["match"] + table["right"], "date": table["date"], "source": sources}
    )


def source_of(document: dict[Any, Any]) -> str:
    details = [
        f"{name.removeprefix(METADATA)}: {value if len(value) <= 60 else value[:59] + '…'}"
        for name, value in document.items()
        if name.startswith(METADATA) and isinstance(value, str) and value
    ]
    return " · ".join([document["source"], *details])


def _in_context(
    uses: Uses, reach: int, describe: Callable[[Found, int, Document], Any], progress: Progress | None = None
) -> list[Any]:
    """What `describe` makes of each use, with its document's number and fields.

    Documents are split in batches, each once however many uses it holds.
    """
    order = np.argsort(uses.documents, kind="stable")
    corpus, uses, numbers = uses.corpus, uses[order], np.unique(uses.documents)
    locate = _locate_by_counting if corpus.is_searchable else _locate_by_spelling

    def read(batch: np.ndarray) -> list[Any]:
        documents = corpus.documents(batch)
        own = uses[slice(*np.searchsorted(uses.documents, [batch[0], batch[-1] + 1]))]
        rows, texts = np.searchsorted(batch, own.documents), [document["text"] for document in documents]
        found = locate(own, rows, texts, reach)
        return list(map(describe, found, own.documents.tolist(), (documents[row] for row in rows)))

    loads = np.cumsum(corpus.offsets[numbers + 1] - corpus.offsets[numbers] + 20)
    load = int(loads.max(initial=0))
    with work.threads(progress) as workers:
        # Short documents are quick to split but, being scattered, slow to read. So every thread gets some.
        count = max(load // _BATCH_TOKENS + 1, min(workers.size, len(numbers) // _FEW_DOCUMENTS))
        batches = np.split(numbers, np.flatnonzero(np.diff(loads * count // (load + 1))) + 1) if load else []
        described = [each for part in workers.each("Reading the passages", read, batches) for each in part]
    return [described[row] for row in np.argsort(order)]


def _split(corpus: Corpus, texts: tuple[str, ...]) -> tuple[Wording, np.ndarray]:
    array = pa.array(texts, pa.large_string())
    marked = pc.replace_substring_regex(array, r"\n\s*\n", f" {_PARAGRAPH} ")
    wording = wording_of(marked, corpus.tokenizer)
    return wording, offsets_of(token_starts(corpus, array, wording.words))


# The last long document, since a reader pages through one book. A Corpus in the key would keep its files open.
_last_long: dict[tuple[str, ...], tuple[Wording, np.ndarray]] = {}


def _locate_by_counting(uses: Uses, rows: np.ndarray, texts: list[str], reach: int) -> Iterator[Found]:
    """A use is found by counting words, so it is the very one that the model saw."""
    corpus, key = uses.corpus, (uses.corpus.facts.key, *texts)
    wording, tokens_before = split = _last_long.get(key) or _split(corpus, tuple(texts))
    if max(map(len, texts)) > _LONG:
        _last_long.clear()
        _last_long[key] = split
    starts, chunks, edges = wording.words.offsets[rows], wording.chunks.flatten(), wording.chunks.offsets.to_numpy()
    by_token = np.searchsorted(
        tokens_before, tokens_before[starts] + uses.starts - corpus.offsets[uses.documents], "right"
    )
    first = np.where(uses.words >= 0, starts + uses.words, by_token - 1)
    last = first + uses.lengths - 1
    ends = [np.searchsorted(wording.first_words, words, side="right") - 1 for words in (first, last)]
    places = [words - wording.first_words[chunk] for words, chunk in zip((first, last), ends, strict=True)]
    # Chunks to take on each side, enough to show that the text goes on beyond `reach`.
    sizes = offsets_of(pc.utf8_length(chunks).to_numpy() + 1)
    lows = np.maximum(np.searchsorted(sizes, sizes[ends[0]] - 2 * reach) - 1, edges[rows])
    highs = np.minimum(np.searchsorted(sizes, sizes[ends[1] + 1] + 2 * reach) + 1, edges[rows + 1])
    whole = pc.binary_join(pa.ListArray.from_arrays([0, len(chunks)], chunks), pa.scalar(" ", chunks.type))[0].as_py()
    spans = functools.cache(corpus.tokenizer.spans)
    for origin, low, one, one_end, start, other, other_end, stop, high in np.column_stack(
        [
            *(sizes[edges[rows]], sizes[lows]),
            *(sizes[ends[0]], sizes[ends[0] + 1] - 1, places[0]),
            *(sizes[ends[1]], sizes[ends[1] + 1] - 1, places[1]),
            sizes[highs] - 1,
        ]
    ).tolist():
        begin, end = one + spans(whole[one:one_end])[start][0], other + spans(whole[other:other_end])[stop][1]
        before, after = whole[max(low, begin - 2 * reach) : begin], whole[end : min(high, end + 2 * reach)]
        yield before, whole[begin:end], after, begin - origin


def _locate_by_spelling(uses: Uses, rows: np.ndarray, texts: list[str], reach: int) -> Iterator[Found]:
    """A user's own tokeniser is not kept with the model, so its words are looked for by their spelling."""
    corpus = uses.corpus

    @functools.cache
    def spans(row: int, word: str) -> list[tuple[int, int]]:
        patterns = (rf"(?<!\w){re.escape(word)}(?!\w)", re.escape(word))
        found = ([match.span() for match in re.finditer(each, texts[row], re.IGNORECASE)] for each in patterns)
        return next(filter(None, found), [(0, 0)])

    for row, document, place, form in zip(rows, uses.documents, uses.starts, uses.forms, strict=True):
        earlier = int((corpus.tokens[corpus.offsets[document] : place] == corpus.tokens[place]).sum())
        found, text = spans(row, uses.spellings[form]), texts[row]
        start, stop = found[min(earlier, len(found) - 1)]
        offset = len(re.sub(r"\s+", " ", re.sub(r"\n\s*\n", " . ", text[:start]), flags=re.ASCII))
        yield text[max(start - 2 * reach, 0) : start], text[start:stop], text[stop : stop + 2 * reach], offset


def _cut(before: str, after: str, wide: int) -> tuple[str, str]:
    """Down to the sentence, or to whole words within reach."""
    reach = wide or _REACH
    if not wide and (ends := list(_SENTENCE_END.finditer(before + "A", max(len(before) - reach, 0)))):
        before = before[ends[-1].end() :]
    elif len(before) > reach:
        before = "… " + before[-reach:].split(" ", 1)[-1]
    if not wide and (end := _SENTENCE_END.search(after, 0, reach)):
        after = after[: end.end()]
    elif len(after) > reach:
        after = after[:reach].rsplit(" ", 1)[0] + " …"
    return _single_spaced(before, after)


def _cut_unspaced(before: str, match: str, after: str, wide: int) -> tuple[str, str]:
    """As `_cut`, where spaces do not show the words, and a character may be twice as wide."""
    if not wide and (ends := list(_UNSPACED_END.finditer(before + match[:1]))):
        before = before[ends[-1].end() :]
    if not wide and (end := _UNSPACED_END.search(after)):
        after = after[: end.end()]
    reach = wide or _REACH
    left, right = segmentation.fitting(before, reach, from_end=True), segmentation.fitting(after, reach)
    return _single_spaced(
        "… " * (left < len(before)) + before[len(before) - left :], after[:right] + " …" * (right < len(after))
    )


def _single_spaced(before: str, after: str) -> tuple[str, str]:
    """The dot stands in for the match, so that a space beside it is kept."""
    return " ".join(f"{before}.".split())[:-1], " ".join(f".{after}".split())[1:]
