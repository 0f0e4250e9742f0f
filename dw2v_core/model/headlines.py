"""The built-in `headlines` model: vectors and counts with no text, packed small enough to ship.

Each word's directions are cosine-transformed along time and rounded. Smoothed vectors have few fast changes, so most
coefficients become zero, and deflate well.
"""

import io
import json
import shutil
import zipfile
import zlib
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import scipy  # loads scipy.fft on first use

from dw2v_core.compute.arrays import blocks, unit
from dw2v_core.compute.work import threads
from dw2v_core.config.installation import ASSETS
from dw2v_core.config.settings import Settings
from dw2v_core.corpus.periods import Period
from dw2v_core.disk import storage
from dw2v_core.disk.npy import new_array, write_array
from dw2v_core.model import folder as model_folder
from dw2v_core.model.capabilities import VERDICTS_FILE
from dw2v_core.model.manifest import read_manifest
from dw2v_core.reading.streams import isal_zlib

NAME = "headlines"
PACKED = ASSETS / "headlines.zip"
VERDICTS = ASSETS / "headlines-verdicts.parquet"

_STEP = 0.04
# The commonest words also keep their rounding errors, since reranking equivalents needs their fast changes.
_FINE_WORDS, _FINER = 2000, 6
_TOWARDS_ZERO = 0.05  # rounding leans this share of a step towards zero, which compresses best


def place() -> Path:
    return storage.home() / "built-in" / NAME


def unpacked() -> Path:
    """The model's folder, made on first use."""
    with storage.explained_disk_errors(), zipfile.ZipFile(PACKED) as archive:
        key = "".join(f"{member.CRC:08x}" for member in archive.infolist())
        key += f"{zlib.crc32(VERDICTS.read_bytes()):08x}"
        if not _is_whole(place(), key):
            with storage.lock(place()):
                if not _is_whole(place(), key):
                    with storage.replacing(place()) as scratch:
                        unpack(archive, scratch, key)
    return place()


def _is_whole(folder: Path, key: str) -> bool:
    try:
        manifest = read_manifest(folder)
        return manifest.key == key and not storage.damaged_files(folder, manifest.files)
    except (OSError, ValueError, KeyError):
        return False


def pack(target: Path, words: list[str], vectors: np.ndarray, counts: np.ndarray, details: dict[str, Any]) -> None:
    """`details` has the periods, the settings, and whatever else the manifest is to hold."""
    steps = scipy.fft.dct(unit(vectors), axis=0, norm="ortho").swapaxes(1, 2) / _STEP
    rounded = (np.sign(steps) * np.floor(np.abs(steps) + 0.5 - _TOWARDS_ZERO)).astype(np.int8)
    deflater = zlib.compressobj(9, strategy=zlib.Z_RLE)  # rounded noise has runs, but no repeats worth finding
    sizes = io.BytesIO()
    np.savez_compressed(sizes, counts=counts.astype(np.int32), norms=np.linalg.norm(vectors, axis=2).astype(np.float16))
    members = {
        "directions.zlib": deflater.compress(rounded.tobytes()) + deflater.flush(),
        "errors.zlib": zlib.compress(
            np.round((steps - rounded)[:, :, :_FINE_WORDS] * _FINER).astype(np.int8).tobytes()
        ),
        "sizes.npz": sizes.getvalue(),
        "about.json": msgspec.json.encode(details | {"words": words}),
    }
    with zipfile.ZipFile(target, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED * name.endswith(".json"))


def unpack(archive: zipfile.ZipFile, folder: Path, key: str) -> None:
    details = json.loads(archive.read("about.json"))
    words, periods = details.pop("words"), [Period(**each) for each in details.pop("periods")]
    sizes = np.load(io.BytesIO(archive.read("sizes.npz")))
    rounded = np.frombuffer(isal_zlib.decompress(archive.read("directions.zlib")), np.int8)
    rounded, norms = rounded.reshape(len(periods), -1, len(words)), sizes["norms"].astype(np.float32)
    vectors = new_array(folder / "vectors.npy", (len(periods), len(words), rounded.shape[1]))
    errors = np.frombuffer(isal_zlib.decompress(archive.read("errors.zlib")), np.int8).reshape(*rounded.shape[:2], -1)

    def restore(rows: slice) -> None:
        steps = np.ascontiguousarray(rounded[:, :, rows].swapaxes(1, 2)).astype(np.float32)
        if rows.start < _FINE_WORDS:
            steps += errors[:, :, rows].swapaxes(1, 2) / _FINER
        vectors[:, rows] = unit(scipy.fft.idct(steps, axis=0, norm="ortho")) * norms[:, rows, None]

    with threads() as workers:
        workers.run("", restore, blocks(len(words), _FINE_WORDS // 10))  # each fits in the processor's cache
    write_array(folder / "counts.npy", sizes["counts"].astype(np.int64))
    pq.write_table(pa.table({"word": words}), folder / "words.parquet")
    shutil.copyfile(VERDICTS, folder / VERDICTS_FILE)
    settings = Settings(**details.pop("settings"))
    model_folder.finish(folder, key=key, periods=periods, settings=settings, **details)
