"""What was read from an input and what was left out."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from dw2v_core.errors import named

EXAMPLES = 3

# Each reason completes the sentence "Skipped 3 rows …".
NO_TEXT = "with no text"
NO_DATE = "with no date"
BAD_DATE = "with an unusable date"
NO_LABEL = "with no period label"
LICENCE = "of Project Gutenberg's header and licence"
BAD_JSON = "with no valid JSON object"
EXTRA_CELLS = "with more cells than the header (put quotes around text that holds the separator)"
UNDATED_FILE = "with no single date in the file or folder name"


class Remark(str):
    """A note that tells of nothing lost, and nothing assumed that could be wrong."""


@dataclass
class Report:
    name: str
    documents: int = 0
    filtered: int = 0
    text_columns: list[str] = field(default_factory=list)
    date_column: str | None = None
    columns: list[str] = field(default_factory=list)
    taken: list[str] = field(default_factory=list)  # for each table, where its text and dates are from
    skipped: dict[str, int] = field(default_factory=dict)
    examples: dict[str, list[str]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # sentences on what was assumed or passed over

    def skip(self, reason: str, count: int, examples: Iterable[str]) -> None:
        self.skipped[reason] = self.skipped.get(reason, 0) + count
        self.examples[reason] = [*self.examples.get(reason, []), *examples][:EXAMPLES]

    def note(self, sentence: str) -> None:
        if sentence not in self.notes:
            self.notes.append(sentence)


def describe_columns(reports: Iterable[Report]) -> list[str]:
    """One sentence for each different choice of columns."""
    return list(dict.fromkeys(sentence for report in reports for sentence in report.taken))


def describe_skipped(reports: Iterable[Report]) -> list[str]:
    """One sentence for each reason that rows were skipped, then the notes, over all inputs."""
    total = Report("")
    for report in reports:
        for reason, count in report.skipped.items():
            total.skip(reason, count, report.examples.get(reason, []))
        for note in report.notes:
            total.note(note)
    sentences = []
    for reason, count in Counter(total.skipped).most_common():
        unit = ("file" if reason == UNDATED_FILE else "row") + ("" if count == 1 else "s")
        lead = ", such as " if count > len(total.examples[reason]) else ": "
        sentences.append(f"Skipped {count:,} {unit} {reason}{lead}{'; '.join(total.examples[reason])}.")
        if reason == UNDATED_FILE:
            sentences[-1] += f" Serial numbers are no dates. Give a table of the files' dates with {named('metadata')}."
    return sentences + total.notes
