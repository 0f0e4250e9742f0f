"""A query's forms → their words, as the model's tokenizer splits them, and the words of the text that each fits."""

import dataclasses
import re
import unicodedata
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dw2v_core.corpus import lemmas, segmentation
from dw2v_core.corpus.store import Corpus
from dw2v_core.corpus.tokenizer import Tokenizer
from dw2v_core.errors import Dw2vError
from dw2v_core.reading.cleaning import with_gershayim
from dw2v_core.uses.capitals import capitals_in
from dw2v_core.uses.patterns import MOST_FORMS, Phrase, Piece, brief, check_count, has_syntax, phrases_of, text_of
from dw2v_core.uses.text_index import wording_of

MOST_MATCHES = 2000  # different words, for one wildcard
LONGEST_PHRASE = 12
_LONGEST_UNSPACED = 2 * LONGEST_PHRASE  # a segmenter's words are short
_FEWEST_WAYS = 4  # to split one phrase, however many phrases share the limit on forms

# Letters that stand for the wildcards while the tokenizer, which drops those, splits a query.
_STAND_INS = {"*": "zqanyqz", "?": "zqoneqz"}


class Term(NamedTuple):
    """One word of a phrase."""

    word: str
    is_wildcard: bool = False
    after_pause: bool = False  # whether punctuation was typed before it
    written: str | None = None  # with its capitals, if it stood in double quotes

    @property
    def is_gap(self) -> bool:
        return self.is_wildcard and self.word == "*"


def terms_of(corpus: Corpus, forms: tuple[str, ...]) -> dict[Phrase, list[Term]]:
    """The words of each phrase that the forms stand for."""
    tokenizer = corpus.tokenizer
    found: dict[Phrase, list[Term]] = {}
    for form in forms:
        if is_literal(corpus, form):
            found[(Piece(form, False),)] = [Term(tokenizer.fold(form))]
        else:
            found |= {phrase: _terms(corpus, phrase) for phrase in phrases_of(form, tokenizer.words)}
        check_count(len(found))
    return {phrase: terms for phrase, terms in found.items() if terms}


def is_literal(corpus: Corpus, form: str) -> bool:
    """Text that the user split may have words such as :) and those win over the syntax."""
    tokenizer = corpus.tokenizer
    return tokenizer.pretokenized and has_syntax(form) and pc.index(corpus.spellings, tokenizer.fold(form)).as_py() >= 0


def _terms(corpus: Corpus, phrase: Phrase) -> list[Term]:
    tokenizer = dataclasses.replace(corpus.tokenizer, segments=False)  # `as_segmented` tries more ways than one
    text, quoted = _for_tokenizer(corpus, phrase)
    wording = wording_of(pa.array([text], pa.large_string()), tokenizer)
    words = wording.words.lists()[0]
    spans = _spans(text, tokenizer) if any(quoted) else [(0, 0)] * len(words)
    terms = [
        Term(word, False, bool(pause), text[start:stop] if any(quoted[start:stop]) else None)
        for word, pause, (start, stop) in zip(words, wording.pauses, spans, strict=True)
    ]
    if len(terms) > LONGEST_PHRASE:
        raise Dw2vError(f"A phrase may have {LONGEST_PHRASE} words, and this has {len(terms):,}. Shorten it.")
    terms = [_finished(corpus, term) for term in terms]
    if terms and all(term.is_gap for term in terms):
        raise Dw2vError(f"“{brief(text_of(phrase))}” would match every word. Add a word beside the *, as in civil *.")
    return terms


def _for_tokenizer(corpus: Corpus, phrase: Phrase) -> tuple[str, list[bool]]:
    """The phrase with letters in place of its wildcards, and whether each character of that was in quotes."""
    tokenizer, text, quoted = corpus.tokenizer, "", list[bool]()
    for piece, is_quoted in phrase:
        if tokenizer.edition > 1 and not tokenizer.pretokenized:
            # Only after @ or # does an underscore stay in a word.
            piece = re.sub(r"(?<![\w@#*?])[^\W_]+_[\w*?]*", lambda name: _as_handle(corpus, name[0]), piece)
            piece = with_gershayim(piece)
        text += "".join(_STAND_INS.get(each, each) for each in piece)
        quoted += [is_quoted] * (len(text) - len(quoted))
    return text, quoted


def _as_handle(corpus: Corpus, name: str) -> str:
    is_known = pc.match_substring(corpus.spellings, re.split(r"[*?]", name.lower())[0]).true_count
    return f"@{name}" if is_known else name


def _spans(text: str, tokenizer: Tokenizer) -> list[tuple[int, int]]:
    spans, place = [], 0
    for chunk in filter(None, tokenizer.chunks(pa.array([text], pa.large_string()))[0].as_py()):
        place = text.index(chunk, place)
        spans += [(place + start, place + stop) for start, stop in tokenizer.spans(chunk)]
        place += len(chunk)
    return spans


def _finished(corpus: Corpus, term: Term) -> Term:
    word, written = _with_wildcards(term.word), term.written and _with_wildcards(term.written)
    if word != term.word:
        return Term(word, True, term.after_pause, written)
    return term._replace(word=lemmas.of_typed(word, corpus.tokenizer, corpus.spellings))


def _with_wildcards(word: str) -> str:
    for sign, letters in _STAND_INS.items():
        word = word.replace(letters, sign)
    return re.sub(r"\*+", "*", word)


def as_segmented(corpus: Corpus, phrases: list[list[Term]]) -> list[list[Term]]:
    """The phrases in each way that the text may have split what was typed without spaces, as Chinese is."""
    found, most = [], max(MOST_FORMS // max(len(phrases), 1), _FEWEST_WAYS)
    for phrase in phrases:
        ways: list[list[Term]] = [[]]
        for term in phrase:
            parts = [_parts(term, words) for words in _splittings(corpus, term, most) or [(term.word,)]]
            ways = sorted((way + more for way in ways for more in parts), key=len)[:most]
        found += ways
    return found


def _splittings(corpus: Corpus, term: Term, most: int) -> list[tuple[str, ...]]:
    """A word with a vector is not split, so its uses are those that the model counted. Nor is one of the user's."""
    if not (corpus.is_searchable and segmentation.has_unspaced(term.word)):
        return []
    alone = tuple(re.sub(r" *([*?]+) *", r"\1", corpus.tokenizer.spaced(term.word)).split())
    if len(alone) > _LONGEST_UNSPACED:
        raise Dw2vError(f"“{brief(term.word)}” has more than {_LONGEST_UNSPACED} words. Shorten it.")
    is_inside = term.is_wildcard and re.fullmatch(r"\*[^*?]+\*", term.word)
    if term.is_wildcard and not is_inside:
        return list(dict.fromkeys([(term.word,), alone]))
    place = pc.index(corpus.spellings, term.word).as_py()
    if 0 <= place < (len(corpus.words) if corpus.tokenizer.segments else len(corpus.spellings)):
        return []
    further = [word for phrase in corpus.joined_phrases for word in phrase.split(" ")]
    if is_inside:  # it may begin in the middle of one word, and end in the middle of another
        cuts = range(2, len(term.word) - 1)
        further += [term.word, *(part for cut in cuts for part in (term.word[:cut], term.word[cut:]))]
    known = pa.concat_arrays([corpus.spellings, pa.array(further, corpus.spellings.type)])
    return segmentation.splittings(term.word, known, most)


def _parts(term: Term, words: tuple[str, ...]) -> list[Term]:
    if len(words) == 1:
        return [term]
    parts: list[Term] = []
    rest = unicodedata.normalize("NFKC", term.written or "")
    for word in words:
        written, rest = rest[: len(word)], rest[len(word) :]
        is_wildcard = term.is_wildcard and any(sign in word for sign in _STAND_INS)
        parts.append(Term(word, is_wildcard, term.after_pause and not parts, written or None))
    return parts


def matching(types: pa.Array, term: Term, tokenizer: Tokenizer) -> np.ndarray:
    """The places among `types` of the words that a term fits. A wildcard finds a lemma by any of its forms."""
    if not term.is_wildcard:
        return np.flatnonzero(pc.equal(types, term.word).to_numpy(zero_copy_only=False))
    signs = {"*": ".*", "?": r"\PM\pM*" if tokenizer.pretokenized else r"[\pL\pN]\pM*"}
    pattern = "^" + "".join(signs.get(each) or re.escape(each) for each in term.word) + "$"
    forms = pa.array(list(tokenizer.lemmas), types.type)
    merged = [tokenizer.lemmas[form] for form in forms.filter(pc.match_substring_regex(forms, pattern)).to_pylist()]
    alike = pc.or_(pc.match_substring_regex(types, pattern), pc.is_in(types, pa.array(merged, types.type)))
    single = pc.and_not(alike, pc.match_substring(types, " "))
    found = np.flatnonzero(single.to_numpy(zero_copy_only=False))
    if len(found) > MOST_MATCHES:
        raise Dw2vError(
            f"“{term.word}” matches {len(found):,} different words, and the limit is {MOST_MATCHES:,}. "
            "Give more letters."
        )
    return found


def has_capitals(term: Term, types: pa.Array, ids: np.ndarray, capitals: np.ndarray) -> np.ndarray:
    """Whether each of these uses of a quoted term has its capitals. What a wildcard stands for may have any."""
    written = term.written or ""
    if not term.is_wildcard:
        return capitals == capitals_in(written)
    # Each letter is followed by 1 if it is a capital and by 0 if not, in the pattern and in the words alike.
    signs = {"*": "(?:..)*", "?": ".."}
    typed = ([each for each in spelling if each.isalnum() or each in signs] for spelling in (term.word, written))
    pattern = "".join(signs.get(each) or f"{each}{shown.isupper():d}" for each, shown in zip(*typed, strict=False))
    pairs, numbers = np.unique(ids.astype(np.int64) << 32 | capitals, return_inverse=True)
    marked = [
        "".join(f"{letter}{bits >> place & 1}" for place, letter in enumerate(filter(str.isalnum, word)))
        for word, bits in zip(types.take(pairs >> 32).to_pylist(), (pairs & 0xFFFFFFFF).tolist(), strict=True)
    ]
    fits = pc.match_substring_regex(pa.array(marked, pa.string()), f"^{pattern}$")
    return fits.to_numpy(zero_copy_only=False)[numbers]
