"""Inflected forms → their lemmas. A model keeps its own table, so it outlives any change in the dictionaries."""

import contextlib
from collections import Counter
from pathlib import Path
from types import ModuleType

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dw2v_core.compute.work import Workers
from dw2v_core.config.installation import install_command
from dw2v_core.corpus import vocabulary
from dw2v_core.corpus.tokenizer import Tokenizer
from dw2v_core.errors import Dw2vError, named
from dw2v_core.reading import shards

_CASES = {"a": "", "C": r"^\PL*\p{Lu}", "U": r"^\PL*\p{Lu}{2}"}  # any, capitalised, and in capitals
_INFLECTED_SHARE = 0.02  # a word stays its own lemma if its inflections have this share of its count


def lemmatizer(language: str) -> ModuleType:
    try:
        import simplemma
        from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES
    except ImportError as error:
        raise Dw2vError(
            named("lemmas", True) + f" needs simplemma. Install it with: {install_command('lemmas')}"
        ) from error
    if language not in SUPPORTED_LANGUAGES:
        raise Dw2vError(
            f"There are no lemmas for {named('language', language)}. Name the text's language if it is another, "
            f"or train without {named('lemmas', True)}."
        )
    return simplemma


def learn(files: list[Path], tokenizer: Tokenizer, kept: set[str], workers: Workers) -> dict[str, str]:
    """Each form in the text that is not its own lemma. Those in `kept` and acronyms, such as AIDS, stay as they are."""
    table = vocabulary.merge_counts(workers.each("Finding lemmas", _count, files, tokenizer))
    counts: dict[str, Counter[str]] = {case: Counter() for case in _CASES}
    for marked, count in zip(table["word"].to_pylist(), table["count"].to_pylist(), strict=True):
        counts[marked[0]][marked[1:]] = count
    uses, capitalised, capitals = counts.values()
    if capitals.total() > uses.total() / 2:  # a text all in capitals shows no acronyms
        capitals.clear()
    lemmatize = lemmatizer(tokenizer.language).lemmatize
    found = {}
    for form, count in uses.items():
        if form not in kept and capitals[form] <= count / 2 and any(map(str.isalpha, form[1:])):
            # Case tells the noun Kriege from the verb kriege, and a name from a word.
            capital = capitalised[form] > count / 2 and tokenizer.fold(form.capitalize()) == form
            lemma = tokenizer.split(lemmatize(form.capitalize() if capital else form, tokenizer.language))
            if len(lemma) == 1 and lemma[0] != form:
                found[form] = lemma[0]
    return without_chains(found, uses)


def without_chains(found: dict[str, str], uses: Counter[str]) -> dict[str, str]:
    """Resolve chains such as meetings → meeting → meet, so that no lemma has a lemma of its own.

    "Meetings" is common, so "meeting" stays a word. One stray "runnings" does not keep "running" from "run".
    """
    inflected: Counter[str] = Counter()
    for form, lemma in found.items():
        inflected[lemma] += uses[form]
    merged = {form: lemma for form, lemma in found.items() if inflected[form] < uses[form] * _INFLECTED_SHARE}

    def last(form: str) -> str:
        return last(merged[form]) if form in merged else form  # each step is to a far commoner word, or the end

    return {form: last(form) for form in sorted(merged)}


def _count(shard: Path, tokenizer: Tokenizer) -> pa.Table:
    """Each word's count in each of `_CASES`. The case's letter is put before the word."""
    chunks = pc.value_counts(tokenizer.chunks(shards.read_texts(shard)).flatten())
    tables = []
    for mark, pattern in _CASES.items():
        own = chunks.filter(pc.match_substring_regex(chunks.field("values"), pattern))
        words = tokenizer.encode(own.field("values"))
        weights = np.repeat(own.field("counts").to_numpy(), np.diff(words.offsets))
        counts = np.bincount(words.ids, weights, len(words.types)).astype(np.int64)
        tables.append(pa.table({"word": pc.utf8_replace_slice(words.types, 0, 0, mark), "count": counts}))
    return pa.concat_tables(tables)


def of_typed(word: str, tokenizer: Tokenizer, known: pa.Array) -> str:
    """A word's lemma among the `known` words. Only a form that the text never has needs the dictionaries."""
    word = tokenizer.lemmas.get(word, word)
    if tokenizer.lemmas and word and pc.index(known, word).as_py() < 0:
        with contextlib.suppress(Dw2vError):
            lemmatize = lemmatizer(tokenizer.language).lemmatize
            for spelling in (word, word.title()):
                lemma = " ".join(tokenizer.words(lemmatize(spelling, tokenizer.language)))
                if pc.index(known, lemma).as_py() >= 0:
                    return lemma
    return word
