"""Measuring text, and finding installed fonts that can draw it."""

import functools
import importlib.metadata
import unicodedata

from fontTools.ttLib import TTFont

# Ships with matplotlib, and is wider than browsers' fonts, so what fits in an export fits on screen.
FAMILY = "DejaVu Sans"
LEADING = 1.3  # plotly's, in ems


@functools.cache
def _advances(bold: bool) -> dict[int, float]:
    """Read from the font's file, since matplotlib is slow to import."""
    file = f"matplotlib/mpl-data/fonts/ttf/DejaVuSans{'-Bold' * bold}.ttf"
    with TTFont(str(importlib.metadata.distribution("matplotlib").locate_file(file))) as font:
        font.setGlyphOrder(list(map(str, range(font["maxp"].numGlyphs))))  # the real names are slow to read
        widths, em = font["hmtx"], font["head"].unitsPerEm
        return {code: widths[glyph][0] / em for code, glyph in font.getBestCmap().items()}


def _advance(character: str, bold: bool) -> float:
    return _advances(bool(bold)).get(ord(character), 0.3 if unicodedata.combining(character) else 1.0)


def text_width(text: str, size: float, bold: bool = False) -> float:
    return size * sum(_advance(character, bold) for character in text)


def shortened(text: str, width: float, size: float, bold: bool = False) -> str:
    if text_width(text, size, bold) <= width:
        return text
    text = text[:200]
    while text and text_width(text + "…", size, bold) > width:
        text = text[:-1]
    return text + "…"


def wrapped(text: str, width: float, size: float, bold: bool = False) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and text_width(f"{lines[-1]} {word}", size, bold) <= width:
            lines[-1] += " " + word
        else:
            lines.append(shortened(word, width, size, bold))
    return lines


@functools.cache
def _characters(path: str) -> frozenset[int]:
    from matplotlib import ft2font

    return frozenset(ft2font.FT2Font(path).get_charmap())


def families_for(text: str) -> tuple[list[str], list[str]]:
    """Our font, then installed ones for whatever it lacks. Also a warning, if no font has some character."""
    families = [FAMILY]
    missing = {ord(each) for each in text if each.isprintable()} - _advances(False).keys()
    if not missing:
        return families, []
    from matplotlib import font_manager

    regular = [font for font in font_manager.fontManager.ttflist if font.style == "normal" and font.weight == 400]
    for font in sorted(regular, key=lambda font: ("Sans" not in font.name, font.name)):
        if missing and "Last Resort" not in font.name and missing & _characters(font.fname):
            families.append(font.name)
            missing -= _characters(font.fname)
    lacking = (
        f"No installed font has {' '.join(map(chr, sorted(missing)[:5]))}, so PDF and PNG files show boxes "
        "there. Install a font for that script, such as Noto Sans, or export SVG or HTML."
    )
    return families, [lacking] * bool(missing)
