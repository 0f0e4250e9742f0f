"""What the user typed → a Track: find its forms, then narrow their uses step by step."""

import dataclasses
import re

import numpy as np

from dw2v_core.compute.work import Progress
from dw2v_core.encoders.names import name_of
from dw2v_core.errors import Dw2vError, UnknownWordError, collected_warnings, listed
from dw2v_core.model.opened import OpenModel
from dw2v_core.model.spelling import advice_on_several
from dw2v_core.uses.query import Exclusion, Filter, OwnSense, Query, Sense, parse
from dw2v_core.uses.scope import Scope
from dw2v_core.uses.search import LONGEST_PHRASE, NEIGHBOURHOOD, Uses, documents_where, excluded, find, words_of
from dw2v_core.uses.track import NoUsesError, Track
from dw2v_core.word_senses.labels import kept, name_key


def follow(scope: Scope, typed: str, progress: Progress | None = None) -> Track:
    """The query in the scope's documents, through all periods of the model."""
    model, filters = scope.model, scope.asked
    return model.recent((typed, *filters), lambda: _followed(model, typed, filters, progress))


def stamped(model: OpenModel, track: Track) -> str:
    """Its name, with a stamp on each numbered sense, so that it never gives other uses in a retrained model."""
    forms, steps = (track.whole.name,), list(track.steps)
    for place, step in enumerate(steps):
        if isinstance(step, Sense):
            divided = follow(Scope(model), str(Query(forms, track.steps[:place])))
            steps[place] = dataclasses.replace(step, stamp=divided.senses(step.of, step.encoder).stamp)
    return str(Query(forms, tuple(steps)))


def _followed(model: OpenModel, typed: str, filters: tuple[Filter, ...], progress: Progress | None) -> Track:
    # A word of the vocabulary, spelled exactly, always wins over the syntax.
    exact = typed.strip() in model or typed.strip().lower() in model
    query = Query((typed.strip(),)) if exact else parse(typed)
    query = Query(query.forms, query.steps + filters)
    track = _of_forms(model, query.forms, exact, progress)
    track.filter_notes = [] if model.corpus is None else _widenings(track, query.forms)
    for step in query.steps:
        model.text(f"Following “{query}”")
        match step:
            case Filter():
                track = _filtered(track, step)
            case Exclusion():
                track = _excluding(track, step, progress)
            case Sense():
                track = _in_sense(track, dataclasses.replace(step, encoder=name_of(model, step.encoder)), progress)
            case OwnSense():
                track = _in_own_sense(track, dataclasses.replace(step, encoder=name_of(model, step.encoder)), progress)
    return track


def _filtered(track: Track, step: Filter) -> Track:
    with collected_warnings() as notes:
        passes, step = documents_where(track.uses.corpus, step)
    if step in track.steps:  # a track's name may come back with the filters that made it
        return track
    if not (chosen := passes[track.uses.documents]).any():
        raise NoUsesError(f"“{track.name}” has no uses in the documents with {str(step)[1:-1]}. Choose others.")
    narrowed = track.narrowed(step, chosen, notes)
    narrowed.scope = track.scope.with_filters(step)
    return narrowed


def _excluding(track: Track, step: Exclusion, progress: Progress | None) -> Track:
    others, shown = find(track.uses.corpus, step.forms, progress), "|".join(step.forms)
    inside, beside = excluded(track.uses, others, track.whole.uses)
    if (gone := inside | beside).all():
        raise NoUsesError(f"Leaving out “{shown}” leaves no use of “{track.name}”. Leave out less.")
    ways = {f"as part of “{shown}”": inside, f"with “{shown}” within {NEIGHBOURHOOD} words": beside}
    how = " and ".join(f"{found.sum():,} {way}" for way, found in ways.items() if found.any())
    how = how or (f"“{shown}” is never beside it" if len(others) else f"nothing in the text matches “{shown}”")
    return track.narrowed(step, ~gone, [f"Left out {gone.sum():,} of the {len(gone):,} uses of “{track.name}”: {how}."])


def _in_sense(track: Track, step: Sense, progress: Progress | None) -> Track:
    division = track.senses(step.of, step.encoder, progress)
    track.check_stamp(division, step.stamp)
    if max(step.numbers) > division.count:
        found = f"{division.count} sense{'s' * (division.count != 1)}"
        raise Dw2vError(f"“{track.name}” has {found}, so there is no #{max(step.numbers)}. Look at its senses first.")
    if not (chosen := np.isin(division.labels, step.numbers)).any():
        raise Dw2vError(f"No use of “{track.name}” is unclear. Its senses are numbered from 1.")
    return track.narrowed(step, chosen, [division.sample_note(track.name)])


def _in_own_sense(track: Track, step: OwnSense, progress: Progress | None) -> Track:
    labels = kept(step.stamp)
    taught = track.taught(labels, step.encoder, progress)
    numbers = [place for place, name in enumerate(labels.names, 1) if name_key(name) == name_key(step.name)]
    if not (chosen := np.isin(taught.division.labels, numbers)).any():
        raise NoUsesError(
            f"No use of “{track.name}” is in the sense “{step.name}”. Its senses are: {listed(list(labels.names), 8)}."
        )
    return track.narrowed(step, chosen, [taught.status(), *taught.warnings(), taught.division.sample_note(track.name)])


def _of_forms(model: OpenModel, forms: tuple[str, ...], exact: bool, progress: Progress | None) -> Track:
    plain = len(forms) == 1 and (exact or "*" not in forms[0])
    if plain and (word := model.find_word(forms[0])) is not None:
        return Track.of_word(model, word)
    if plain and (model.corpus is None or not model.corpus.is_searchable):
        raise model.unknown(forms[0])
    corpus = model.text(f"Following “{'|'.join(forms)}”")
    uses = find(corpus, forms, progress)
    if not len(uses):
        if plain and len(words_of(corpus, forms[0])[0]) < 2:
            raise model.unknown(forms[0])
        typed = "|".join(forms)
        advice = advice_on_several(typed) * plain
        raise UnknownWordError(f"Nothing in this corpus matches “{typed}”.{advice}", _respelled(model, typed), typed)
    return Track(model, "|".join(_tidied(uses, form) for form in forms), uses)


def _widenings(track: Track, forms: tuple[str, ...]) -> list[str]:
    """A note for each form that lost a possessive, an elision or a suffix, or became its lemma."""
    corpus, notes = track.model.text(""), []
    for form in forms:
        searched = " ".join(words_of(corpus, form)[0]) if track.id is None else track.name
        typed, found = (re.sub(r"[\W_]", "", corpus.tokenizer.fold(each)) for each in (form, searched))
        if found and typed != found:
            notes.append(f"“{form}” was searched as “{searched}”, since this model counts them as the same.")
    return notes


def _respelled(model: OpenModel, typed: str) -> list[str]:
    """With the likeliest word in place of each that the text lacks."""

    def likeliest(word: re.Match[str]) -> str:
        known = "*" in word[0] or model.find_word(word[0]) is not None or model.text("").left_out(word[0].lower())
        return word[0] if known else next(iter(model.unknown(word[0]).suggestions), word[0])

    return [mended] if (mended := re.sub(r"[\w*']+", likeliest, typed, count=LONGEST_PHRASE)) != typed else []


def _tidied(uses: Uses, form: str) -> str:
    words, pauses = words_of(uses.corpus, form)
    return uses.corpus.tokenizer.fold(form) if pauses[1:].any() or not words else " ".join(words)
