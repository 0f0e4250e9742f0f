"""What the user typed → a vocabulary word, or the reason why there is none."""

import difflib

from dw2v_core.corpus.store import Corpus
from dw2v_core.corpus.tokenizer import fold, words_in
from dw2v_core.errors import UnknownWordError, named

_LONGEST = 200


def _spellings(typed: str) -> tuple[str, str, list[str]]:
    typed = str(typed).strip()[:_LONGEST]
    return typed, " ".join(fold(typed).split()), [word for chunk in typed.split() for word in words_in(chunk)]


def find(typed: str, index: dict[str, int]) -> int | None:
    typed, folded, parts = _spellings(typed)
    spellings = (typed, folded, " ".join(parts), folded.replace(" ", "_"))
    return next((index[spelling] for spelling in spellings if spelling in index), None)


def why_unknown(typed: str, index: dict[str, int], corpus: Corpus | None) -> UnknownWordError:
    typed, folded, parts = _spellings(typed)
    if not typed:
        return UnknownWordError("Type a word.")
    if len(parts) > 1:
        return UnknownWordError(
            f"“{typed}” is more than one word. Try one of them, "
            f"or train with {named('phrases', True)} or {named('phrase_list')}.",
            [part for part in parts if part in index],
            typed,
        )
    left_out = corpus and (corpus.left_out(folded) or corpus.left_out(" ".join(parts)))
    if not corpus or not left_out:
        where = "does not occur in this corpus" if corpus else "is not among these vectors"
        return UnknownWordError(f"“{typed}” {where}.", _close(folded, index), typed)
    uses = f"{left_out['count']:,} time" + "s" * (left_out["count"] > 1)
    reason = {
        "stop": "is a stop word, too common to have a meaning of its own",
        "symbol": "is a number or a single letter, and those are left out",
        "rare": f"is too rare: it occurs {uses}, and this model needs {corpus.info['min_count']}",
        "cap": f"is too rare: it occurs {uses}, and this model keeps only the {len(index):,} commonest words",
    }[left_out["left_out"]]
    close = _close(folded, index) if left_out["left_out"] in ("rare", "cap") else []
    return UnknownWordError(f"“{typed}” {reason}. To include it, train with {named('keep_words')}.", close, typed)


def _close(word: str, index: dict[str, int]) -> list[str]:
    similar = [other for other in index if abs(len(other) - len(word)) <= 3]
    return difflib.get_close_matches(word, similar, n=5, cutoff=0.72)
