"""A language model on this machine, as a function from texts and their targets to vectors."""

import functools
import json
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from dw2v_core.compute import work
from dw2v_core.compute.arrays import unit
from dw2v_core.encoders.hub import ONNX_FILES, is_onnx
from dw2v_core.encoders.names import Function, Spans
from dw2v_core.encoders.runtimes import explain_load_failure
from dw2v_core.errors import Dw2vError, first_line

CONTEXT_WORDS = 15  # on each side of the target
LAYERS = (0.5, 0.85)  # those between these shares of a model's depth are averaged; an ONNX file gives only its last
_MOST_TOKENS = 256
_BATCH = 32
_REMEMBERED = 4096  # uses, since finding senses asks for the same ones with and without the projection
_MARKERS = ("<t>", "</t>")  # XL-LEXEME's, around the target

Use = tuple[str, tuple[int, int]]  # a text, and the target's place in it
Combination = Callable[[np.ndarray, np.ndarray], np.ndarray]
"""The unit vectors of a use's own tokens and of its whole text, from an ONNX file → the use's vector."""

_loading = threading.Lock()  # or readers who come at once would each load the model


@functools.lru_cache(maxsize=2)
def load(folder: Path, version: str, combine: Combination = np.add) -> Function:
    """`version` only renews the cache when the folder's files change."""
    try:
        return _onnx(folder, version, combine) if is_onnx(folder) else _transformer(folder)
    except Dw2vError:
        raise
    except Exception as error:  # these libraries share no narrower class
        reason = "it needs code of its own, which dw2v never runs" if "custom code" in str(error) else first_line(error)
        raise Dw2vError(
            f"The encoder in {folder} cannot be loaded: {reason}. Choose another or, if it is damaged, "
            "remove it and download it again."
        ) from None


def _target(offsets: np.ndarray, span: tuple[int, int]) -> np.ndarray:
    """Weights that average the target's own tokens. They are all zero if it has none."""
    inside = (offsets[:, 0] < span[1]) & (offsets[:, 1] > span[0])
    return (inside / max(inside.sum(), 1)).astype(np.float32)


def _onnx(folder: Path, version: str, combine: Combination) -> Function:
    with _loading:
        read = _onnx_reader(folder, version)

    def run(texts: list[str], spans: Spans) -> np.ndarray:
        # One text at a time: an 8-bit model scales by the whole batch, so a use's vector would depend on the others.
        with work.threads() as workers:
            return np.array([combine(*each) for each in workers.run("", read, zip(texts, spans, strict=True))])

    return run


@functools.lru_cache(maxsize=2)
def _onnx_reader(folder: Path, version: str) -> Callable[[Use], tuple[np.ndarray, np.ndarray]]:
    """From a use to the two vectors of a `Combination`."""
    import onnxruntime
    from tokenizers import Tokenizer

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(folder / ONNX_FILES[0], options, ["CPUExecutionProvider"])
    cut = {"direction": "Right", "max_length": _MOST_TOKENS, "strategy": "LongestFirst", "stride": 0}
    described = json.loads((folder / ONNX_FILES[1]).read_bytes()) | {"padding": None, "truncation": cut}
    tokenizer: Any = Tokenizer.from_str(json.dumps(described))
    if hasattr(tokenizer, "compile"):  # from tokenizers 1.0, which transformers does not accept yet
        tokenizer = tokenizer.compile()
    wanted = [each.name for each in session.get_inputs()]
    closing = (len(tokenizer.encode("").ids) + 1) // 2  # special tokens after the text

    @functools.lru_cache(maxsize=_REMEMBERED)
    def read(use: Use) -> tuple[np.ndarray, np.ndarray]:
        text, (start, end) = use
        tokens = tokenizer.encode(text)
        # Counted, since tokenizers 1.0 gives no offsets.
        first, last = (len(tokenizer.encode(part).ids) - closing for part in (text[:start].rstrip(), text[:end]))
        inputs = {"input_ids": tokens.ids, "attention_mask": tokens.attention_mask, "token_type_ids": tokens.type_ids}
        states = session.run(None, {name: np.array([inputs[name]], np.int64) for name in wanted})[0][0]
        # In a last layer the target's own tokens say as much about grammar as about sense, so the text counts too.
        return unit(states[min(first, last - 1) : last].mean(axis=0)), unit(states.mean(axis=0))

    return read


def _transformer(folder: Path) -> Function:
    try:
        import torch
    except (ImportError, OSError) as error:
        found = explain_load_failure("PyTorch", error)
        raise Dw2vError(f"The encoder {found.problem} {found.next_step}") from None
    from transformers import AutoModel, AutoTokenizer, logging

    logging.set_verbosity_error()
    logging.disable_progress_bar()
    safely: dict[str, Any] = {"local_files_only": True, "trust_remote_code": False}
    device = torch.accelerator.current_accelerator(check_available=True) or "cpu"
    network, loading = AutoModel.from_pretrained(folder, dtype=torch.float32, output_loading_info=True, **safely)
    if any("pooler" not in key and "decoder" not in key for key in loading["missing_keys"]):
        raise ValueError("some of its weights are missing")  # transformers would draw them at random
    network = (network.get_encoder() if network.config.is_encoder_decoder else network).to(device).eval()
    tokenizer = AutoTokenizer.from_pretrained(folder, **safely)
    if len(tokenizer) <= len(tokenizer.all_special_tokens):
        raise ValueError("its tokenizer's files are missing")
    tokenizer.pad_token, tokenizer.padding_side = tokenizer.pad_token or tokenizer.eos_token, "right"
    marks = "xl-lexeme" in str(folder).lower() or set(_MARKERS) <= tokenizer.get_vocab().keys()
    lock = threading.Lock()  # a tokenizer that pads cannot be shared by threads

    def batch(texts: list[str], spans: Spans) -> np.ndarray:
        if marks:
            texts = [
                f"{text[:start]}{_MARKERS[0]} {text[start:end]} {_MARKERS[1]}{text[end:]}"
                for text, (start, end) in zip(texts, spans, strict=True)
            ]
        tokens = tokenizer(
            texts,
            padding=True,
            truncation=True,
            max_length=min(_MOST_TOKENS, tokenizer.model_max_length),
            return_offsets_mapping=True,
            return_tensors="pt",
        )
        offsets, mask = tokens.pop("offset_mapping").numpy(), tokens["attention_mask"].numpy()
        layers = network(**tokens.to(device), output_hidden_states=True).hidden_states
        if marks:  # it was trained on the mean of the whole marked text
            states, weights = layers[-1], mask / mask.sum(axis=1, keepdims=True)
        else:
            first, last = (round(share * (len(layers) - 1)) for share in LAYERS)
            states = torch.stack(layers[first : last + 1]).mean(dim=0)
            weights = np.array(list(map(_target, offsets, spans)))
        return np.einsum("ut,utd->ud", weights, states.cpu().numpy())

    def run(texts: list[str], spans: Spans) -> np.ndarray:
        with lock, torch.inference_mode():
            starts = range(0, len(texts), _BATCH)
            return np.vstack([batch(texts[at : at + _BATCH], spans[at : at + _BATCH]) for at in starts])

    return run
