"""Which meanings a word has, and how their shares rose and fell."""

import re
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
import pandas as pd

from dw2v_core.analyses import own_senses
from dw2v_core.analyses.request import Followed, Needs, encoder_option
from dw2v_core.analyses.result import Result, Tables
from dw2v_core.analyses.senses.figure import UNCLEAR, shares_figure
from dw2v_core.analyses.senses.findings import SenseShift, largest_shifts, sense_findings
from dw2v_core.compute.work import Progress
from dw2v_core.config.options import option
from dw2v_core.corpus.periods import positions, span_label
from dw2v_core.encoders.names import AUTO, CORPUS
from dw2v_core.errors import Dw2vError, named, warn
from dw2v_core.following.current_labels import register
from dw2v_core.model.capabilities import Capability
from dw2v_core.uses.concordance import lines, quotations
from dw2v_core.uses.descriptions import distinctive_words, label_of, nearest_words
from dw2v_core.uses.scope import Scope
from dw2v_core.uses.track import Track
from dw2v_core.word_senses.agreement import KRIPPENDORFF, measure_agreement
from dw2v_core.word_senses.checking import FEWEST
from dw2v_core.word_senses.clustering import MOST_SENSES, Division
from dw2v_core.word_senses.labels import Labels, read_labels
from dw2v_core.word_senses.sense_set import SenseSet, find_senses, teach_senses, too_many_to_follow
from dw2v_core.word_senses.shares import LARGE, LEVEL, intervals, shifts
from dw2v_core.word_senses.teaching import Taught

_WORDS = 6
_TYPICAL = 3
_PROPOSALS = "The {}s found are unchecked proposals. Make them your own senses and check them before you cite a share."


@dataclass(frozen=True, kw_only=True)
class Senses(Followed):
    """The request behind `dw2v.senses` and `dw2v.plot.senses`."""

    needs = Needs("Telling senses apart", Capability.TEXT)
    judges = True

    k: int | None = option(None, "how many senses (default: as many as are clearly distinct)", bounds=(1, MOST_SENSES))
    merge: tuple[str, ...] = option((), "senses to show as one, such as 1+3; may be repeated")
    names: tuple[str, ...] = option((), "your own label for a sense, such as 2=fruit; may be repeated")
    show: str = option(
        "auto",
        "stacked shares, occurrences per million words, or shares with intervals; auto shows intervals after a check",
        choices=("auto", "shares", "frequency", "intervals"),
    )
    encoder: str = encoder_option(AUTO, "the encoder that reads each occurrence")
    examples: str | None = option(
        None, "your own senses: a table with the columns use_id and sense", file=True, also=pd.DataFrame | Labels
    )
    stamp: str | None = option(None, "refuse merge and names unless the senses are still those with this stamp")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.examples is not None and (self.k or self.merge or self.names):
            raise Dw2vError(
                f"With {named('examples')}, the senses and their names are those of the table. "
                f"Leave out {named('k')}, {named('merge')} and {named('names')}."
            )

    @cached_property
    def labels(self) -> Labels | None:
        return None if self.examples is None else read_labels(self.examples)

    def sense_set(self, scope: Scope, progress: Progress | None = None) -> SenseSet:
        track = self.tracks(scope, progress)[0]
        if self.labels is None:
            return find_senses(track, self.k, self.encoder, progress, stamp=self.stamp)
        return teach_senses(track, self.labels, self.encoder, progress)

    def taught(self, scope: Scope, progress: Progress | None = None) -> Taught | None:
        return None if self.labels is None else self.sense_set(scope, progress).taught

    def notes(self, scope: Scope) -> list[str]:
        taught = self.taught(scope)
        return super().notes(scope) + (own_senses.notes(taught) if taught else [])

    def compute(self, scope: Scope, progress: Progress | None) -> Result:
        model, track, periods = scope.model, self.tracks(scope, progress)[0], scope.periods
        track.periods_of_use(periods, 1)
        senses = self.sense_set(scope, progress)
        encoder, division, taught = senses.encoder, senses.division, senses.taught
        noun = "cluster" if encoder == CORPUS and not taught else "sense"
        if self.merge or self.names:
            senses.check_stamp(self.stamp)
        if division.count < (self.k or 0):
            warn(f"The occurrences of “{track.name}” support only {division.count} of the {self.k} {noun}s asked for.")
        if not division.read.all():
            warn(f"These shares and counts are of a sample of {division.read.sum():,}. {too_many_to_follow(track)}")
        groups = [each for each in self.groups(division.count) if senses.members(each).any()]
        members = {numbers[0]: senses.members(numbers) for numbers in groups}
        in_span = np.isin(track.uses.periods, periods)
        about = _describe_senses(track, division, members, periods)
        if taught:
            register(track, taught.labels, encoder)
            for warning in taught.warnings():
                warn(warning)
            about["label"] = [taught.labels.names[number - 1] for number in members]
        else:
            about["label"] = list(map(self.own_names(list(members)).get, about["sense"], about["label"]))
        about["query"] = [senses.query(numbers) for numbers in groups]
        shares = _shares(track, division, about, members, periods, senses.query((0,)))
        moves = _moves(track, division, about, members, periods, taught)
        checked = bool(taught and taught.check)
        shifted = largest_shifts(track.name, moves) if checked else []
        sentence = _sentence(track.name, noun, len(about), moves, shifted, checked)
        if taught:
            shares, about = own_senses.estimated(track, taught, shares, about, periods)
        status = taught.status() if taught else _PROPOSALS.format(noun)
        sentence, shares = f"{sentence} {status}".strip(), shares.assign(checked=checked)
        tables = Tables(
            shares=self.with_verdicts(scope, shares),
            senses=about,
            test=pd.DataFrame({"sentence": [sentence], "moved": moves["stands"].any()}),
            shifts=moves.drop(columns="until"),
            typical=partial(_typical, track, division, {sense: own & in_span for sense, own in members.items()}),
        )
        timeline = pd.DataFrame({"period": model.periods, "time": positions(model.spans), "count": track.counts})
        subtitle = "\n".join([*self.verdicts(scope)["sentence"], sentence])
        words = _wording(track.name, encoder, division, subtitle)
        if taught:
            own_senses.add_tables(tables, taught)
            words = f"Senses of {track.name}", subtitle, own_senses.caption(taught)
        show = self.show if self.show != "auto" else "intervals" if checked else "shares"
        draw = partial(shares_figure, shares, timeline.iloc[periods], show, *words)
        return Result(tables, draw, lambda: [*sense_findings(track.name, scope.span, about, checked), *shifted])

    def methods(self) -> tuple[str, list[str]]:
        if self.labels:
            cited = [KRIPPENDORFF] if len(measure_agreement(self.labels.votes)) else []
            return own_senses.METHOD, cited + [own_senses.PLATT] * (len(self.labels.checks) >= FEWEST)
        return (
            "Occurrences were divided by spectral clustering of their vectors, without regard to their dates; the "
            "clusters may be topics. Intervals are Wilson's, allow for exact repeats and for the similarity of "
            "occurrences within a document, and take each occurrence's cluster as given. The clusters are unchecked, "
            "so no share, rise or fall is reported."
        ), []

    def groups(self, count: int) -> list[tuple[int, ...]]:
        """The senses as they are shown. One that is merged goes by its lowest number."""
        groups = [{number} for number in range(1, count + 1)]
        for typed in self.merge:
            joined = {int(each) for each in re.findall(r"\d{1,3}", typed)}
            if not re.fullmatch(r"[\d\s+]+", typed) or not joined or not joined <= set(range(1, count + 1)):
                raise Dw2vError(f"{named('merge', typed)} must join senses from 1 to {count}, as in 1+2.")
            joined = joined.union(*(each for each in groups if each & joined))
            groups = [each for each in groups if not each & joined] + [joined]
        return sorted(tuple(sorted(each)) for each in groups)

    def own_names(self, senses: list[int]) -> dict[int, str]:
        found = [re.fullmatch(r"\s*(\d{1,3})\s*=\s*(\S.*)", typed) for typed in self.names]
        for typed, match in zip(self.names, found, strict=True):
            if not match or int(match[1]) not in senses:
                shown = ", ".join(map(str, senses))
                raise Dw2vError(f"{named('names', typed)} must name one of the senses {shown}, as in 1=fruit.")
        return {int(match[1]): match[2].strip() for match in found if match}


def _describe_senses(
    track: Track, division: Division, members: dict[int, np.ndarray], periods: np.ndarray
) -> pd.DataFrame:
    """A row a sense: its label and words, and the periods between which all but its stray uses lie.

    `covered` is the share of its uses that have a word of the label beside them.
    All of it describes the occurrences in the span. A sense keeps its number, whatever the span.
    """
    model, scope = track.model, track.scope.with_periods(periods)
    rows: list[tuple[object, ...]] = []
    in_span = np.isin(track.uses.periods, periods)
    sets = [track.uses[chosen & in_span] for chosen in members.values()]
    if not sets:
        raise Dw2vError(
            f"No occurrence of “{track.name}” has a context word that could show its sense. Choose a more frequent "
            "word."
        )
    contexts = distinctive_words(model, sets, track.own_words, 2 * _WORDS)
    for number, uses, context in zip(members, sets, contexts, strict=True):
        if not len(uses):
            rows.append((number, "absent from this span", 0, 0.0, "", "", "", "", np.nan))
            continue
        nearest = nearest_words(scope, uses, track.own_words, _WORDS)
        label, covered = label_of(model, uses, list(context["word"]))
        shown = members[number] & in_span
        counts = np.bincount(track.uses.periods[shown], division.weights[shown], len(model.periods))
        weights = np.cumsum(counts / (track.counts + 10))
        first, last = np.searchsorted(weights, [0.02 * weights[-1], 0.98 * weights[-1]])
        words = [", ".join(each) for each in (nearest, context["word"][:_WORDS])]
        span = model.periods[first], model.periods[last]
        rows.append((number, label, shown.sum(), counts.sum() / in_span.sum(), *span, *words, covered))
    columns = ["sense", "label", "count", "share", "appears", "fades", "nearest", "context", "covered"]
    return pd.DataFrame(rows, columns=columns)


def _shares(
    track: Track,
    division: Division,
    about: pd.DataFrame,
    members: dict[int, np.ndarray],
    periods: np.ndarray,
    unclear: str,
) -> pd.DataFrame:
    used, known, tables = periods[track.counts[periods] > 0], about.set_index("sense"), []
    for number, chosen in (members | {0: division.labels == 0}).items():
        if chosen.any():
            own = intervals(track.uses[division.read], chosen[division.read]).loc[used].reset_index(drop=True)
            names = {
                "sense": number,
                "label": known["label"].get(number, UNCLEAR),
                "period": np.array(track.model.periods)[used],
            }
            tables.append(
                pd.DataFrame(names)
                .join(own)
                .assign(
                    per_million=own["share"] * track.per_million()[used],
                    query=known["query"].get(number, unclear),
                )
            )
    return pd.concat(tables, ignore_index=True)


def _moves(
    track: Track,
    division: Division,
    about: pd.DataFrame,
    members: dict[int, np.ndarray],
    periods: np.ndarray,
    taught: Taught | None = None,
) -> pd.DataFrame:
    """Each sense's share in every two stretches of the periods shown, the largest difference first."""
    shown, names = np.isin(track.uses.periods, periods) & division.read, track.model.periods
    found = shifts(track.uses[shown], np.select(list(members.values()), list(members))[shown], division.weights[shown])
    if taught and taught.curve and len(found):
        found = own_senses.shifts_on_curve(found, taught.curve)
    found["until"] = found["last_after"]
    for side in ("before", "after"):
        ends = zip(found.pop(f"first_{side}"), found.pop(f"last_{side}"), strict=True)
        found[side] = [span_label(names[first], names[last]) for first, last in ends]
    found = about[["sense", "label"]].merge(found.rename(columns={"label": "sense"}))
    return found.sort_values("difference", key=abs, ascending=False, kind="stable", ignore_index=True)


def _typical(track: Track, division: Division, members: dict[int, np.ndarray]) -> pd.DataFrame:
    """The best-fitting use from each third of a sense's uses, so that they span its time.

    A formula fits best in every third, so a use that shares most of its context with an earlier one comes last.
    """
    rows = []
    for number, chosen in members.items():
        quoted: list[int] = []
        for third in filter(len, np.array_split(np.flatnonzero(chosen), _TYPICAL)):
            ids, inside = track.uses[third].windows()
            shared = (np.isin(ids, quoted) & inside).sum(axis=1) / inside.sum(axis=1).clip(1)
            best = np.lexsort((-division.fits[third], shared.clip(0.5)))[0]
            quoted += ids[best, inside[best]].tolist()
            rows.append((number, int(third[best])))
    senses, places = np.array(rows, int).reshape(-1, 2).T
    table = pd.concat([pd.DataFrame({"sense": senses}), quotations(lines(track.uses[places]))], axis=1)
    return table.drop_duplicates(["sense", "text"], ignore_index=True)


def _sentence(name: str, noun: str, count: int, moves: pd.DataFrame, shifted: list[SenseShift], checked: bool) -> str:
    """The largest rise and fall, once checked. Whether the word changed is not for the shares to say."""
    if count == 1:
        return f"The occurrences of “{name}” are shown as one {noun}. The word may still have several meanings."
    if not checked:
        return ""
    if moves.empty:
        return "Shares in one period cannot show a rise or fall."
    if shifted:
        return " ".join(each.sentence for each in shifted)
    if (moves["p"] <= LEVEL).any():
        return f"The checked shares show no clear rise or fall of {100 * LARGE:.0f} points. A smaller one may be there."
    return (
        f"Shares differ by up to {100 * moves['difference'].abs().max():.0f} points between parts of this span, which "
        "chance could give with this number of documents. No rise or fall is established."
    )


def _wording(name: str, encoder: str, division: Division, subtitle: str) -> tuple[str, str, str]:
    """A figure's title, subtitle and caption. Only a language model's clusters are called senses."""
    if encoder == CORPUS:
        caption = "These are clusters of usage, and may be topics rather than meanings."
        return f"Clusters of usage of {name}", subtitle, caption
    caption = "A language model found these senses. Some may be topics or formulas, and a rare one may be missing."
    if not division.read.all():
        caption += f" Shares are from a sample of {division.read.sum():,} occurrences."
    return f"Senses of {name}", subtitle, caption
