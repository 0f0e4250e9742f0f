"""Text → lower-case words. `words_in` is the definition; `Tokenizer.encode` applies it to many texts fast."""

import functools
import string
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex

from dw2v_core.compute.arrays import offsets_of, ranges, runs_taken
from dw2v_core.corpus import segmentation

# A saved model's text is split again for its passages, so a change to the rules is a new edition.
# The stop lists go by the same editions.
EDITION = 4

_INITIALS = r"(?<![\p{L}\p{N}])(?:\p{L}\.)+\p{L}\b\.?"
_RUN = r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*"
_WORD = {
    1: regex.compile(rf"{_INITIALS}|{_RUN}(?:'[\p{{L}}\p{{M}}]+)*"),
    2: regex.compile(
        rf"{_INITIALS}|(?<=[@#])[a-z0-9]+(?:_+[a-z0-9]+)+|\p{{L}}\p{{L}}?&\p{{L}}\p{{L}}?\b(?:'s\b)?"  # @a_b, R&D
        rf"|{_RUN}(?:(?:['׳״\u200c\u200d]|(?<=l)·(?=l))[\p{{L}}\p{{M}}]+)*׳?"
        r"|(?=[\p{Extended_Pictographic}\p{Regional_Indicator}])(?![©®])\X"
    ),
}
_ELIDED = regex.compile(r"^(?:[cdjlmnst]|qu|jusqu|lorsqu|puisqu|un|(?:a|da|de|ne|su)ll)'(?=[aeiouhy]|\P{ASCII})")
# NFKC takes the Thai and Lao vowel AM apart, and so do some typists. Dictionaries have it whole.
_SPLIT_AM = regex.compile(r"[\u0e4d\u0ecd]([\u0e48-\u0e4b\u0ec8-\u0ecb]?)([\u0e32\u0eb2])")
_LETTER = regex.compile(rf"\P{{M}}\p{{M}}*?{_SPLIT_AM.pattern}|\X")
_INVISIBLE = {
    1: regex.compile(r"[\u00ad\u0640\u200c-\u200f\u2060\ufeff]"),
    # Joiners are part of the spelling in Persian, in Indian scripts and in emoji.
    2: regex.compile(
        r"[\u00ad\u0640\u200e\u200f\u2060\ufeff\ufe0e\ufe0f™]"
        r"|(?<![\p{Arabic}\p{M}\p{Extended_Pictographic}\p{Emoji_Modifier}])[\u200c\u200d]"
    ),
}
_WORD[4] = _WORD[3] = _WORD[2]
_INVISIBLE[4] = _INVISIBLE[3] = _INVISIBLE[2]
_APOSTROPHES = str.maketrans("’‘ʼ´", "''''")

# From edition 3: marks that writers may leave out, and letters that keyboards give in two forms.
_VOWEL_MARKS = {
    code: None
    for code in range(0x0591, 0x06EE)  # Hebrew and Arabic
    if unicodedata.category(chr(code)) == "Mn"
}
_STRESS = {0x0301: None}
_LETTER_FORMS: dict[str, Mapping[int, int | None]] = {
    "ar": _VOWEL_MARKS | str.maketrans("ٱیک", "ايك"),
    "fa": _VOWEL_MARKS | str.maketrans("يىكۀ", "ییکه"),
    "ro": str.maketrans("şţ", "șț"),
    "bg": _STRESS,
    "ru": _STRESS,
    "uk": _STRESS,
    "en": {},
}
# What an apostrophe joins to a word. Names such as O'Hara, and Kur'an, stay whole.
_CLITICS = {
    "fr": regex.compile(r"^quoiqu'"),
    "it": regex.compile(r"^(?!o')(?:\p{L}+')+(?=[aeiouh]|\P{ASCII})"),
    "tr": regex.compile(r"(?<!^o)'(?:[aemn]|(?:[ıiuü]|[cçdklmnst][aeıiuü]|nc|nd|y)\p{L}*)$"),
}


def in_one_spelling(text: str, language: str) -> str:
    return text.translate(_LETTER_FORMS.get(language, _VOWEL_MARKS))


def fold(text: str, edition: int = 1, language: str = "none") -> str:
    """One spelling for what readers take as the same: case, accents' encoding, ligatures, apostrophes."""
    if language == "tr" and edition > 1:
        text = unicodedata.normalize("NFC", text).replace("I", "ı")
    if (simple := text.replace("’", "'").replace("‘", "'")).isascii():
        return simple.lower()
    text = unicodedata.normalize("NFKC", _composed(text, edition).replace("İ", "i")).lower()
    return _respelled(text, edition, language)


_fold_letter = functools.lru_cache(maxsize=20_000)(fold)


def _respelled(text: str, edition: int, language: str) -> str:
    if edition > 3 and ("\u0e4d" in text or "\u0ecd" in text):
        text = _SPLIT_AM.sub(lambda am: am[1] + chr(ord(am[2]) + 1), text, concurrent=False)
    return in_one_spelling(text, language) if edition > 2 else text


def _composed(text: str, edition: int) -> str:
    return unicodedata.normalize("NFC", _INVISIBLE[edition].sub("", text, concurrent=False)).translate(_APOSTROPHES)


@functools.lru_cache(maxsize=300_000)
def words_in(chunk: str, edition: int = 1, language: str = "none") -> tuple[str, ...]:
    """The words in a run of characters between two spaces."""
    return _words_of_folded(fold(chunk, edition, language), edition, language)


def _words_of_folded(text: str, edition: int, language: str) -> tuple[str, ...]:
    words = []
    # By default `regex` lets go of the GIL, and to win it back takes longer than the search.
    for word in _WORD[edition].findall(text, concurrent=False):
        if "." in word:
            # C.I.A. is CIA, but U.S. is not "us".
            letters = word.replace(".", "")
            word = letters if len(letters) > 2 else ".".join(letters) + "."
        elif "'" in word:
            word = word.removesuffix("'s")
            if edition > 2 and language in _CLITICS:
                word = _CLITICS[language].sub("", word)
            word = _ELIDED.sub("", word, concurrent=False)
        words.append(word)
    return tuple(words)


@dataclass(frozen=True)
class Encoded:
    """Texts as numbers: text i is `types[ids[offsets[i]:offsets[i + 1]]]`."""

    types: pa.Array
    ids: np.ndarray
    offsets: np.ndarray

    def lists(self) -> list[list[str]]:
        return pa.LargeListArray.from_arrays(self.offsets, self.types.take(self.ids)).to_pylist()


@dataclass(frozen=True)
class Tokenizer:
    """The defaults are those of a model that does not say."""

    pretokenized: bool = False
    custom: Callable[[str], Iterable[str]] | None = None  # finds the chunks in place of spaces, with `pretokenized`
    edition: int = 1
    language: str = "none"
    lemmas: Mapping[str, str] = field(default_factory=dict, repr=False)
    segments: bool = False  # whether it finds the words of scripts that are written without spaces

    @property
    def further_punctuation(self) -> str:
        """Marks of those scripts, which no phrase spans."""
        return segmentation.PUNCTUATION if self.edition > 3 else ""

    def fold(self, text: str) -> str:
        return fold(text, self.edition, self.language)

    def fold_typography(self, text: str) -> str:
        """As `fold`, but capitals stay: they tell Apple from apple."""
        text = unicodedata.normalize("NFKC", _composed(text, self.edition))
        return _respelled(text, self.edition, self.language)

    def spaced(self, text: str) -> str:
        return segmentation.spaced(text) if self.segments else text

    def split(self, chunk: str) -> tuple[str, ...]:
        """A chunk's words, before any becomes its lemma."""
        if self.segments and segmentation.has_unspaced(chunk):  # a whole paragraph, perhaps, so it is not cached
            return _words_of_folded(self.spaced(self.fold(chunk)), self.edition, self.language)
        if not self.pretokenized:
            return words_in(chunk, self.edition, self.language)
        word = " ".join(self.fold(chunk).split())
        return (word,) if word else ()

    def words(self, text: str) -> list[str]:
        return self.encode([text]).lists()[0]

    def chunks(self, texts: pa.Array) -> pa.ListArray:
        """What stands between spaces. No word spans two chunks."""
        if self.custom:
            return pa.array([list(self.custom(text)) for text in texts.to_pylist()], pa.list_(pa.large_string()))
        if self.segments and self.language in ("zh", "ja"):
            texts = segmentation.unwrapped(texts)
        # The ASCII split is twice as fast, and `words_in` parts words at any other space.
        return (pc.utf8_split_whitespace if self.pretokenized else pc.ascii_split_whitespace)(texts)

    def spans(self, chunk: str) -> list[tuple[int, int]]:
        """Where a chunk spells each of its words; the whole chunk if that is unclear."""
        if self.pretokenized:
            return [(0, len(chunk))]
        # Folding can change a letter's length, so each folded character keeps the span that it came from.
        letters = [
            (each, letter.span())
            for letter in _LETTER.finditer(chunk, concurrent=False)
            for each in _fold_letter(letter[0], self.edition, self.language)
        ]
        text = "".join(each for each, _ in letters)
        if (spaced := self.spaced(text)) != text:
            letters = [letters[place] for place in segmentation.places_before_spacing(text, spaced)]
        words, found = self.split(chunk), list(_WORD[self.edition].finditer(spaced, concurrent=False))
        if len(found) != len(words):
            return [(0, len(chunk))] * len(words)
        spans = []
        for word, match in zip(words, found, strict=True):
            start, stop = match.span()
            if self.language == "tr" and match[0].startswith(word + "'"):  # without its suffix
                stop = start + len(word)
            elif "'" in match[0]:  # without its elision and possessive
                stop -= 2 * match[0].endswith("'s")
                start = max(stop - len(word), start)
            spans.append((letters[start][1][0], letters[stop - 1][1][1]))
        return spans

    def encode(self, texts: pa.Array | list[str]) -> Encoded:
        chunks = self.chunks(pa.array(texts, pa.large_string()) if isinstance(texts, list) else texts)
        # Text repeats itself, so only distinct chunks are examined.
        distinct = chunks.flatten().dictionary_encode()
        words, starts, lengths = self._split(distinct.dictionary.cast(pa.large_string()))
        if self.lemmas:
            words = pa.array([self.lemmas.get(word, word) for word in words.to_pylist()], words.type)
        types = words.dictionary_encode()
        of_distinct = types.indices.to_numpy()[ranges(starts, lengths)]
        ids, first_words = runs_taken(of_distinct, offsets_of(lengths), distinct.indices)
        return Encoded(types.dictionary, ids, first_words[chunks.offsets.to_numpy()])

    def _split(self, chunks: pa.Array) -> tuple[pa.Array, np.ndarray, np.ndarray]:
        """All the chunks' words, and where each chunk's own start and how many they are."""
        trimmed = chunks if self.pretokenized else _trimmed(chunks)
        plain = pc.ascii_is_alnum(trimmed).to_numpy(zero_copy_only=False)
        if self.language == "tr":
            plain &= ~pc.match_substring(trimmed, "I").to_numpy(zero_copy_only=False)
        others = [self.split(chunk) for chunk in chunks.filter(~plain).to_pylist()]
        lengths = np.ones(len(chunks), np.int32)
        lengths[~plain] = [len(words) for words in others]
        starts = np.cumsum(plain) - 1
        starts[~plain] = plain.sum() + offsets_of(lengths[~plain])[:-1]
        rest = pa.array([word for words in others for word in words], pa.large_string())
        return pa.concat_arrays([pc.ascii_lower(trimmed.filter(plain)), rest]), starts, lengths


def _trimmed(chunks: pa.Array) -> pa.Array:
    """Without outer punctuation and possessives, most English chunks are one plain word and skip `words_in`."""
    trimmed = pc.utf8_trim(chunks, string.punctuation + "‘’“”")
    possessive = pc.or_(pc.ends_with(trimmed, "'s"), pc.ends_with(trimmed, "’s"))
    return pc.replace_with_mask(trimmed, possessive, pc.utf8_slice_codeunits(trimmed.filter(possessive), 0, -2))
