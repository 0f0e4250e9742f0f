"""What is recorded about a corpus, in source.json and corpus.json. A default stands for what older models omit."""

from typing import Any

import msgspec

from dw2v_core.corpus.periods import Period


class JoinedTable(msgspec.Struct, frozen=True, kw_only=True):
    """A table that was joined to a trained model."""

    keys: list[str]  # its columns that found the rows
    columns: list[str]  # those that it gave to the documents
    notes: list[str]  # the first says that it was joined, and the others are warnings


class SourceFacts(msgspec.Struct, frozen=True, kw_only=True):
    """What was read, before it was split into words."""

    key: str = ""
    credit: str = ""
    inputs: list[str] = []
    text_columns: list[str] = []
    date_column: str | None = None
    columns: list[str] = []  # of metadata
    joined: list[JoinedTable] = []
    taken: list[str] = []  # sentences that say which columns gave the text and the dates
    notes: list[str] = []
    added: tuple[int, int] = (0, 0)  # when text was last added: the new documents, and all that were offered


class Outline(msgspec.Struct, frozen=True, kw_only=True):
    """The source and size of a corpus, which a model may have without its text."""

    source: SourceFacts
    documents: list[int]  # by period
    words: list[int]  # by period, including those without a vector
    min_count: int


class CorpusFacts(Outline, frozen=True, kw_only=True):
    key: str
    periods: list[Period]
    tokens: list[int]  # by period, the occurrences of words with a vector
    shard_rows: list[int]
    language: str
    tokenizer: dict[str, Any]  # the arguments of a Tokenizer
    own_tokenizer: bool  # the user's function, which is not stored
    notes: list[str]
    remarks: list[str] = []  # the notes that are not warnings
