"""A source → a corpus folder, through three cached steps: read, tokenise, and map words to ids."""

import contextlib
import dataclasses
import functools
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from dw2v_core.compute.work import Workers
from dw2v_core.config.installation import BUILT_IN
from dw2v_core.config.settings import Settings
from dw2v_core.corpus import joining, lemmas, periodization, segmentation, subset, token_shards
from dw2v_core.corpus.facts import SourceFacts
from dw2v_core.corpus.language import language_of, sample_of
from dw2v_core.corpus.store import Corpus
from dw2v_core.corpus.token_ids import build_corpus, share_documents
from dw2v_core.corpus.tokenizer import EDITION, Tokenizer
from dw2v_core.corpus.word_lists import language_code, languages, stop_list
from dw2v_core.disk import storage
from dw2v_core.disk.cache import cached, key_of, scratch_space
from dw2v_core.errors import Dw2vError, listed, named, warn
from dw2v_core.reading import shards
from dw2v_core.reading.catalogue import Catalogue
from dw2v_core.reading.columns import find_column
from dw2v_core.reading.conditions import condition_of
from dw2v_core.reading.discovery import Source, find_catalogues, find_inputs
from dw2v_core.reading.documents import read_input
from dw2v_core.reading.filters import Filters
from dw2v_core.reading.inputs import Input, TextFiles
from dw2v_core.reading.report import Report, describe_columns, describe_skipped

SOTU_CREDIT = "State of the Union addresses, from the American Presidency Project (UC Santa Barbara)"
_FEWEST_SPACED = 50  # words between spaces, to show that text was segmented; a few names in English text do not
_ADDED = ", with added text"

Split = Callable[[str], Iterable[str]]


@dataclasses.dataclass(frozen=True)
class Documents:
    """Dated text with a key of its content. `opened` gives its folder, and reads it first if need be."""

    key: str
    opened: Callable[[], contextlib.AbstractContextManager[Path]]
    description: Callable[[], SourceFacts]
    edition: int = EDITION  # of the tokeniser; a saved model keeps the one that it was made with
    notes: tuple[str, ...] = ()  # for this run only; notes in the description pass on to a retrained model


def documents_of(source: Source, settings: Settings, workers: Workers) -> Documents:
    inputs = find_inputs(source, settings)
    tables = find_catalogues(settings)
    fingerprints = workers.run("", Input.fingerprint, [*inputs, *tables])
    key = key_of(fingerprints, settings.of_stage("read"), settings.pretokenized)
    credit = SOTU_CREDIT if [each.name for each in inputs] == [BUILT_IN] else ""

    def build(folder: Path) -> None:
        of_tables = Report("")
        files = [name for each in inputs if isinstance(each, TextFiles) for name in each.paths]
        catalogue = Catalogue(tables, settings, of_tables, files) if settings.metadata else None
        reports = workers.run("Reading", _read, list(enumerate(inputs)), settings, folder, catalogue)
        notes = describe_skipped([*reports, of_tables])
        if not any(report.documents for report in reports):
            if filtered := sum(report.filtered for report in reports):
                options = f"{named('where')}, {named('start')} and {named('end')}"
                notes.append(f"The filters removed {filtered:,} rows; check {options}.")
            raise Dw2vError(" ".join(["No document with both text and a date was found.", *notes]))
        description = SourceFacts(
            key=key,
            credit=credit,
            inputs=[report.name for report in reports],
            text_columns=reports[0].text_columns,
            date_column=reports[0].date_column,
            columns=sorted({column for report in reports for column in report.columns}),
            taken=describe_columns(reports),
            notes=notes,
        )
        storage.write_json(folder / "source.json", description)

    return _cached_documents(key, build)


def _cached_documents(key: str, build: Callable[[Path], None]) -> Documents:
    @functools.cache
    def folder() -> Path:
        return cached("documents", key, build)

    return Documents(
        key,
        lambda: contextlib.nullcontext(folder()),
        lambda: storage.read_record(folder() / "source.json", SourceFacts),
    )


def documents_in(corpus: Corpus) -> Documents:
    source = corpus.facts.source
    return Documents(source.key, corpus.files.reading, lambda: source, corpus.tokenizer.edition)


def filter_documents(documents: Documents, earlier: Settings, settings: Settings, workers: Workers) -> Documents:
    """Those of a model's documents that pass the filters that `settings` adds to `earlier`."""
    key, description = key_of(documents.key, settings.of_stage("read")), documents.description()
    # The stored documents have passed the earlier conditions, whose columns may not have been kept.
    before, after = Filters(earlier).wanted, Filters(settings).wanted
    added = [
        condition_of(name, value) for name, values in after.items() if values != before.get(name) for value in values
    ]
    subset.check_columns(description, settings, added)

    def build(folder: Path) -> None:
        (folder / "documents").mkdir()
        further = dataclasses.replace(settings, where=tuple(added))
        with documents.opened() as source:
            files = shards.shard_files(source / "documents")
            counts = workers.run("Filtering", subset.write_kept, files, further, folder)
        kept, total = map(sum, zip(*counts, strict=True))
        if not kept:
            raise Dw2vError(
                f"The filters removed all {total:,} of this model's documents. "
                f"Check {named('where')}, {named('start')} and {named('end')}."
            )
        note = f"Kept {kept:,} of an earlier model's {total:,} documents: {subset.describe_filters(settings)}."
        storage.write_json(folder / "source.json", replace(description, key=key, notes=[*description.notes, note]))

    return dataclasses.replace(_cached_documents(key, build), edition=documents.edition)


def join_documents(stored: Documents, new: Documents) -> Documents:
    """A model's documents, and those of `new` that it lacks."""
    key, old, fresh = key_of(stored.key, "joined", new.key), stored.description(), new.description()

    def build(folder: Path) -> None:
        with stored.opened() as first, new.opened() as second:
            counts = joining.write_joined(first, second, old.columns, folder)
        description = replace(
            old,
            key=key,
            added=counts,
            credit=old.credit and old.credit.removesuffix(_ADDED) + _ADDED,
            inputs=old.inputs + fresh.inputs,
            columns=sorted({*old.columns, *(joining.spelled(name, old.columns) for name in fresh.columns)}),
            taken=list(dict.fromkeys(old.taken + fresh.taken)),
            notes=list(dict.fromkeys(old.notes + fresh.notes)),
        )
        storage.write_json(folder / "source.json", description)

    documents = _cached_documents(key, build)
    added, total = documents.description().added
    if not added:
        for note in [*fresh.notes, f"Nothing was added: the model already has all {total:,} of these documents."]:
            warn(note)
        return stored
    note = f"Added {added:,} of {total:,} documents to the model's text."
    if added < total:
        note += f" Skipped {total - added:,} that it already has, with the same date and text."
    joined = dict.fromkeys(column for join in old.joined for column in join.columns)
    if lacking := [column for column in joined if not find_column(column, fresh.columns)]:
        note += f" The new ones came without {listed(lacking, 5)}, which joining the table again gives them."
    return dataclasses.replace(documents, edition=stored.edition, notes=(note,))


def check(settings: Settings) -> None:
    periodization.check_rule(settings.period)
    if settings.language != "auto":
        language = language_code(settings.language)
        if settings.lemmas:
            lemmas.lemmatizer(language)


def prepare(documents: Documents, settings: Settings, workers: Workers, split: Split | None = None) -> Corpus:
    """The corpus's `language` is the one that was found, if the settings left it open."""
    sample = _learn_once("sample", documents.key, documents, sample_of)
    if settings.language == "auto":
        language = _learn_once("language", documents.key, documents, lambda _: language_of(sample))
        settings = dataclasses.replace(settings, language=language)
        if settings.language != "en":  # the note is stored with the corpus, so it is part of the key
            name = languages()[settings.language].title()
            note = f"The text was taken to be {name}, by its commonest words. If it is not, set {named('language')}."
            documents = dataclasses.replace(documents, key=key_of(documents.key, note), notes=(note,))
    pretokenized = settings.pretokenized or split is not None
    segments = documents.edition > 3 and not pretokenized and not segmentation.is_segmented(sample, _FEWEST_SPACED)
    tokenizer = Tokenizer(pretokenized, split, documents.edition, language_code(settings.language), segments=segments)
    # A keep-word that the segmenter takes apart gets its vector as a phrase.
    apart = [word for word in settings.keep_words if len(tokenizer.spaced(word).split()) > len(word.split())]
    settings = dataclasses.replace(settings, phrase_list=(*settings.phrase_list, *apart))
    stop = sorted(stop_list(settings.language, settings.stop_words, tokenizer.edition))
    key = key_of(documents.key, settings.of_stage("tokens"), stop, tokenizer.edition)
    if settings.lemmas:
        if split:
            raise Dw2vError(
                f"Your own tokenizer decides the words. Have it return lemmas, and leave out {named('lemmas', True)}."
            )
        kept = sorted({*stop, *map(tokenizer.fold, settings.keep_words)})
        key = key_of(key, kept, lemmas.lemmatizer(tokenizer.language).__version__)
        table = _learn_once("lemmas", key, documents, lambda files: lemmas.learn(files, tokenizer, set(kept), workers))
        tokenizer = dataclasses.replace(tokenizer, lemmas=table)

    def tokenize(folder: Path) -> None:
        with documents.opened() as source:
            token_shards.tokenize(folder, source / "documents", tokenizer, settings, workers)

    if split is None:
        return _cached_corpus(documents, key, lambda: cached("tokens", key, tokenize), tokenizer, settings, workers)
    # A function cannot be fingerprinted, so it always runs, and its output is the key of the later steps.
    with scratch_space() as tokens:
        tokenize(tokens)
        key = key_of(key, storage.checksums(tokens, storage.file_sizes(tokens)))
        return _cached_corpus(documents, key, lambda: tokens, tokenizer, settings, workers)


def _learn_once(step: str, key: str, documents: Documents, learn: Callable[[list[Path]], Any]) -> Any:
    """What `learn` finds in the documents' shards, cached as JSON."""

    def build(folder: Path) -> None:
        with documents.opened() as source:
            storage.write_json(folder / f"{step}.json", learn(shards.shard_files(source / "documents")))

    return storage.read_json(cached(step, key, build) / f"{step}.json")


def _cached_corpus(
    documents: Documents,
    tokens_key: str,
    tokens: Callable[[], Path],
    tokenizer: Tokenizer,
    settings: Settings,
    workers: Workers,
) -> Corpus:
    key = key_of(tokens_key, settings.of_stage("corpus"))

    def build(folder: Path) -> None:
        source = documents.description()
        facts = build_corpus(folder, tokens(), tokenizer, settings, workers, key, source)
        facts = replace(facts, notes=[*source.notes, *documents.notes, *facts.notes])
        storage.write_json(folder / "corpus.json", facts)
        with documents.opened() as read:
            share_documents(read, folder)
        if repeats := Corpus(folder).repeats:
            count = "1 document repeats" if repeats == 1 else f"{repeats:,} documents repeat"
            note = f"{count} another exactly, in the words that get vectors. Tests of change count each text once."
            storage.write_json(
                folder / "corpus.json", replace(facts, notes=[*facts.notes, note], remarks=[*facts.remarks, note])
            )

    return Corpus(cached("corpus", key, build))


def _read(numbered: tuple[int, Input], settings: Settings, folder: Path, catalogue: Catalogue | None) -> Report:
    number, each = numbered
    scratch = folder / str(number)
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir()
    report = read_input(each, settings, scratch, catalogue)
    (folder / "documents").mkdir(exist_ok=True)
    for shard in shards.shard_files(scratch):
        shard.replace(folder / "documents" / f"{number:06}-{shard.name}")
    shutil.rmtree(scratch)
    return report
