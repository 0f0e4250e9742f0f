"""WebVTT and SubRip captions: what is said, once."""

import html
import itertools
import re
from typing import IO, NamedTuple

import webvtt

from dw2v_core.reading import report
from dw2v_core.reading.extraction import Document, Unreadable, read_text

_SUBRIP_TIMES = re.compile(r"(?m)^(?:\d+\n)?(\d+:\d+:\d+)[,.](\d+) *--> *(\d+:\d+:\d+)[,.](\d+).*")
_TIMES = re.compile(r"(?m)^ *\d+:[\d:.,]+ *--?>")  # also those that are malformed
# YouTube's is one space. Once an editor has trimmed that, the line would end the cue before its text.
_EMPTY_TOP_LINE = re.compile(r"(-->.*\n)\n(?!NOTE|(?:.*\n)?.*-->)")
_SPACE = re.compile(r"\\[Nh]|<br ?/?>|</v>")  # SubStation's line end and hard space, HTML's line end, a voice's end
# Reading aids, tags, SubStation's {\an8}, and sounds such as [Music].
_NOT_SAID = re.compile(r"<rt>.*?</rt>|</?\w[^<>]*>|\{\\[^{}]*\}|\[[^\[\]]*\]")
_WORD_TIME = re.compile(r"<\d[\d:.]+>")
_BLINK_MILLISECONDS = 50  # YouTube holds a finished line for 10 ms before it moves up


class _Cue(NamedTuple):
    lines: list[list[str]]  # each as its words
    is_blink: bool
    has_word_times: bool

    @property
    def words(self) -> list[str]:
        return [word for line in self.lines for word in line]


def read(file: IO[bytes], name: str, encoding: str) -> list[Document]:
    source = read_text(file, name, encoding).lstrip()
    source = _EMPTY_TOP_LINE.sub(r"\1 \n", source)
    try:
        captions = webvtt.from_string(source if source.startswith("WEBVTT") else _as_webvtt(source)).captions
    except (webvtt.errors.MalformedFileError, webvtt.errors.MalformedCaptionError):
        raise Unreadable(report.DAMAGED) from None
    if len(captions) < len(_TIMES.findall(source)):  # the library passes over a malformed cue in silence
        raise Unreadable(report.DAMAGED)
    cues = list(map(_cue, captions))
    carried = [0, *itertools.starmap(_carried_words, itertools.pairwise(cues))][: len(cues)]
    if not _is_rolling(cues, carried):
        carried = [0] * len(cues)
    return [Document(" ".join(word for cue, count in zip(cues, carried, strict=True) for word in cue.words[count:]))]


def _as_webvtt(subrip: str) -> str:
    """SubRip has no standard, and its blank lines fall anywhere, so only the times part its cues."""
    lines = "\n".join(filter(None, map(str.strip, subrip.split("\n"))))
    return "WEBVTT\n" + _SUBRIP_TIMES.sub(r"\n\1.\2 --> \3.\4", lines)


def _cue(caption: webvtt.Caption) -> _Cue:
    start, end = (
        ((time.hours * 60 + time.minutes) * 60 + time.seconds) * 1000 + time.milliseconds
        for time in (caption.start_time, caption.end_time)
    )
    said = _NOT_SAID.sub("", _SPACE.sub(" ", "\n".join(caption.lines)))
    lines = [html.unescape(line).split() for line in said.split("\n")]
    return _Cue(lines, end - start <= _BLINK_MILLISECONDS, any(map(_WORD_TIME.search, caption.lines)))


def _carried_words(previous: _Cue, cue: _Cue) -> int:
    """How many of the cue's first words are the previous cue's last lines, still on the screen."""
    words = cue.words
    if not words or not (cue.lines[0] or cue.is_blink):  # an empty top line shows that the screen was cleared
        return 0
    for first in range(len(previous.lines)):
        kept = [word for line in previous.lines[first:] for word in line]
        # Above an empty line, or one with only a sound, the same words have merely moved up.
        is_said_again = first == 0 and kept == words and not cue.is_blink and cue.lines[-1]
        if words[: len(kept)] == kept and not is_said_again:
            return len(kept)
    return 0


def _is_rolling(cues: list[_Cue], carried: list[int]) -> bool:
    """In ordinary captions, the few cues that start as the last one ended are really said again."""
    count = sum(map(bool, carried))
    if any(cue.is_blink or cue.has_word_times for cue, words in zip(cues, carried, strict=True) if words):
        return True
    return count > 1 and 2 * count >= sum(bool(cue.words) for cue in cues)
