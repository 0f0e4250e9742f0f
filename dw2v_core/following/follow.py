"""What the user typed → a Track: find its forms, then narrow their uses step by step."""

import re

from dw2v_core.compute.work import Progress
from dw2v_core.corpus.segmentation import has_unspaced
from dw2v_core.corpus.store import Corpus
from dw2v_core.corpus.tokenizer import Tokenizer
from dw2v_core.encoders.names import CORPUS, name_of
from dw2v_core.encoders.samples import can_read_all
from dw2v_core.errors import Dw2vError, UnknownWordError, collected_warnings, listed
from dw2v_core.following.current_labels import current_labels
from dw2v_core.model.opened import OpenModel
from dw2v_core.model.spelling import advice_on_several
from dw2v_core.uses.patterns import has_syntax, is_grouped, label_of, phrases_of, text_of
from dw2v_core.uses.query import Exclusion, Filter, OwnSense, Query, Sense, Step, parse
from dw2v_core.uses.scope import Scope
from dw2v_core.uses.search import NEIGHBOURHOOD, documents_where, excluded, find
from dw2v_core.uses.terms import LONGEST_PHRASE, is_literal, terms_of
from dw2v_core.uses.track import NoUsesError, Track
from dw2v_core.word_senses.labels import kept, name_key
from dw2v_core.word_senses.sense_set import find_senses, teach_senses, too_many_to_follow


def follow(scope: Scope, typed: str, progress: Progress | None = None) -> Track:
    """The query in the scope's documents, through all periods of the model."""
    model = scope.model
    # A word of the vocabulary, spelled exactly, always wins over the syntax.
    exact = typed.strip() in model or typed.strip().lower() in model
    query = Query((typed.strip(),)) if exact else parse(typed)
    word = model.recent((_of_forms, query.forms, exact), lambda: _with_notes(model, query.forms, exact, progress))
    steps = tuple(_pin(word, step) if isinstance(step, OwnSense) else step for step in query.steps)
    query = Query(query.forms, steps + scope.asked)
    return model.recent((follow, query, exact), lambda: _narrow(word, query, progress)) if query.steps else word


def link_to(model: OpenModel, typed: str) -> str:
    """The query for a link: a sense that it pins to the word's current labels follows those as they change."""
    if "~" not in typed or typed in model:
        return typed
    query = parse(typed)
    current = current_labels(follow(Scope(model), "|".join(query.forms)))

    def release(step: Step) -> Step:
        if not (current and isinstance(step, OwnSense) and step.stamp == current.labels.stamp):
            return step
        return OwnSense(step.name, None, None if step.encoder == name_of(model, current.encoder) else step.encoder)

    return str(Query(query.forms, tuple(map(release, query.steps))))


def _pin(word: Track, step: OwnSense) -> OwnSense:
    if step.stamp:
        return step
    word.model.text(f"Following “{word.name}{step.label}”")
    if (current := current_labels(word)) is None:
        raise Dw2vError(
            f"“{word.name}” has no sense named “{step.name}”, since none of its senses has been taught. Teach them "
            f"under Senses, or follow a cluster by its number, as in {word.name}#1. For a phrase, type a space."
        )
    current.labels.remember()
    return OwnSense(step.name, current.labels.stamp, name_of(word.model, step.encoder or current.encoder))


def _with_notes(model: OpenModel, forms: tuple[str, ...], exact: bool, progress: Progress | None) -> Track:
    track = _of_forms(model, forms, exact, progress)
    track.filter_notes = [] if model.corpus is None else _widenings(track, forms)
    return track


def _narrow(track: Track, query: Query, progress: Progress | None) -> Track:
    for step in query.steps:
        track.model.text(f"Following “{query.label}”")
        match step:
            case Filter():
                track = _filtered(track, step)
            case Exclusion():
                track = _excluding(track, step, progress)
            case Sense():
                track = _in_sense(track, step, progress)
            case OwnSense():
                track = _in_own_sense(track, step, progress)
    return track


def _filtered(track: Track, step: Filter) -> Track:
    with collected_warnings() as notes:
        passes, step = documents_where(track.uses.corpus, step)
    if step in track.steps:  # a track's name may come back with the filters that made it
        return track
    if not (chosen := passes[track.uses.documents]).any():
        raise NoUsesError(f"“{track.name}” does not occur in the documents with {step.condition}. Choose others.")
    narrowed = track.narrowed(step, chosen, notes)
    narrowed.scope = track.scope.with_filters(step)
    return narrowed


def _excluding(track: Track, step: Exclusion, progress: Progress | None) -> Track:
    others, shown = find(track.uses.corpus, step.forms, progress), "|".join(step.forms)
    inside, beside = excluded(track.uses, others, track.whole.uses)
    if (gone := inside | beside).all():
        raise NoUsesError(f"Leaving out “{shown}” leaves no occurrence of “{track.name}”. Leave out less.")
    ways = {f"as part of “{shown}”": inside, f"with “{shown}” within {NEIGHBOURHOOD} words": beside}
    how = " and ".join(f"{found.sum():,} {way}" for way, found in ways.items() if found.any())
    how = how or (f"“{shown}” is never beside it" if len(others) else f"nothing in the text matches “{shown}”")
    return track.narrowed(
        step, ~gone, [f"Left out {gone.sum():,} of the {len(gone):,} occurrences of “{track.name}”: {how}."]
    )


def _encoder_for(track: Track, step: Sense | OwnSense) -> str:
    """Refuses before anything is encoded, if the sense would hold only a sample."""
    encoder = name_of(track.model, step.encoder or CORPUS)
    if not can_read_all(track.uses, encoder):
        raise Dw2vError(too_many_to_follow(track))
    return encoder


def _in_sense(track: Track, step: Sense, progress: Progress | None) -> Track:
    senses = find_senses(track, step.of, _encoder_for(track, step), progress, stamp=step.stamp)
    senses.check_stamp(step.stamp)
    if max(step.numbers) > (count := senses.division.count):
        found = "1 sense" if count == 1 else f"{count} senses"
        raise Dw2vError(f"“{track.name}” has {found}, so there is no #{max(step.numbers)}. Look at its senses first.")
    if not (chosen := senses.members(step.numbers)).any():
        raise Dw2vError(f"No occurrence of “{track.name}” is unclear. Its senses are numbered from 1.")
    return track.narrowed(senses.step(step.numbers), chosen, [])


def _in_own_sense(track: Track, step: OwnSense, progress: Progress | None) -> Track:
    labels = kept(str(step.stamp))
    numbers = tuple(place for place, name in enumerate(labels.names, 1) if name_key(name) == name_key(step.name))
    choices = f"Its senses are: {listed(list(labels.names), 8)}."
    if not numbers:
        raise Dw2vError(f"“{track.name}” has no sense named “{step.name}”. {choices}")
    senses = teach_senses(track, labels, _encoder_for(track, step), progress)
    if not (chosen := senses.members(numbers)).any():
        raise NoUsesError(f"No occurrence of “{track.name}” is in the sense “{step.name}”. {choices}")
    notes = [senses.taught.status(), *senses.taught.warnings()] if senses.taught else []
    return track.narrowed(senses.step(numbers), chosen, notes)


def _of_forms(model: OpenModel, forms: tuple[str, ...], exact: bool, progress: Progress | None) -> Track:
    if (word := _single_word(model, forms, exact)) is not None:
        return Track.of_word(model, word)
    plain = len(forms) == 1 and not has_syntax(forms[0])
    if plain and (model.corpus is None or not model.corpus.is_searchable):
        raise model.unknown(forms[0])
    corpus = model.text(f"Following “{'|'.join(forms)}”")
    uses = find(corpus, forms, progress)
    if not len(uses) and plain and corpus.tokenizer.segments and has_unspaced(forms[0]):
        # The segmenter may have joined its ends to their neighbours. The track's name shows the wider search.
        inside = f"*{forms[0]}*"
        if len(uses := find(corpus, (inside,), progress)):
            forms = (inside,)
    if not len(uses):
        phrases = terms_of(corpus, forms).values()
        if plain and all(len(terms) < 2 for terms in phrases):
            raise model.unknown(forms[0])
        typed = "|".join(forms)
        advice = advice_on_several(typed) * plain
        advice += " Double quotes match capitals exactly." * any(term.written for terms in phrases for term in terms)
        advice += " A ? is exactly one letter, and a * is any number of them." * ("?" in typed)
        raise UnknownWordError(f"Nothing in this corpus matches “{typed}”.{advice}", _respelled(model, typed), typed)
    return Track(model, "|".join(_tidied(corpus, form) for form in forms), uses)


def _single_word(model: OpenModel, forms: tuple[str, ...], exact: bool) -> int | None:
    """The word of the vocabulary that the forms come to, if they come to just one."""
    if len(forms) > 1:
        return None
    if exact or forms[0] in model or (model.corpus and is_literal(model.corpus, forms[0])):
        return model.find_word(forms[0])
    phrase, *others = phrases_of(forms[0], (model.corpus.tokenizer if model.corpus else Tokenizer()).words)
    if others or has_syntax(text := text_of(phrase)):
        return None
    if any(piece.is_quoted for piece in phrase):  # imported vectors may have kept their capitals
        return model.find_word(text) if model.corpus is None and text != text.lower() and text in model else None
    return model.find_word(text)


def _widenings(track: Track, forms: tuple[str, ...]) -> list[str]:
    """A note for each phrase that lost a possessive, an elision or a suffix, or became its lemma."""
    corpus, notes = track.model.text(""), []
    searches = {forms[0]: track.name}
    if track.id is None:
        phrases = terms_of(corpus, forms).items()
        searches = {text_of(phrase): " ".join(term.word for term in terms) for phrase, terms in phrases}
    for form, searched in searches.items():
        typed, found = (re.sub(r"[\W_]", "", corpus.tokenizer.fold(each)) for each in (form, searched))
        if found and typed != found:
            notes.append(f"“{form}” was searched as “{searched}”, since this model counts them as the same.")
    return notes


def _respelled(model: OpenModel, typed: str) -> list[str]:
    """With the likeliest word in place of each that the text lacks."""

    def likeliest(word: re.Match[str]) -> str:
        known = has_syntax(word[0]) or model.find_word(word[0]) is not None or model.text("").left_out(word[0].lower())
        return word[0] if known else next(iter(model.unknown(word[0]).suggestions), word[0])

    return [mended] if (mended := re.sub(r"[\w*?']+", likeliest, typed, count=LONGEST_PHRASE)) != typed else []


def _tidied(corpus: Corpus, form: str) -> str:
    terms = next(iter(terms_of(corpus, (form,)).values()), [])
    if is_grouped(form) or not terms or any(term.after_pause for term in terms[1:]):
        return label_of(form, corpus.tokenizer.fold)
    return " ".join(term.word for term in terms)
