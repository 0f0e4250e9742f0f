"""A user's text, made safe to show in a line of ours."""

import re

import regex

# Controls but tabs and line ends, overrides of direction, and what XML forbids.
CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_DIRECTIONS = re.compile("[\u202a-\u202e\u2066-\u2069]")
_WORD = r"\d*[\p{bc=R}\p{bc=AL}][\p{bc=R}\p{bc=AL}\p{M}\d\u200c\u200d]*"
_RIGHT_TO_LEFT = regex.compile(rf"""(?<!\d){_WORD}(?:(?:[ '"_-]|\u060c ?){_WORD})*""")
LEFT_TO_RIGHT_MARK = "\u200e"


def inert(text: str) -> str:
    """Without characters that would command a terminal or spoil an SVG file."""
    text = _DIRECTIONS.sub("", text.replace("\r\n", "\n"))  # common in Arabic and Hebrew, so dropped with no mark
    return CONTROLS.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def left_to_right(line: str) -> str:
    """Put direction marks around Arabic or Hebrew words, or they would reorder the numbers and punctuation nearby."""
    if line.isascii() or _RIGHT_TO_LEFT.fullmatch(line):
        return line
    return _RIGHT_TO_LEFT.sub(rf"{LEFT_TO_RIGHT_MARK}\g<0>{LEFT_TO_RIGHT_MARK}", line)
