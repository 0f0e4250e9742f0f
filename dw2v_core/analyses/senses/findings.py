"""What Senses finds: each sense's share, and the largest rise and fall."""

from dataclasses import dataclass

import pandas as pd

from dw2v_core.analyses.result import Finding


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
            f"{self.sense} {verb} from {self.share_before:.0%} of the uses in {self.before} "
            f"to {self.share_after:.0%} in {self.after}."
        )


def sense_shares(word: str, span: str, senses: pd.DataFrame) -> list[SenseShare]:
    return [
        SenseShare(
            subject=f"{word}, sense {row['sense']}",
            label=row["label"],
            span=span,
            count=row["count"],
            share=row["share"],
        )
        for row in senses.to_dict("records")
    ]


def largest_shifts(word: str, noun: str, shifts: pd.DataFrame) -> list[SenseShift]:
    """`shifts` has the largest difference first."""
    standing = shifts[shifts["stands"]]
    return [
        SenseShift(
            subject=f"{word}, largest {direction}",
            sense=f"{noun.title()} {row['sense']} ({row['label']})",
            before=row["before"],
            after=row["after"],
            share_before=row["share_before"],
            share_after=row["share_after"],
        )
        for direction, own in (("rise", standing["difference"] > 0), ("fall", standing["difference"] < 0))
        for row in standing[own].head(1).to_dict("records")
    ]
