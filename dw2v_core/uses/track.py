"""A query followed through time. Analyses take a Track, and do not care which kind of query it is."""

import dataclasses
import re
from functools import cached_property, partial

import numpy as np

from dw2v_core.compute.arrays import blocks
from dw2v_core.compute.work import Progress
from dw2v_core.config.settings import MIN_USES
from dw2v_core.corpus.periods import listed
from dw2v_core.errors import Dw2vError, UnknownWordError, collected_warnings, named, warn
from dw2v_core.model.opened import OpenModel
from dw2v_core.model.spelling import advice_on_several
from dw2v_core.uses import vectors
from dw2v_core.uses.concordance import use_ids
from dw2v_core.uses.encoder import encode
from dw2v_core.uses.encoder_names import CORPUS, Function, name_of
from dw2v_core.uses.examples import Labels, kept, name_key
from dw2v_core.uses.query import Exclusion, Filter, OwnSense, Query, Sense, Step, filters_of, parse
from dw2v_core.uses.sampling import Encoded, encoded_sample
from dw2v_core.uses.search import LONGEST_PHRASE, NEIGHBOURHOOD, Uses, documents_where, excluded, find, words_of
from dw2v_core.uses.senses import MOST_SENSES, Division, divide
from dw2v_core.uses.teaching import Taught, classifier, features, numbers_of
from dw2v_core.uses.text_index import index_of

THIN = 20  # uses in a period


class Track:
    """A word of the vocabulary has an `id`, and its trained vectors. Anything else is solved from its uses."""

    def __init__(self, model: OpenModel, name: str, source: int | Uses, *, among: np.ndarray | None = None) -> None:
        self.model, self.name = model, name  # the name is a query that gives this track again
        self.id = None if isinstance(source, Uses) else int(source)
        self.among = among  # the documents that its filters let through, if it has any
        self.filter_notes: list[str] = []  # what its words and steps widened, left out or assumed
        self.whole = self  # the same word without filters or senses
        self.sense: str | None = None  # the name or number of the sense that it follows
        self._source = source
        self._samples: dict[str, Encoded] = {}
        self._further: dict[str, dict[int, np.ndarray]] = {}  # the vectors of labelled uses outside the sample

    @classmethod
    def of_word(cls, model: OpenModel, word: int) -> "Track":
        return cls(model, model.words[word], word)

    @cached_property
    def uses(self) -> Uses:
        if isinstance(self._source, Uses):
            return self._source
        return Uses.of_words(self.model.text(f"Finding “{self.name}” in its passages"), [self._source])

    @cached_property
    def ids(self) -> np.ndarray:
        """The use_id of each use."""
        return use_ids(self.uses)

    @cached_property
    def counts(self) -> np.ndarray:
        """By period; NaN where the model has none."""
        return self.uses.counts() if self.id is None else self.model.uses(np.arange(len(self.model.periods)), self.id)

    @cached_property
    def vectors(self) -> np.ndarray:
        if self.id is not None:
            return np.asarray(self.model.vectors[:, self.id])
        return vectors.solved(self.model, [self.uses])[0, :, 0]

    @cached_property
    def own_words(self) -> list[int]:
        """The vocabulary's words that it is made of, which say nothing as its neighbours."""
        if self.id is not None:
            return [self.id]
        ids = self.model.exact_ids([word for form in self.uses.matched().index for word in {form, *form.split(" ")}])
        return sorted(set(ids[ids >= 0].tolist()))

    def used(self, min_count: int = 1) -> np.ndarray:
        """In which periods. One use is needed whatever the minimum: without any, a vector is other periods' echo."""
        if self.id is None:
            return self.counts >= max(min_count, 1)
        return self.model.present(slice(None), self.id, max(min_count, 1))

    def carry(self, source: int, target: int) -> np.ndarray:
        """The vector that stands in period `target` for the query as used in period `source`."""
        return self.vectors[source] if self.id is None else self.model.carry(self.id, source, target)

    def senses(
        self, count: int | None = None, encoder: str | Function = CORPUS, progress: Progress | None = None
    ) -> Division:
        if count is not None and not 1 <= count <= MOST_SENSES:
            raise Dw2vError(f"A word may be divided into at most {MOST_SENSES} senses, not {count}.")
        self.model.text("Telling senses apart")
        name = name_of(self.model, encoder)
        return self.model.recent(
            (Division, self.name, count, name), lambda: divide(self.model, self.uses, count, name, progress)
        )

    def check_stamp(self, division: Division, stamp: str | None) -> None:
        if stamp not in (None, division.stamp):
            raise Dw2vError(
                f"The senses of “{self.name}” are not those that were numbered here: the model or the encoder has "
                "changed, so a number may now mean something else. Look at its senses again, and choose anew."
            )

    def taught(self, labels: Labels, encoder: str | Function = CORPUS, progress: Progress | None = None) -> Taught:
        """Its uses in a user's own senses. Examples teach whether or not its filters let them through."""
        self.model.text("Telling senses apart")
        name = name_of(self.model, encoder)
        return self.model.recent((Taught, self.name, labels, name), lambda: self._taught(labels, name, progress))

    def _taught(self, labels: Labels, encoder: str, progress: Progress | None) -> Taught:
        whole, pairs = self.whole, labels.examples + labels.checks
        senses = numbers_of(labels.examples, labels, whole.ids)
        if labels.examples and not senses.any():
            raise Dw2vError(
                f"No example is a use of “{whole.name}” in this model: {listed([use for use, _ in pairs], 5)}. "
                "Take each use_id from the passages of this word."
            )
        pool = whole._sample(encoder, progress).vectors
        # The corpus's contexts classify every use, and those may be too many to smooth.
        prepared, rows = partial(features, pool=pool, smooth=encoder != CORPUS), np.arange(len(self.uses))
        if encoder != CORPUS:
            rows = np.union1d(self._sample(encoder, progress).rows, np.flatnonzero(numbers_of(pairs, labels, self.ids)))
        examples = prepared(whole._vectors(np.flatnonzero(senses), encoder))
        classify = classifier(examples, senses[senses > 0], features(pool, pool, False), len(labels.names))
        chances = [classify(prepared(self._vectors(rows[block], encoder))) for block in blocks(len(rows), 50_000)]
        unmatched = tuple(sorted({use for use, _ in pairs}.difference(whole.ids)))
        return Taught(labels, self.uses, self.ids, rows, np.vstack(chances), unmatched)

    def _sample(self, encoder: str, progress: Progress | None = None) -> Encoded:
        if encoder not in self._samples:
            self._samples[encoder] = encoded_sample(self.model, self.uses, encoder, progress)
        return self._samples[encoder]

    def _vectors(self, rows: np.ndarray, encoder: str) -> np.ndarray:
        """A language model reads each use once, so that a new label is quick."""
        sample = self._sample(encoder)
        places = np.searchsorted(sample.rows, rows).clip(max=len(sample.rows) - 1)
        found, lacking = sample.vectors[places], sample.rows[places] != rows
        if encoder == CORPUS:
            found[lacking] = encode(self.model, self.uses[rows[lacking]]) if lacking.any() else 0
        elif lacking.any():
            known = self._further.setdefault(encoder, {})
            if new := [row for row in rows[lacking] if row not in known]:
                known.update(zip(new, encode(self.model, self.uses[np.array(new)], encoder=encoder), strict=True))
            found[lacking] = [known[row] for row in rows[lacking]]
        return found

    def narrowed(self, step: Step, chosen: np.ndarray, among: np.ndarray | None) -> "Track":
        track = Track(self.model, f"{self.name}{step}", self.uses[chosen], among=among)
        track.whole, track.sense = self.whole, self.sense if isinstance(step, Filter | Exclusion) else step.name
        return track

    def has_documents(self) -> np.ndarray:
        """In which periods its filters let any document through."""
        if self.among is None:
            return np.ones(len(self.model.periods), bool)
        return np.diff(np.searchsorted(np.flatnonzero(self.among), self.uses.corpus.bounds)) > 0

    def period_words(self) -> np.ndarray:
        """The amount of text that its counts are out of."""
        model = self.model
        if self.among is None:
            sizes = model.info.get("words") or (np.nan if model.counts is None else model.counts.sum(axis=1))
            return np.broadcast_to(sizes, len(model.periods))
        corpus = self.uses.corpus
        if corpus.info["own_tokenizer"]:  # only its tokens can be counted, so they are scaled up to words
            share = np.add.reduceat(np.diff(corpus.offsets) * self.among, corpus.bounds[:-1])
            return np.round(share / np.maximum(corpus.info["tokens"], 1) * corpus.info["words"]).astype(int)
        index = index_of(corpus)
        return np.add.reduceat((index.stops - index.starts) * self.among, corpus.bounds[:-1])

    def per_million(self) -> np.ndarray:
        sizes = self.period_words()
        return self.counts / np.where(sizes > 0, sizes, np.nan) * 1e6

    def peak(self, periods: np.ndarray | None = None) -> int:
        """The period in which it is commonest."""
        model = self.model
        periods = model.period_range() if periods is None else periods
        if model.counts is None:
            return int(periods[np.linalg.norm(self.vectors[periods], axis=1).argmax()])
        rates = self.counts / np.maximum(model.info.get("words") or model.counts.sum(axis=1), 1)
        return int(periods[(rates * (1 + 1e6 * self.used(MIN_USES)))[periods].argmax()])

    def periods_of_use(self, periods: np.ndarray, min_count: int = MIN_USES) -> np.ndarray:
        used, labels = self.used(min_count), self.model.periods
        if not used[periods].any():
            if not used.any() and self.id is None and self.uses.corpus.left_out(self.name):
                unknown = self.model.unknown(self.name)
                raise RareWordError(unknown.marked_reason, unknown.suggestions, unknown.typed)
            advice = f"It is used in {labels[used.argmax()]}." if used.any() else f"Lower {named('min_count')}."
            lack = f"has fewer than {min_count} uses in every" if min_count > 1 else "has no uses in any"
            raise NoUsesError(
                f"“{self.name}” {lack} period from {labels[periods[0]]} to {labels[periods[-1]]}. {advice}"
            )
        return periods[used[periods]]

    def measurable_from(self, period: int) -> bool:
        """Whether it has any use there to measure from. Warns if it has none, or few."""
        used, labels = np.flatnonzero(self.used()), self.model.periods
        if period not in used:
            nearest = (
                f" The nearest period that uses it is {labels[used[np.abs(used - period).argmin()]]}."
                if len(used)
                else ""
            )
            warn(f"“{self.name}” has no uses in {labels[period]}, so it cannot be measured from there.{nearest}")
        elif not self.used(MIN_USES)[period]:
            warn(
                f"“{self.name}” has only {self.counts[period]} uses in {labels[period]}, "
                "so answers for it there are unreliable."
            )
        return period in used

    def matched(self) -> str:
        """What the query stands for, in a sentence."""
        forms, count = self.uses.matched(), len(self.uses)
        found = f"“{self.name}” has {count:,} use{'s' * (count != 1)}"
        if list(forms.index) == [parse(self.name).forms[0]] or not count:
            return " ".join([f"{found}.", *self.filter_notes])
        counted = listed([f"{form} ({number:,})" for form, number in forms.items()], 8)
        return " ".join([f"{found}: {counted}.", *self.filter_notes])

    def warn_of_limits(self) -> None:
        if (self.counts > vectors.MOST_A_PERIOD).any():
            warn(f"Vectors of “{self.name}” rest on a sample of at most {vectors.MOST_A_PERIOD:,} uses a period.")
        used = self.counts[self.counts > 0]
        if 2 * (thin := np.count_nonzero(used < THIN)) > len(used):
            warn(
                f"“{self.name}” is thin: in {thin} of the {len(used)} periods that use it, it has under {THIN} uses. "
                "Much of what moves there is noise."
            )


class NoUsesError(Dw2vError):
    """The text has the query, but too few uses of it in the documents or periods that were asked for."""


class RareWordError(UnknownWordError, NoUsesError):
    """The text has the word, but too seldom for a vector of any kind."""


def follow(
    model: OpenModel,
    typed: str,
    where: tuple[str, ...] = (),
    progress: Progress | None = None,
    *,
    without: tuple[str, ...] = (),
) -> Track:
    """`where` and `without` hold further conditions, as COLUMN=VALUE."""
    filters = filters_of(where, without)
    return model.recent((typed, *filters), lambda: _followed(model, typed, filters, progress))


def _followed(model: OpenModel, typed: str, filters: tuple[Filter, ...], progress: Progress | None) -> Track:
    # A word of the vocabulary, spelled exactly, always wins over the syntax.
    exact = typed.strip() in model or typed.strip().lower() in model
    query = Query((typed.strip(),)) if exact else parse(typed)
    query = Query(query.forms, query.steps + filters)
    track = _of_forms(model, query.forms, exact, progress)
    notes = [] if model.corpus is None else _widenings(track, query.forms)
    for step in query.steps:
        corpus = model.text(f"Following “{query}”")
        if isinstance(step, Filter):
            with collected_warnings() as warnings:
                passes, spelled = documents_where(corpus, step)
            if str(spelled) in track.name:  # a track's name may come back with the filters that made it
                continue
            notes += warnings
            if not (chosen := passes[track.uses.documents]).any():
                raise NoUsesError(
                    f"“{track.name}” has no uses in the documents with {str(spelled)[1:-1]}. Choose others."
                )
            track = track.narrowed(spelled, chosen, passes if track.among is None else passes & track.among)
        elif isinstance(step, Exclusion):
            others, shown = find(corpus, step.forms, progress), "|".join(step.forms)
            inside, beside = excluded(track.uses, others, track.whole.uses)
            if (gone := inside | beside).all():
                raise NoUsesError(f"Leaving out “{shown}” leaves no use of “{track.name}”. Leave out less.")
            ways = {f"as part of “{shown}”": inside, f"with “{shown}” within {NEIGHBOURHOOD} words": beside}
            how = " and ".join(f"{found.sum():,} {way}" for way, found in ways.items() if found.any())
            how = how or (f"“{shown}” is never beside it" if len(others) else f"nothing in the text matches “{shown}”")
            notes.append(f"Left out {gone.sum():,} of the {len(gone):,} uses of “{track.name}”: {how}.")
            track = track.narrowed(step, ~gone, track.among)
        elif isinstance(step, OwnSense):
            step, labels = dataclasses.replace(step, encoder=name_of(model, step.encoder)), kept(step.stamp)
            taught = track.taught(labels, step.encoder, progress)
            numbers = [place for place, name in enumerate(labels.names, 1) if name_key(name) == name_key(step.name)]
            if not (chosen := np.isin(taught.division.labels, numbers)).any():
                raise NoUsesError(
                    f"No use of “{track.name}” is in the sense “{step.name}”. "
                    f"Its senses are: {listed(list(labels.names), 8)}."
                )
            notes += filter(None, [taught.status(), *taught.warnings(), taught.division.sample_note(track.name)])
            track = track.narrowed(step, chosen, track.among)
        else:
            step = dataclasses.replace(step, encoder=name_of(model, step.encoder))
            division = track.senses(step.of, step.encoder, progress)
            track.check_stamp(division, step.stamp)
            if max(step.numbers) > division.count:
                found = f"{division.count} sense{'s' * (division.count != 1)}"
                raise Dw2vError(
                    f"“{track.name}” has {found}, so there is no #{max(step.numbers)}. Look at its senses first."
                )
            if not (chosen := np.isin(division.labels, step.numbers)).any():
                raise Dw2vError(f"No use of “{track.name}” is unclear. Its senses are numbered from 1.")
            if note := division.sample_note(track.name):
                notes.append(note)
            track = track.narrowed(step, chosen, track.among)
    track.filter_notes = notes
    return track


def stamped(model: OpenModel, track: Track) -> str:
    """Its name, with a stamp on each numbered sense, so that it never gives other uses in a retrained model."""
    query = parse(track.name)
    steps = list(query.steps)
    for place, step in enumerate(steps):
        if isinstance(step, Sense):
            divided = follow(model, str(Query(query.forms, query.steps[:place])))
            steps[place] = dataclasses.replace(step, stamp=divided.senses(step.of, step.encoder).stamp)
    return str(Query(query.forms, tuple(steps)))


def _of_forms(model: OpenModel, forms: tuple[str, ...], exact: bool, progress: Progress | None) -> Track:
    plain = len(forms) == 1 and (exact or "*" not in forms[0])
    if plain and (word := model.find_word(forms[0])) is not None:
        return Track.of_word(model, word)
    if plain and (model.corpus is None or model.corpus.info["own_tokenizer"]):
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
