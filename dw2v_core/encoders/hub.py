"""Models of the Hugging Face hub: finding a whole one in the hub's cache on this machine, and downloading one."""

import io
import json
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from dw2v_core.compute.work import Progress
from dw2v_core.errors import DISK_FULL, Dw2vError, first_line, named
from dw2v_core.uses.query import CORPUS_ENCODER

ENGLISH = "Xenova/all-MiniLM-L6-v2"
MULTILINGUAL = "FacebookAI/xlm-roberta-base"
ONNX_FILES = ("onnx/model_quantized.onnx", "tokenizer.json")

_WEIGHTS = ("model*.safetensors", "pytorch_model*.bin")
_SETTINGS = ("*.json", "vocab.txt", "merges.txt", "*.model")
_TOKENIZERS = ("tokenizer*.json", "vocab.*", "*.model")


class Revision(NamedTuple):
    commit: str | None  # None for the hub's latest
    sizes: dict[str, int]  # of the files that dw2v reads, in bytes


# Senses are numbered by an encoder's vectors, so the recommended encoders must not change when the hub does.
PINNED = {
    ENGLISH: Revision("751bff37182d3f1213fa05d7196b954e230abad9", {ONNX_FILES[0]: 22_972_370, ONNX_FILES[1]: 711_661}),
    MULTILINGUAL: Revision(
        "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
        {
            "config.json": 615,
            "sentencepiece.bpe.model": 5_069_051,
            "tokenizer.json": 9_096_718,
            "tokenizer_config.json": 25,
            "model.safetensors": 1_115_567_652,
        },
    ),
}
MEGABYTES = {name: round(sum(revision.sizes.values()) / 1e6) for name, revision in PINNED.items()}


def _client() -> Any:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    import huggingface_hub.constants

    return huggingface_hub


def find_cached(name: str) -> Path | None:
    """The model's folder in the hub's cache, if all of its files are there and whole."""
    if name not in PINNED:
        found = _client().try_to_load_from_cache(name, "config.json")
        return Path(found).parent if isinstance(found, str) and _is_whole(Path(found).parent) else None
    # Not through refs/main, which any other program may move. A commit that only changes the model's description
    # has the same files, and dw2v 0.1 downloaded whichever commit was the latest.
    commit, sizes = PINNED[name]
    snapshots = Path(_client().constants.HF_HUB_CACHE, f"models--{name.replace('/', '--')}", "snapshots")
    for folder in [snapshots / str(commit), *sorted(snapshots.glob("*"))]:
        if all(_size_of(folder / file) == size for file, size in sizes.items()):
            return folder
    return None


def _size_of(file: Path) -> int | None:
    try:
        return file.stat().st_size
    except OSError:
        return None


def is_onnx(folder: Path) -> bool:
    return all((folder / file).is_file() for file in ONNX_FILES)


def has_weights(folder: Path) -> bool:
    return (folder / "config.json").is_file() and any(any(folder.glob(each)) for each in _WEIGHTS)


def _is_whole(folder: Path) -> bool:
    """For a model whose sizes are not known without the network."""
    files = [file.name for file in folder.iterdir() if _size_of(file)]
    weights = _choose_weights(files)
    if not weights or not _matching(files, *_TOKENIZERS):
        return False
    shards = [int(found[1]) for file in weights if (found := re.search(r"-of-(\d+)\.", file))]
    if shards and len(shards) < shards[0]:
        return False
    return not any(_is_cut_short(folder / file) for file in _matching(weights, "*.safetensors"))


def _is_cut_short(safetensors: Path) -> bool:
    """The file starts with the length of its header, and the header says where each tensor ends."""
    size = safetensors.stat().st_size
    with safetensors.open("rb") as file:
        length = int.from_bytes(file.read(8), "little")
        try:
            header = json.loads(file.read(min(length, size)))
        except ValueError:
            return True
    ends = [tensor["data_offsets"][1] for name, tensor in header.items() if name != "__metadata__"]
    return size < 8 + length + max(ends, default=0)


def _matching(files: list[str], *patterns: str) -> list[str]:
    return [file for file in files if any(map(Path(file).match, patterns))]


def _choose_weights(files: list[str]) -> list[str]:
    """Many models have the same weights in two formats, and transformers prefers safetensors."""
    return _matching(files, _WEIGHTS[0]) or _matching(files, _WEIGHTS[1])


def download(name: str, announce: Callable[[str], object], progress: Progress | None = None) -> None:
    """Fetch a model's weights and tokenizer, and never its code. Files that are already whole are kept.

    `announce` is first told the size.
    """
    client = _client()
    from tqdm import tqdm

    class Bar(tqdm):
        def __init__(self, *_: Any, initial: int = 0, **__: Any) -> None:
            super().__init__(file=io.StringIO(), initial=initial)

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            if progress:
                progress("Downloading the encoder", min(done + int(self.n), total), total)

    def fetch(file: str, *, force: bool) -> int | None:
        return _size_of(Path(client.hf_hub_download(name, file, revision=commit, force_download=force, tqdm_class=Bar)))

    try:
        commit, sizes = PINNED.get(name) or _list_latest(name)
        done, total = 0, sum(sizes.values())
        announce(f"Downloading the encoder {name} from the Hugging Face hub: {total / 1e6:,.0f} MB.")
        for file, size in sizes.items():
            # The hub's client trusts any file that is in its cache, even one that was cut short.
            if fetch(file, force=False) != size and fetch(file, force=True) != size:
                raise ValueError(f"{file} did not arrive with the expected {size:,} bytes")
            done += size
    except Dw2vError:
        raise
    except Exception as error:  # the hub's client lets through the errors of its HTTP library and of the disk
        raise Dw2vError(_explain_failure(name, error)) from None


def _list_latest(name: str) -> Revision:
    sizes = {each.path: each.size for each in _client().HfApi().list_repo_tree(name) if hasattr(each, "size")}
    files = list(sizes)
    if not _choose_weights(files) or "config.json" not in files or not _matching(files, *_TOKENIZERS):
        raise Dw2vError(
            f"The hub model “{name}” lacks the weights or the tokenizer that transformers reads. "
            "Choose another encoder."
        )
    # The weights come last, so that a download that was stopped never leaves them without the smaller files.
    return Revision(None, {file: sizes[file] for file in [*_matching(files, *_SETTINGS), *_choose_weights(files)]})


def _explain_failure(name: str, error: Exception) -> str:
    from huggingface_hub.errors import HfHubHTTPError

    cause = error if isinstance(error, HfHubHTTPError) else error.__cause__ or error  # the client wraps most errors
    reason, advice = first_line(cause), "Check the network and try again"
    if isinstance(cause, HfHubHTTPError):
        if cause.response.status_code in (401, 403, 404) and name not in PINNED:
            return (
                f"The hub has no model “{name}” that is open to you, and there is no such folder. Check its spelling."
            )
        reason = f"the hub answered with error {cause.response.status_code}"
    elif isinstance(cause, OSError) and (cause.filename or cause.errno in DISK_FULL):
        reason = f"the hub's cache on this machine cannot be written: {cause.strerror}"
        advice = "Free some space, or set HF_HUB_CACHE to another folder, and try again"
    return (
        f"The encoder “{name}” could not be downloaded ({reason}). "
        f"{advice}, or go on with {named('encoder', CORPUS_ENCODER)}."
    )
