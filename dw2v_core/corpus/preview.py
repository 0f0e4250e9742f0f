"""What was found in a source, before any training."""

import hashlib
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from dw2v_core import storage
from dw2v_core.cache import cache_folder
from dw2v_core.corpus.periods import show_date
from dw2v_core.corpus.store import Corpus


def keep_uploads(files: Mapping[str, bytes]) -> list[str]:
    """Write uploaded files where a command can read them again, and return what to name as the source."""
    digest = hashlib.sha256()
    for name, content in sorted(files.items()):
        digest.update(name.encode() + hashlib.sha256(content).digest())
    folder = cache_folder() / f"uploads-{digest.hexdigest()[:12]}"
    names = {Path(name.replace("\\", "/")).name.lstrip(".") or "upload": content for name, content in files.items()}
    with storage.explained_disk_errors(), storage.lock(folder):
        if not folder.exists():
            with storage.replacing(folder) as scratch:
                for name, content in names.items():
                    (scratch / name).write_bytes(content)
    return [str(folder / next(iter(names)) if len(names) == 1 else folder)]


def findings(corpus: Corpus) -> str:
    info, source = corpus.info, corpus.info["source"]
    sentences = [
        f"{sum(info['documents']):,} documents and {sum(info['words']):,} words in {len(corpus.periods)} periods.",
        f"{len(corpus.words):,} different words get vectors.",
        f"Text is from: {', '.join(source['text_columns']) or 'the files'}.",
        f"Dates are from: {source['date_column'] or 'the names'}.",
    ]
    return " ".join(sentences + [f"Kept with passages: {', '.join(source['columns'])}."] * bool(source["columns"]))


def sample(corpus: Corpus, count: int = 4) -> pd.DataFrame:
    numbers = np.unique(np.linspace(0, corpus.bounds[-1] - 1, count).astype(int))
    rows = [
        (corpus.periods[period].label, show_date(document["date"]), document["text"][:200])
        for period, document in zip(corpus.period_of(numbers), corpus.documents(numbers), strict=True)
    ]
    return pd.DataFrame(rows, columns=["period", "date", "text"])
