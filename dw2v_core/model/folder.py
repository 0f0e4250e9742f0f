"""A model's folder: its manifest, and the checks on opening and saving it. docs/architecture.md has the format."""

import dataclasses
import json
import shutil
from collections.abc import Container
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import xxhash

from dw2v_core.config.installation import __version__
from dw2v_core.config.settings import Settings
from dw2v_core.corpus.periods import Period
from dw2v_core.disk import storage
from dw2v_core.disk.npy import read_array, write_array
from dw2v_core.disk.storage import MANIFEST, MODEL_FORMAT, is_model
from dw2v_core.errors import Dw2vError, named
from dw2v_core.model import older_models
from dw2v_core.model.manifest import Manifest, Version, read_manifest
from dw2v_core.model.replacement import check_nothing_lost

FORMAT_VERSION = 1


def finish(folder: Path, *, key: str, periods: list[Period], settings: Settings | None, **details: Any) -> None:
    """Add the norms and the manifest to a folder that holds everything else. `details` are fields of `Manifest`."""
    vectors = read_array(folder / "vectors.npy")
    norms = np.array([np.sqrt(np.vecdot(period, period)) for period in vectors])
    if not np.isfinite(norms).all():
        raise Dw2vError("Some vectors are not finite numbers. Check the input, or use milder settings.")
    if not norms.any():
        raise Dw2vError(f"Every vector came out as zero. Lower {named('ridge')}, or use milder settings.")
    write_array(folder / "norms.npy", norms)
    manifest = Manifest(
        format=MODEL_FORMAT,
        format_version=FORMAT_VERSION,
        dw2v_version=__version__,
        stop_lists=2,
        key=key,
        settings=dataclasses.asdict(settings.recorded()) if settings else None,
        periods=periods,
        shape=vectors.shape,
        files={},
        **details,
    )
    seal(folder, manifest)


def seal(folder: Path, manifest: Manifest) -> None:
    """Write the manifest, with the sizes and checksums of the files that the folder now holds."""
    manifest = msgspec.structs.replace(manifest, files=storage.file_sizes(folder))
    storage.write_json(folder / MANIFEST, manifest)  # its own checksum is taken from the file
    storage.write_json(folder / MANIFEST, msgspec.structs.replace(manifest, checksums=_checksums(folder, manifest)))


def _checksums(folder: Path, manifest: Manifest) -> dict[str, str]:
    """The manifest's checksum covers its fields as they are stored, whichever release wrote them."""
    stored = storage.read_json(folder / MANIFEST)
    stored.pop("checksums", None)
    return storage.checksums(folder, manifest.files) | {MANIFEST: xxhash.xxh3_64_hexdigest(json.dumps(stored).encode())}


def verify(folder: Path, manifest: Manifest, spared: Container[str] = ()) -> None:
    """Read every file, and refuse if one has changed. An early model has no checksums, and passes."""
    if manifest.checksums:
        for name, checksum in _checksums(folder, manifest).items():
            if name not in spared and manifest.checksums.get(name) != checksum:
                raise damaged(folder, f"{name} does not match its checksum")


def settings_of(folder: Path, manifest: Manifest) -> Settings:
    known = {field.name: field.metadata.get("choices") for field in dataclasses.fields(Settings)}
    for name, value in (manifest.settings or {}).items():
        if name not in known or (value is not None and value not in (known[name] or [value])):
            raise Dw2vError(
                f"The model in {folder} has the setting {name} = {value}, from a newer dw2v "
                f"({manifest.dw2v_version}; this is {__version__}). Upgrade dw2v to open it."
            )
    return older_models.upgrade_settings(manifest)


def damaged(folder: Path, cause: object) -> Dw2vError:
    return Dw2vError(f"The model in {folder} is damaged ({cause}). Train it again, or restore it from a copy.")


def check(folder: Path) -> None:
    """Refuse what cannot be opened. Only sizes are looked at, which takes no time."""
    if not folder.exists() and is_model(storage.set_aside(folder)):
        with storage.lock(folder):  # a save is between its two renames, or was killed there
            storage.recover(folder)
    if not is_model(folder):
        if (folder / "vectors.npy").exists():
            raise damaged(folder, f"{MANIFEST} is missing or unreadable")
        raise Dw2vError(f"There is no model in {folder}. Make one with: dw2v train SOURCE --out FOLDER")
    try:
        version = storage.read_record(folder / MANIFEST, Version).format_version
        manifest = read_manifest(folder) if version <= FORMAT_VERSION else None
    except ValueError as error:
        raise damaged(folder, f"{MANIFEST} is unreadable") from error
    if manifest is None:
        raise Dw2vError(
            f"The model in {folder} has format {version}, from a newer dw2v. "
            f"This one reads up to format {FORMAT_VERSION}. Upgrade dw2v to open it."
        )
    if broken := storage.damaged_files(folder, manifest.files):
        raise damaged(folder, f"{broken[0]} is missing or has the wrong size")
    if any(not (folder / name).resolve().is_relative_to(folder.resolve()) for name in manifest.files):
        raise damaged(folder, "it lists files outside its folder")


def check_replaceable(target: Path) -> None:
    """Only an empty folder or a model, with nothing of the user's added to it, may be written over."""
    if not target.exists() or (target.is_dir() and not any(target.iterdir())):
        return
    if not is_model(target):
        raise Dw2vError(f"{target} exists and is not a dw2v model, so it was left alone. Choose another folder.")
    try:
        known = {*read_manifest(target).files, MANIFEST, *older_models.UNLISTED_FILES}
    except ValueError as error:
        raise Dw2vError(f"The model in {target} is damaged. Delete it, or choose another folder.") from error
    if added := [name for name in storage.file_sizes(target) if name not in known and not _is_system_file(name)]:
        raise Dw2vError(
            f"{target} holds {added[0]}, which is not part of the model, so it was left alone. "
            "Move that file, or choose another folder."
        )


def _is_system_file(name: str) -> bool:
    """What a file manager leaves in any folder that it shows."""
    name = Path(name).name
    return name in (".DS_Store", "Thumbs.db", "desktop.ini") or name.startswith("._")


def check_ahead(target: Path, corpus: Path) -> None:
    """Refuse before the training what saving its model would refuse."""
    if is_model(target := target.resolve()):
        with storage.lock(target):
            check_nothing_lost(target, corpus)


def copy(source: storage.Opened, manifest: Manifest, target: Path, overwrite: bool) -> None:
    target, names = target.resolve(), [*sorted(manifest.files, key=manifest.files.__getitem__, reverse=True), MANIFEST]
    with storage.explained_disk_errors(), storage.lock(target):
        storage.recover(target)
        check_replaceable(target)
        if _is_copy(source.folder(), target, manifest):
            return
        if not overwrite:
            with source.reading() as folder:
                check_nothing_lost(target, folder)
        with storage.replacing(target) as scratch, source.reading() as folder, ThreadPoolExecutor(2) as pool:
            list(pool.map(lambda name: _copy_file(folder / name, scratch / name), names))


def _is_copy(source: Path, target: Path, manifest: Manifest) -> bool:
    if not is_model(target) or read_manifest(target) != manifest or storage.damaged_files(target, manifest.files):
        return False
    names = [*manifest.files, MANIFEST]
    return storage.checksums(source, names) == storage.checksums(target, names)


def _copy_file(source: Path, target: Path) -> None:
    target.parent.mkdir(exist_ok=True)
    shutil.copy2(source, target)
