"""What was read from an input and what was left out."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from dw2v_core.errors import named
from dw2v_core.reading.decoded_words import choose_varied

EXAMPLES = 3
_FILES_TO_MEND = 20  # so many unreadable files are named

# Each reason completes the sentence "Skipped 3 rows …".
NO_TEXT = "with no text"
NO_DATE = "with no date"
BAD_DATE = "with an unusable date"
NO_LABEL = "with no period label"
LICENCE = "of Project Gutenberg's header and licence"
BAD_JSON = "with no valid JSON object"
EXTRA_CELLS = "with more cells than the header (put quotes around text that holds the separator)"
UNDATED_FILE = "with no single date in the file or folder name"
SCANNED = "with no text layer, as in a scan"
PARTLY_SCANNED = "with pages that have no text layer, as in a scan"  # the other pages are read
EMBEDDED = "with text embedded in another format"
LOCKED = "with a password, or in an old format"
DAMAGED = "with damaged content, or of another format than the name says"
BAD_XML = "with XML that is malformed, or whose entities lie in other files or expand too far"
MISDECLARED = "in another encoding than the page declares"
EMPTY_FILE = "without any text"

# The reasons that concern a file, each with the next step.
_FOR_FILES = {
    UNDATED_FILE: f"Serial numbers are not dates. Give a table of the files' dates with {named('metadata')}.",
    SCANNED: "Add one with an OCR program, such as OCRmyPDF.",
    PARTLY_SCANNED: "Unless those pages are blank or pictures, add one with an OCR program, such as OCRmyPDF.",
    EMBEDDED: "Open each in Word, and save it again.",
    LOCKED: "Open each, and save a copy as .docx or PDF without a password.",
    DAMAGED: "Download or save each again.",
    BAD_XML: "An XML editor shows the faulty line.",
    MISDECLARED: "Correct the charset in the page's head.",
    EMPTY_FILE: "",
}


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
    decoded: list[str] = field(default_factory=list)  # words that depend on the encoding, if one was given

    def skip(self, reason: str, count: int, examples: Iterable[str]) -> None:
        most = _FILES_TO_MEND if reason in _FOR_FILES and reason != UNDATED_FILE else EXAMPLES
        self.skipped[reason] = self.skipped.get(reason, 0) + count
        self.examples[reason] = [*self.examples.get(reason, []), *examples][:most]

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
        total.decoded = choose_varied(total.decoded + report.decoded)
    sentences = []
    for reason, count in Counter(total.skipped).most_common():
        unit = ("file" if reason in _FOR_FILES else "row") + ("" if count == 1 else "s")
        lead = ", such as " if count > len(total.examples[reason]) else ": "
        verb = "Read only part of" if reason == PARTLY_SCANNED else "Skipped"
        sentences.append(f"{verb} {count:,} {unit} {reason}{lead}{'; '.join(total.examples[reason])}.")
        if advice := _FOR_FILES.get(reason):
            sentences[-1] += f" {advice}"
    if total.decoded:
        total.note(
            f"With the encoding that you gave, the text has words such as {', '.join(total.decoded)}. "
            f"If their letters are wrong, give another {named('encoding')}."
        )
    return sentences + total.notes
