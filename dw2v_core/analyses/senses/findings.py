"""What Senses finds: its senses, and after a check their shares and the largest rise and fall."""

from dataclasses import dataclass

import pandas as pd

from dw2v_core.analyses.result import Finding


@dataclass(frozen=True, kw_only=True)
class UncheckedSense(Finding):
    kind = "unchecked sense"
    label: str
    span: str
    count: int

    @property
    def sentence(self) -> str:
        return f"{self.subject} ({self.label}) is unchecked. Occurrences assigned to it in {self.span}: {self.count:,}."


@dataclass(frozen=True, kw_only=True)
class SenseShare(Finding):
    kind = "sense"
    label: str
    span: str
    count: int
    share: float

    @property
    def sentence(self) -> str:
        return f"{self.subject} ({self.label}) has {self.share:.0%} of the occurrences in {self.span}."


@dataclass(frozen=True, kw_only=True)
class SenseShift(Finding):
    kind = "sense shift"
    sense: str
    before: str
    after: str
    share_before: float
    share_after: float

    @property
    def sentence(self) -> str:
        verb = "rose" if self.share_after > self.share_before else "fell"
        return (
            f"{self.sense} {verb} from {self.share_before:.0%} of the occurrences in {self.before} to "
            f"{self.share_after:.0%} in {self.after}."
        )


def sense_findings(word: str, span: str, senses: pd.DataFrame, checked: bool) -> list[Finding]:
    found: list[Finding] = []
    for row in senses.to_dict("records"):
        about = {"subject": f"{word}, sense {row['sense']}", "label": row["label"], "span": span, "count": row["count"]}
        found.append(SenseShare(**about, share=row["share"]) if checked else UncheckedSense(**about))
    return found


def largest_shifts(word: str, shifts: pd.DataFrame) -> list[SenseShift]:
    """`shifts` has the largest difference first."""
    standing = shifts[shifts["stands"]]
    return [
        SenseShift(
            subject=f"{word}, largest {direction}",
            sense=f"Sense {row['sense']} ({row['label']})",
            before=row["before"],
            after=row["after"],
            share_before=row["share_before"],
            share_after=row["share_after"],
        )
        for direction, own in (("rise", standing["difference"] > 0), ("fall", standing["difference"] < 0))
        for row in standing[own].head(1).to_dict("records")
    ]
