"""A model and a table → the same model with more metadata. Its vectors, counts and settings stay as they are."""

import os
from pathlib import Path

import pandas as pd
from msgspec.structs import replace

from dw2v_core.config.settings import Settings
from dw2v_core.corpus.added_columns import AddedColumns, added_columns
from dw2v_core.corpus.facts import CorpusFacts, JoinedTable
from dw2v_core.corpus.store import METADATA
from dw2v_core.disk import cache, storage
from dw2v_core.errors import warn
from dw2v_core.model import folder as model_folder
from dw2v_core.model.opened import OpenModel, open_model
from dw2v_core.reading import shards
from dw2v_core.reading.catalogue import Catalogue
from dw2v_core.reading.discovery import find_catalogues
from dw2v_core.reading.inputs import Frame
from dw2v_core.reading.report import Report, describe_skipped


def match_table(
    model: OpenModel, table: str | os.PathLike[str] | pd.DataFrame, encoding: str | None = None
) -> AddedColumns:
    """What joining would do. Nothing is written."""
    corpus, report = model.text("Joining a table"), Report("")
    if isinstance(table, pd.DataFrame):
        catalogue = Catalogue([Frame("the DataFrame", table)], Settings(), report)
    else:
        settings = Settings(metadata=table, encoding=encoding)  # type: ignore[arg-type]
        catalogue = Catalogue(find_catalogues(settings), settings, report)
    for note in describe_skipped([report]):
        warn(note)
    added = added_columns(corpus, catalogue, model.settings.period_column)
    if not added.record.columns:
        warn(f"Nothing was joined: the model already has all that {catalogue.name} says of its documents.")
    return added


def joined_model(model: OpenModel, added: AddedColumns) -> OpenModel:
    """It lies in the cache, under a key of its own, so that no result of the earlier columns is taken for its own."""
    if not added.record.columns:
        return model
    manifest, facts = model.manifest, model.text("Joining a table").facts
    content = pd.util.hash_pandas_object(added.values).sum()
    key = cache.key_of(manifest.key, manifest.checksums, repr(added.record), int(content))

    def build(folder: Path) -> None:
        with model.files.reading() as source:
            model_folder.verify(source, manifest)
            for name in manifest.files:
                if name != "corpus.json" and not name.startswith("documents/"):
                    storage.share(source / name, folder / name)
            shards.copy_with_columns(source / "documents", folder / "documents", added.values.add_prefix(METADATA))
        storage.write_json(folder / "corpus.json", _facts_with(facts, added.record, key))
        model_folder.seal(folder, replace(manifest, key=key, joined_from=[*manifest.joined_from, manifest.key]))

    with cache.run():
        return open_model(cache.cached("model", key, build))


def _facts_with(facts: CorpusFacts, join: JoinedTable, key: str) -> CorpusFacts:
    """The notes on a table go when a later one has corrected all of its columns."""
    source = facts.source
    outdated = [each for each in source.joined if set(each.columns) <= set(join.columns)]
    untrue = {note for each in outdated for note in each.notes}

    def renewed(notes: list[str]) -> list[str]:
        return [*(note for note in notes if note not in untrue), *join.notes]

    source = replace(
        source,
        key=key,
        columns=sorted({*source.columns, *join.columns}),
        joined=[*(each for each in source.joined if each not in outdated), join],
        notes=renewed(source.notes),
    )
    return replace(facts, key=key, source=source, notes=renewed(facts.notes), remarks=[*facts.remarks, join.notes[0]])
