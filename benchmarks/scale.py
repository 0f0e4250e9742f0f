"""Training on synthetic Zipf text at 1× and 10× the headlines' size."""

import tempfile
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from common import cold_cache, hardware, measure_command, show

PERIODS = 25
DOCUMENT_LENGTH = 20
TOPICS = 50


def write_corpus(folder: Path, tokens: int, vocabulary: int) -> None:
    """Word ranks follow Zipf's law; half of a document's words are nudged to its topic."""
    random = np.random.default_rng(0)
    words = pa.array([f"w{rank}" for rank in range(vocabulary)])
    shares = np.cumsum(1 / np.arange(10, vocabulary + 10))
    for period in range(PERIODS):
        documents = tokens // PERIODS // DOCUMENT_LENGTH
        ids = np.searchsorted(shares, random.random((documents, DOCUMENT_LENGTH)) * shares[-1])
        topical = ids - ids % TOPICS + random.integers(TOPICS, size=(documents, 1))
        ids = np.where(random.random(ids.shape) < 0.5, topical, ids).ravel()
        lists = pa.ListArray.from_arrays(np.arange(0, len(ids) + 1, DOCUMENT_LENGTH), words.take(ids))
        table = pa.table({"year": np.full(documents, 2000 + period), "text": pc.binary_join(lists, " ")})
        pq.write_table(table, folder / f"{period}.parquet", row_group_size=50_000)


def main() -> None:
    rows: list[dict[str, object]] = []
    for tokens, vocabulary in ((15_000_000, 25_000), (150_000_000, 25_000), (150_000_000, 100_000)):
        with tempfile.TemporaryDirectory() as text, cold_cache() as home:
            write_corpus(Path(text), tokens, vocabulary)
            run = measure_command(
                "train", text, "--period=1y", "--min-count=1", f"--max-words={vocabulary}", "--out", home / "model"
            )
            files = {file.stat().st_ino: file.stat().st_size for file in home.rglob("*") if file.is_file()}
            run["disk GB"] = sum(files.values()) / 1e9  # By inode: the model and the cache share files.
        rows.append({"tokens": f"{tokens:,}", "words": f"{vocabulary:,}"} | run)
    show(f"On {hardware()}", rows, 2)


if __name__ == "__main__":
    main()
