"""What the user typed → a vocabulary word, or the reason why there is none."""

import difflib
import re
import unicodedata
from collections.abc import Container, Iterable

from dw2v_core.corpus import lemmas
from dw2v_core.corpus.store import Corpus
from dw2v_core.corpus.tokenizer import Tokenizer, words_in
from dw2v_core.errors import UnknownWordError, named
from dw2v_core.reading.cleaning import with_gershayim

_LONGEST = 200
_TAG = r"[_/|:#.-]{1,2}\w{1,6}"  # as in river_NOUN, river/NN and river-n


def _spellings(typed: str, corpus: Corpus | None) -> tuple[str, str, list[str]]:
    """As typed, folded, and as the words that training would make of it."""
    tokenizer = corpus.tokenizer if corpus else Tokenizer()
    typed = str(typed).strip()[:_LONGEST]
    chunks = (with_gershayim(typed) if tokenizer.edition > 1 else typed).split()
    folded = " ".join(tokenizer.fold(typed).split())
    parts = [word for chunk in chunks for word in words_in(chunk, tokenizer.edition, tokenizer.language)]
    if corpus and tokenizer.lemmas:
        parts = [lemmas.of_typed(word, tokenizer, corpus.spellings) for word in parts]
    return typed, tokenizer.lemmas.get(folded, folded), parts


def _is_query(typed: str, folded: str) -> bool:
    """Whether it asks for something that would be lost if the tokenizer dropped its signs."""
    has_quoted_capitals = re.fullmatch('["“„].*["”“]', typed) and typed != typed.lower()
    return bool(has_quoted_capitals or re.search(r"[*?|()\[\]{}+~^$\\]", folded))


def find(typed: str, index: dict[str, int], corpus: Corpus | None = None) -> int | None:
    if (exact := index.get(str(typed))) is not None:
        return exact
    typed, folded, parts = _spellings(typed, corpus)
    if _is_query(typed, folded):
        return index.get(typed, index.get(folded))
    segmented = corpus.tokenizer.spaced(" ".join(parts)).split() if corpus else parts
    spellings = (typed, folded, " ".join(parts), " ".join(segmented), folded.replace(" ", "_"))
    return next((index[spelling] for spelling in spellings if spelling in index), None)


def why_unknown(typed: str, index: dict[str, int], corpus: Corpus | None, no_text: str) -> UnknownWordError:
    """`no_text` says why there is no corpus, if there is none."""
    typed, folded, parts = _spellings(typed, corpus)
    if not typed:
        return UnknownWordError("Type a word.")
    tagged = re.compile(re.escape(folded) + _TAG, re.IGNORECASE)
    if (not corpus or corpus.tokenizer.pretokenized) and (longer := list(filter(tagged.fullmatch, index))):
        return UnknownWordError(f"“{typed}” is not in the vocabulary by itself.", longer[:5], typed)
    if parts and _is_query(typed, folded):
        reason = f"“{typed}” is not a word of this model, and a query cannot stand here. Type one word."
        return UnknownWordError(reason, close_spellings(folded, index), typed)
    if len(parts) > 1 and not corpus and any(" " in word for word in index):
        close = close_spellings(" ".join(parts), (word for word in index if " " in word))
        reason = f"“{typed}” is not among the phrases of this model.{advice_on_several(typed)}"
        return UnknownWordError(reason, [*close[:2], *(part for part in parts if part in index)], typed)
    if len(parts) > 1:
        phrase = f"A phrase needs a model trained with {named('phrases', True)} or {named('phrase_list')}"
        phrase = phrase if corpus else f"A phrase needs the original text, and {no_text}"
        return UnknownWordError(
            f"“{typed}” is more than one word. Type one of its words.{advice_on_several(typed)} {phrase}.",
            [part for part in parts if part in index],
            typed,
        )
    left_out = corpus and (corpus.left_out(folded) or corpus.left_out(" ".join(parts)))
    if not corpus or not left_out:
        where = "does not occur in this corpus" if corpus else "is not among these vectors"
        return UnknownWordError(f"“{typed}” {where}.", close_spellings(folded, index), typed)
    uses = f"{left_out['count']:,} time" + "s" * (left_out["count"] > 1)
    reason = {
        "stop": "is a stop word, too common to have a meaning of its own",
        "symbol": "is a number or a single letter or symbol, and those are left out",
        "rare": f"is too rare: it occurs {uses}, and this model needs {corpus.facts.min_count}",
        "cap": f"is too rare: it occurs {uses}, and this model keeps only the {len(index):,} commonest words",
    }[left_out["left_out"]]
    close = close_spellings(folded, index) if left_out["left_out"] in ("rare", "cap") else []
    return UnknownWordError(f"“{typed}” {reason}. To include it, train with {named('keep_words')}.", close, typed)


def advice_on_several(typed: str) -> str:
    """What else may have been meant by a phrase that is not found: a word with a date, or a list."""
    if dated := re.fullmatch(r"(.+?)[\s,:@-]+\d+s?", typed):
        return f" If the number is a date, type “{dated[1]}” alone, and choose the period apart from it."
    if len(words := typed.replace(",", " ").split()) > 1:
        return (
            f" For separate words, give “{words[0]}” and the others apart: with commas in a page's list of "
            "further words, or as arguments of their own."
        )
    return ""


def close_spellings(word: str, candidates: Iterable[str]) -> list[str]:
    """The five closest at most, closest first, whatever their accents, case and punctuation."""
    wanted = _bare(word)
    spelled: dict[str, list[str]] = {}
    for other in candidates:
        if abs(len(bare := _bare(other)) - len(wanted)) <= 3:
            spelled.setdefault(bare, []).append(other)
    closest = difflib.get_close_matches(wanted, spelled, n=5, cutoff=0.72)
    return [other for bare in closest for other in spelled[bare]][:5]


def letters_of(word: str) -> str:
    return re.sub(r"[\s.'’&_/-]", "", word)


def _bare(word: str) -> str:
    word = letters_of(word)
    if word.isascii():
        return word.lower()
    return "".join(each for each in unicodedata.normalize("NFKD", word.casefold()) if not unicodedata.combining(each))


def split_query(typed: str, words: Container[str], periods: Container[str]) -> tuple[str, str | None]:
    """The word and period of "obama-2015", "obama 2015", "obama, 2015" or "obama@wartime"."""
    typed = typed.strip()
    if typed in words:
        return typed, None
    # Brackets, quotes, a filter, a sense's stamp and its encoder hold no period, whatever they look like.
    if query := re.match(r"(?s).*(?:[\]})\"”“]|#\d[\d+/]*@[0-9a-f]{6}\b)", typed):
        word, period = split_query(f"x{typed[query.end() :]}", (), periods)
        return query[0] + word[1:], period
    word, _, period = (part.strip() for part in typed.rpartition(","))
    if word and (period in periods or re.match(r"\d{4}", period)):
        return word, period
    match = re.fullmatch(r"(.+?)(?:\s*@\s*(.+)|(?:[\s:-]|,\s)+(\d{3}.*))", typed)
    return (match[1], match[2] or match[3]) if match else (typed, None)
