"""The verdict as a finding, and the sentences that state it."""

import dataclasses
import re
from dataclasses import dataclass

import pandas as pd

from dw2v_core.analyses.result import Finding
from dw2v_core.corpus.periods import span_label

CHANGED, ORDINARY, ARRIVED, TOO_FEW, UNTESTED = "changed", "ordinary", "arrived", "too few uses", "untested"
DATED = (CHANGED, ARRIVED, UNTESTED)  # for the others, the period is only where the word came nearest to a change
MOST_P, LEAST_EFFECT = 0.005, 1.5

_BOTH_BARS = "more than expected by chance and more than frequency-matched words"


@dataclass(frozen=True, kw_only=True)
class Verdict(Finding):
    """Whether the use of a word or query changed, and when. The fields are columns of a table of verdicts."""

    kind = "verdict"

    verdict: str
    period: str | None = None  # the change point: the first period of the new usage
    earliest: str | None = None
    latest: str | None = None
    second_period: str | None = None
    effect: float | None = None
    lower: float | None = None
    upper: float | None = None
    p: float | None = None
    distance: float | None = None
    usual: float | None = None  # the distance of frequency-matched words
    whole_span: str = ""  # the stored verdict's sentence, if this one is untested
    named: bool = False  # whether the user named the period
    obstacle: str = ""  # why it is untested
    span: str = ""  # the periods that were judged
    span_before: str = ""  # the two sides of a named date
    span_after: str = ""
    adjusted: str = ""  # the metadata column that the test was adjusted for

    @property
    def sentence(self) -> str:
        return self._statement() + (f" The test allows for the mix of “{self.adjusted}”." if self.adjusted else "")

    def _statement(self) -> str:
        if self.whole_span:
            return f"{self.whole_span} A part of that span or a named date is untested, since the model has no text."
        if self.verdict == UNTESTED:
            return f"Whether the use of “{self.subject}” changed is untested, since {self.obstacle}."
        if self.named:
            return f"At the date that was named, {self.period} ({self.sides}), {self._clause_at_date()}."
        word = f"“{self.subject}”"
        if self.verdict == ORDINARY:
            return f"The {self._ordinary_clause()}."
        if self.verdict == ARRIVED:
            return (
                f"{word} arrived in {_with_article(self.period)}: it has too few earlier occurrences to compare with."
            )
        if self.verdict == TOO_FEW:
            return f"{self._too_few_clause(self._in_span or ' in these periods')}."
        date = f"from {_with_article(self.period)} on"
        if self.earliest != self.latest:
            date = f"around {_with_article(self.period)} (the date is uncertain: {self.earliest} to {self.latest})"
        sentence = f"The use of {word} changed {date}, {_BOTH_BARS}{self._in_span}."
        if self.second_period:
            sentence += f" It has a second change point in {_with_article(self.second_period)}."
        return sentence

    @property
    def sides(self) -> str:
        """The spans that are compared at a named date."""
        return f"{self.span_before} against {self.span_after}"

    @property
    def summary(self) -> str:
        """In a few words, for a figure's key."""
        if self.verdict in (CHANGED, ARRIVED):
            return f"{self.verdict} in {_with_article(self.period)}"
        return "no unusual change" if self.verdict == ORDINARY else self.verdict

    @property
    def evidence(self) -> str:
        """The figures behind the sentence, or ""."""
        if self.distance is None or self.usual is None:
            return ""
        test = f"effect {self.effect:z.1f}"
        if self.lower is not None:
            test += f", 95% interval {self.lower:.1f} to {self.upper:.1f}"
        if self.p is not None:
            test += "; p < 0.001" if self.p < 0.001 else f"; p = {self.p:.2g}"
        sides = f"before and after {_with_article(self.period)}"
        if self.named:
            sides = f"in {_with_article(self.span_before)} and in {_with_article(self.span_after)}"
        return (
            f"Similarity of “{self.subject}” {sides}: {1 - self.distance:.2f} "
            f"(1 is unchanged), against {1 - self.usual:.2f} for frequency-matched words ({test})."
        )

    @property
    def when(self) -> str:
        """The change point, with its range if that is wider."""
        if self.earliest and self.latest and self.earliest != self.latest:
            return f"{self.period} ({span_label(self.earliest, self.latest)})"
        return self.period or ""

    def _clause_at_date(self) -> str:
        word = f"“{self.subject}”"
        if self.verdict == ORDINARY:
            return f"the {self._ordinary_clause()}"
        if self.verdict == CHANGED:
            return f"the use of {word} differs before and after, {_BOTH_BARS}"
        if self.verdict == ARRIVED:
            return f"{word} arrived: it has too few earlier occurrences to compare with"
        return self._too_few_clause(" before or after")

    @property
    def _in_span(self) -> str:
        return f" in {self.span}" if self.span and not self.named else ""

    def _conditions(self) -> str:
        """Which one of the two conditions failed, since p alone may be tiny. "" if both did."""
        if self.effect is not None and self.effect > LEAST_EFFECT:
            cause = "chance or the mix of sources" if self.adjusted else "chance"
            return f"it moved further than frequency-matched words, but {cause} could explain that"
        if self.p is not None and self.p <= MOST_P:
            return "its contexts shifted more than expected by chance, but many frequency-matched words moved as far"
        return ""

    def _ordinary_clause(self) -> str:
        reason = self._conditions() or "it moved no further than chance or many frequency-matched words"
        return f"use of “{self.subject}” shows no unusual change{self._in_span}: {reason}"

    def _too_few_clause(self, where: str) -> str:
        if self.p is not None and (reason := self._conditions()):
            return f"“{self.subject}” has too few occurrences{where} to rule a change in or out: {reason}"
        return f"“{self.subject}” has too few occurrences{where} to tell whether its use changed"


def findings(table: pd.DataFrame) -> list[Verdict]:
    """One for each row of a table of verdicts."""
    values = table.filter([field.name for field in dataclasses.fields(Verdict)]).to_dict("records")
    return [
        Verdict(subject=word, **{name: value for name, value in row.items() if pd.notna(value)})
        for word, row in zip(table["word"], values, strict=True)
    ]


def with_sentences(table: pd.DataFrame) -> pd.DataFrame:
    """A table of verdicts, with each row's `sentence` and `evidence`."""
    found = findings(table)
    return table.assign(sentence=[each.sentence for each in found], evidence=[each.evidence for each in found])


def _with_article(period: str | None) -> str:
    """A decade takes an article in a sentence."""
    return re.sub(r"^\d{3}0s$", r"the \g<0>", str(period))
