"""A source → a corpus folder, through three cached steps: read, tokenise, number."""

import dataclasses
import shutil
import uuid
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from dw2v_core import storage
from dw2v_core.cache import cached, key_of
from dw2v_core.corpus import periods, reading, shards, tokenizing
from dw2v_core.corpus.building import build_corpus, share_documents
from dw2v_core.corpus.stop_lists import language_code
from dw2v_core.corpus.store import Corpus
from dw2v_core.corpus.tokens import Tokenizer
from dw2v_core.errors import Dw2vError
from dw2v_core.settings import Settings
from dw2v_core.work import Workers

SOTU_CREDIT = "State of the Union addresses, from the American Presidency Project (UC Santa Barbara)"

Split = Callable[[str], Iterable[str]]


@dataclasses.dataclass(frozen=True)
class Documents:
    """Dated text with a key of its content. `folder` reads it, if that is not done yet."""

    key: str
    folder: Callable[[], Path]
    description: Callable[[], dict[str, Any]]


def documents_of(source: reading.Source, settings: Settings, workers: Workers) -> Documents:
    inputs = reading.find_inputs(source)
    key = key_of(workers.run("", _fingerprint, inputs), settings.of_stage("read"))
    credit = SOTU_CREDIT if [each.name for each in inputs] == ["sotu"] else ""

    def build(folder: Path) -> None:
        reports = workers.run("Reading", _read, list(enumerate(inputs)), settings, folder)
        notes = reading.describe_skipped(reports)
        if not any(report.documents for report in reports):
            filtered = sum(report.filtered for report in reports)
            cause = [f"The filters removed {filtered:,} rows; check --where, --from and --to."] if filtered else []
            raise Dw2vError(" ".join(["No document with both text and a date was found.", *notes, *cause]))
        description = {
            "key": key,
            "credit": credit,
            "inputs": [report.name for report in reports],
            "text_columns": reports[0].text_columns,
            "date_column": reports[0].date_column,
            "columns": sorted({column for report in reports for column in report.columns}),
            "notes": notes,
        }
        storage.write_json(folder / "source.json", description)

    def folder() -> Path:
        return cached("documents", key, build)

    return Documents(key, folder, lambda: storage.read_json(folder() / "source.json"))


def documents_in(corpus: Corpus) -> Documents:
    return Documents(corpus.info["source"]["key"], lambda: corpus.folder, lambda: corpus.info["source"])


def corpus_key(documents: Documents, settings: Settings) -> str:
    return key_of(documents.key, settings.of_stage("tokens", "corpus"))


def with_own_key(documents: Documents) -> Documents:
    """For a user's tokeniser: a function's behaviour cannot be fingerprinted, so its output is never reused."""
    return dataclasses.replace(documents, key=uuid.uuid4().hex)


def check(settings: Settings) -> None:
    periods.check_rule(settings.period)
    language_code(settings.language)


def prepare(documents: Documents, settings: Settings, workers: Workers, split: Split | None = None) -> Corpus:
    key = corpus_key(documents, settings)
    tokenizer = Tokenizer(settings.pretokenized, custom=split)

    def tokenize(folder: Path) -> None:
        tokenizing.tokenize(folder, documents.folder() / "documents", tokenizer, settings, workers)

    def build(folder: Path) -> None:
        source = documents.description()
        tokens = cached("tokens", key_of(documents.key, settings.of_stage("tokens")), tokenize)
        info = build_corpus(folder, tokens, tokenizer, settings, workers)
        info |= {
            "key": key,
            "source": source,
            "notes": source["notes"] + info["notes"],
            "language": language_code(settings.language),
            "tokenizer": {"pretokenized": settings.pretokenized or split is not None},
            "own_tokenizer": split is not None,
        }
        storage.write_json(folder / "corpus.json", info)
        share_documents(documents.folder(), folder)

    return Corpus(cached("corpus", key, build))


def _fingerprint(each: reading.Input) -> str:
    return each.fingerprint()


def _read(numbered: tuple[int, reading.Input], settings: Settings, folder: Path) -> reading.Report:
    number, each = numbered
    scratch = folder / str(number)
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir()
    report = reading.read_input(each, settings, scratch)
    (folder / "documents").mkdir(exist_ok=True)
    for shard in shards.shard_files(scratch):
        shard.replace(folder / "documents" / f"{number:06}-{shard.name}")
    shutil.rmtree(scratch)
    return report
