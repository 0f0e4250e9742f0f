"""What was found in a source, before any training."""

import glob
import hashlib
import itertools
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from dw2v_core.corpus.periods import show_date
from dw2v_core.corpus.store import Corpus
from dw2v_core.corpus.word_lists import languages
from dw2v_core.disk import cache, storage
from dw2v_core.reading.formats import TABLES

_AS_LETTERS = str.maketrans("0123456789", "abcdefghij")


def keep_uploads(files: Sequence[tuple[str, bytes]]) -> list[str]:
    """Write uploaded files where a command can read them again, and return what to name as the source."""
    placed = _placed(files)

    def write(folder: Path) -> None:
        for path, content in placed.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content)

    key = cache.key_of({path: hashlib.sha256(content).hexdigest() for path, content in placed.items()})
    return [str(cache.cached("uploads", key, write) / (next(iter(placed)) if len(placed) == 1 else "files"))]


def tables_beside(source: str) -> list[str]:
    """Tables in a folder of text, one of which may describe it."""
    folder = storage.user_path(source)
    files = itertools.islice(glob.iglob("*.*", root_dir=folder), 20_000)  # noqa: PTH207 (never raises)
    return sorted(str(folder / name) for name in files if Path(name).suffix.lower() in TABLES)[:50]


def _placed(files: Sequence[tuple[str, bytes]]) -> dict[str, bytes]:
    """Names may hold dates, so each file keeps its own: a namesake goes in a folder, named without digits."""
    placed = {}
    seen: Counter[str] = Counter()
    for given, content in sorted(files):
        *folders, name = given.replace("\\", "/").split("/")
        # An uploaded folder keeps its subfolders, whose names may hold dates too. No other path is followed.
        is_inside = all(re.fullmatch(r"[^.:][^:]*", each) for each in folders)
        name = "/".join([*(folders if is_inside else []), name.lstrip(".") or "upload"])
        earlier = seen[name.casefold()]  # some disks ignore case
        seen[name.casefold()] += 1
        folder = f"files/same-name-{str(earlier).translate(_AS_LETTERS)}" if earlier else "files"
        placed[f"{folder}/{name}"] = content
    return placed


def commonest(corpus: Corpus) -> str:
    """Of the words with vectors: the quickest sign of having read the wrong thing."""
    return ", ".join(corpus.words[:12])


def findings(corpus: Corpus) -> str:
    facts, source = corpus.facts, corpus.facts.source
    sentences = [
        f"{sum(facts.documents):,} documents and {sum(facts.words):,} words in {len(corpus.periods)} periods.",
        f"{len(corpus.words):,} different words get vectors, of which the commonest are: {commonest(corpus)}.",
        f"Text is from: {', '.join(source.text_columns) or 'the files'}.",
        f"Dates are from: {source.date_column or 'the names'}.",
        f"Language: {languages().get(facts.language, 'none').title()}.",
    ]
    if source.columns:
        sentences.append(f"Kept with passages: {', '.join(source.columns)}.")
    return " ".join(sentences)


def sample(corpus: Corpus, count: int = 4) -> pd.DataFrame:
    numbers = np.unique(np.linspace(0, corpus.bounds[-1] - 1, count).astype(int))
    rows = [
        (corpus.periods[period].label, show_date(document["date"]), document["text"][:200])
        for period, document in zip(corpus.period_of(numbers), corpus.documents(numbers), strict=True)
    ]
    return pd.DataFrame(rows, columns=["period", "date", "text"])
