"""The encoder: uses → a vector for each. It is a language model, or a sum of the corpus's own vectors."""

import re
import weakref
from pathlib import Path

import numpy as np
import regex

from dw2v_core.compute.arrays import blocks, unit
from dw2v_core.compute.work import Progress
from dw2v_core.corpus import segmentation
from dw2v_core.corpus.tokenizer import Tokenizer
from dw2v_core.disk import cache
from dw2v_core.disk.npy import read_array, write_array
from dw2v_core.encoders import language_models, projection
from dw2v_core.encoders.names import CORPUS, ENGLISH, Function, Spans, name_of, source_of
from dw2v_core.errors import Dw2vError
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.concordance import MOST_LINES, lines
from dw2v_core.uses.search import Uses
from dw2v_core.uses.vectors import NEARNESS, bags

_ORDER = 0.7 * np.array([0.25, 1, -1, -0.25])
_COMMON = 0.001  # a word with this share of the text has half the weight of a rare one
_IN_CACHE = 8192  # uses whose arrays fit in the processor's cache
_MOST_KEPT = 1000  # contexts; clustering asks for the same ones up to three times
_STEP = 128  # uses between two reports of progress

_EMOJI = r"[\p{Extended_Pictographic}\p{Regional_Indicator}\p{Emoji_Modifier}]"
_TOUCHING = regex.compile(rf"(?={_EMOJI})(?<=[\p{{L}}\p{{N}}]\p{{M}}*)|(?<={_EMOJI}\p{{M}}*)(?=[\p{{L}}\p{{N}}])")

_SPACES: weakref.WeakKeyDictionary[OpenModel, dict[int | None, np.ndarray]] = weakref.WeakKeyDictionary()


def encode(
    model: OpenModel,
    uses: Uses,
    dimensions: int | None = None,
    *,
    encoder: str | Function = CORPUS,
    projected: bool = False,
    progress: Progress | None = None,
) -> np.ndarray:
    """A unit vector for each use, or zero if it has no context. It never depends on the date, or on the other uses.

    Nothing is downloaded. `dimensions` applies to the corpus's contexts alone, and `projected` to the English encoder.
    """
    if (name := name_of(model, encoder)) == CORPUS:
        return _of_corpus(model, uses, dimensions)
    source, combine = source_of(name), projection.project if projected and name == ENGLISH else np.add
    texts = (contexts(model, uses[block]) for block in blocks(len(uses), MOST_LINES))
    parts = [_of_texts(source, combine, *each, progress) for each in texts]
    return np.vstack(parts) if len(uses) else np.zeros((0, 1), np.float32)


def contexts(model: OpenModel, uses: Uses) -> tuple[list[str], Spans]:
    """The text that a language model reads for each use, and where the use lies in it."""
    if len(uses) > _MOST_KEPT:
        return _read_contexts(uses)
    places = np.array([uses.documents, uses.starts, uses.words, uses.lengths]).tobytes()
    return model.recent((contexts, places), lambda: _read_contexts(uses))


def _read_contexts(uses: Uses) -> tuple[list[str], Spans]:
    quoted = lines(uses, wide=10 * language_models.CONTEXT_WORDS)[["left", "match", "right"]].to_numpy()
    found = [
        window(*_in_plain_type(uses.corpus.tokenizer, left.removeprefix("… "), match, right.removesuffix(" …")))
        for left, match, right in quoted
    ]
    return [text for text, _ in found], [span for _, span in found]


def _in_plain_type(tokenizer: Tokenizer, left: str, match: str, right: str) -> tuple[str, str, str]:
    """Without the typography that the tokeniser ignores, which a language model would take for another sense."""
    if (left + match + right).isascii():
        return left, match, right
    left, match, right = map(tokenizer.fold_typography, (left, match, right))
    if tokenizer.segments and segmentation.has_unspaced(left + right):  # `window` counts words by their spaces
        most = 2 * language_models.CONTEXT_WORDS  # spaces and punctuation are segments too
        left, right = "".join(segmentation.segments(left)[-most:]), "".join(segmentation.segments(right)[:most])
    # Each side is spaced together with the match, so that a space between the two falls outside the match.
    match = _TOUCHING.sub(" ", match)
    left, right = _TOUCHING.sub(" ", left + match), _TOUCHING.sub(" ", match + right)
    return left.removesuffix(match), match, right.removeprefix(match)


def window(left: str, match: str, right: str) -> tuple[str, tuple[int, int]]:
    some = re.compile(rf"\S*(?:\s+\S+){{0,{language_models.CONTEXT_WORDS}}}")
    before = some.findall(left[::-1])[0][::-1]
    return before + match + some.findall(right)[0], (len(before), len(before) + len(match))


def _of_texts(
    source: Path | Function,
    combine: language_models.Combination,
    texts: list[str],
    spans: Spans,
    progress: Progress | None,
) -> np.ndarray:
    """A model's vectors are kept in the cache. A function's are not, since nothing tells when it has changed."""
    if not isinstance(source, Path):
        return _run(source, texts, spans, progress)
    files = (file for file in sorted([*source.glob("*"), *source.glob("onnx/*")]) if file.is_file())
    version = repr([(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files])

    def build(into: Path) -> None:
        vectors = _run(language_models.load(source, version, combine), texts, spans, progress)
        write_array(into / "vectors.npy", vectors.astype(np.float16))

    with cache.run():
        folder = cache.cached("encoded", cache.result_key(version, combine.__name__, texts, spans), build)
        return unit(read_array(folder / "vectors.npy").astype(np.float32))


def _run(function: Function, texts: list[str], spans: Spans, progress: Progress | None) -> np.ndarray:
    """Each distinct text is read once."""
    places: dict[tuple[str, tuple[int, int]], int] = {}
    rows = [places.setdefault(use, len(places)) for use in zip(texts, spans, strict=True)]
    distinct, report = list(places), progress or (lambda step, done, total: None)
    parts: list[np.ndarray] = []
    for start in range(0, len(distinct), _STEP):
        report("Reading the occurrences with the encoder", start, len(distinct))
        own = distinct[start : start + _STEP]
        given = function([text for text, _ in own], [span for _, span in own])
        try:
            part = np.asarray(given, np.float32)
        except (TypeError, ValueError):
            part = np.empty(0, np.float32)
        width = parts[0].shape[1] if parts else max(part.size // len(own), 1)
        if part.shape != (len(own), width) or not np.isfinite(part).all():
            raise Dw2vError(
                "An encoder must return a row of finite numbers for each text, all of one length. "
                f"For {len(own)} texts it returned {given!r:.60}. Mend the function."
            )
        parts.append(part)
    report("Reading the occurrences with the encoder", len(distinct), len(distinct))
    return unit(np.vstack(parts))[rows]


def _of_corpus(model: OpenModel, uses: Uses, dimensions: int | None) -> np.ndarray:
    """One half sums the words around the use. The other is the words before it less those after, which tells Big
    Apple from apple pie. `dimensions` keeps only so many leading axes in each half.
    """
    space = word_space(model, dimensions)
    middle = slice((len(NEARNESS) - len(_ORDER)) // 2, (len(NEARNESS) + len(_ORDER)) // 2)
    vectors = np.empty((len(uses), 2 * space.shape[1]), space.dtype)
    for block in blocks(len(uses), _IN_CACHE):
        own, (ids, inside) = vectors[block], uses[block].context(len(NEARNESS) // 2)
        own[:, : space.shape[1]] = bags(ids, inside, NEARNESS, len(model)) @ space
        own[:, space.shape[1] :] = bags(ids[:, middle], inside[:, middle], _ORDER, len(model)) @ space
        own /= np.sqrt(np.vecdot(own, own)).clip(1e-12)[:, None]
    return vectors


def shift_by_word(model: OpenModel, rises: np.ndarray) -> np.ndarray:
    """Each word's term in the squared distance that the mean context moves when the words' shares rise so much."""
    space = word_space(model)
    return rises * (space @ (rises @ space))


def word_space(model: OpenModel, dimensions: int | None = None) -> np.ndarray:
    """What each word adds to a context: its centred and whitened pooled vector, with smooth inverse frequency weights.

    Without whitening, the few axes that all of a corpus's topics share would drown the rest.
    """
    if model not in _SPACES:
        totals = np.asarray(model.counts).sum(axis=0)
        shares, directions = (totals / totals.sum()).astype(np.float32), unit(np.asarray(model.pooled))
        weights = np.float32(_COMMON) / (_COMMON + shares)
        directions = directions - shares @ directions
        spreads, axes = np.linalg.eigh((directions.T * (shares * weights**2)) @ directions)
        # In a tiny corpus most axes are empty, and must not be blown up.
        whitening = (axes / np.sqrt(spreads.clip(spreads[-1] / 50 + 1e-12)))[:, ::-1]
        _SPACES[model] = {None: unit(directions @ whitening) * weights[:, None]}
    if dimensions not in (spaces := _SPACES[model]):
        spaces[dimensions] = np.ascontiguousarray(spaces[None][:, :dimensions])
    return spaces[dimensions]
