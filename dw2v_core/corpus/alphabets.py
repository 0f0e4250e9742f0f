"""Alphabetical order: the Unicode Collation Algorithm, with the letters that each language places for itself."""

import functools
import re

import numpy as np
import pyuca

# After each comma: a letter, then those that follow it in that alphabet. Letters joined by = share a place.
_OWN_LETTERS = {
    "cs": "c č, h ch, r ř, s š, z ž",
    "da": "z æ=ä ø=ö å",
    "es": "n ñ",
    "fa": "و ه",
    "fi": "z å ä=æ ö=ø",
    "hu": "c cs, d dz dzs, g gy, l ly, n ny, o ö=ő, s sz, t ty, u ü=ű, z zs",
    "nb": "z æ=ä ø=ö å",
    "pl": "a ą, c ć, e ę, l ł, n ń, o ó, s ś, z ź ż",
    "ro": "a ă â, i î, s ș=ş, t ț=ţ",
    "sk": "a ä, c č, h ch, o ô, r ř, s š, z ž",
    "sv": "z å ä=æ ö=ø",
    "tr": "c ç, g ğ, h ı, o ö, s ş, u ü",
    "uk": "г ґ, і ї",
    "vi": "a ă=ằ=ẳ=ẵ=ắ=ặ â=ầ=ẩ=ẫ=ấ=ậ, d đ, e ê=ề=ể=ễ=ế=ệ, o ô=ồ=ổ=ỗ=ố=ộ ơ=ờ=ở=ỡ=ớ=ợ, u ư=ừ=ử=ữ=ứ=ự",
}
_LAST = "\U0010fffd"  # sorts after every letter

_collator = functools.cache(pyuca.Collator)


def alphabetical_ranks(words: list[str], language: str) -> np.ndarray:
    """Each word's place in the language's order, from 1."""
    stand_ins: dict[str, str] = {}
    for before, *following in map(str.split, filter(None, _OWN_LETTERS.get(language, "").split(","))):
        for place, letters in enumerate(following, 1):
            stand_ins |= dict.fromkeys(letters.split("="), before + _LAST * place)
    own = re.compile("|".join(sorted(stand_ins, key=len, reverse=True)) or "(?!)")
    keys = [(_collator().sort_key(own.sub(lambda letter: stand_ins[letter[0]], word)), word) for word in words]
    return np.argsort(sorted(range(len(words)), key=keys.__getitem__)) + 1
