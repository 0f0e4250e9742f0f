"""Measuring text, and finding installed fonts that can draw it."""

import contextlib
import functools
import importlib.metadata
import re
import unicodedata
from pathlib import Path
from typing import Any

from dw2v_core.corpus import segmentation

# Ships with matplotlib, and is wider than browsers' fonts, so what fits in an export fits on screen.
FAMILY = "DejaVu Sans"
LEADING = 1.3  # plotly's, in ems


@functools.cache
def _advances(bold: bool) -> dict[int, float]:
    """Read from the font's file, since matplotlib is slow to import."""
    from fontTools.ttLib import TTFont  # only a figure needs it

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
        elif segmentation.has_unspaced(word):
            lines.append("")
            for piece in segmentation.segments(word):
                if lines[-1] and text_width(lines[-1] + piece, size, bold) > width:
                    lines.append("")
                lines[-1] += shortened(piece, width, size, bold)
        else:
            lines.append(shortened(word, width, size, bold))
    return lines


@functools.cache
def _characters(path: str) -> frozenset[int]:
    from matplotlib import ft2font

    return frozenset(ft2font.FT2Font(path).get_charmap())


def _installed(region: str) -> list[Any]:
    """Upright fonts, the plainest first. Many for Chinese and Japanese, as on a Mac, have no weight of exactly 400."""
    from matplotlib import font_manager

    manager = font_manager.fontManager
    # matplotlib lists the fonts once and keeps the list on disk, so it misses any that were installed since.
    for path in _system_fonts() - {font.fname for font in manager.ttflist}:
        with contextlib.suppress(OSError, RuntimeError):  # as for a font of bitmaps
            manager.addfont(path)
    upright = [font for font in manager.ttflist if font.style == "normal" and isinstance(font.weight, int)]
    # A last-resort font draws a box for every character. A Mac's fonts named with a dot are private to the system.
    usable = [font for font in upright if "Last Resort" not in font.name and not font.name.startswith(".")]
    usable = [font for font in usable if Path(font.fname).exists()]

    def rank(font: Any) -> tuple[bool, bool, bool, str]:
        return abs(font.weight - 400) > 100, not font.name.endswith(region), "Sans" not in font.name, font.name

    return sorted(usable, key=rank)


@functools.cache
def _system_fonts() -> frozenset[str]:
    from matplotlib import font_manager

    return frozenset(font_manager.findSystemFonts())


def families_for(text: str) -> tuple[list[str], list[str]]:
    """Our font, then installed ones for whatever it lacks. Also a warning, if no font has some character."""
    families = [FAMILY]
    missing = {ord(each) for each in text if each.isprintable()} - _advances(False).keys()
    if not missing:
        return families, []
    # A family for Chinese characters has a font for each region's shapes of them.
    fonts = _installed(" JP" if re.search("[ぁ-ヺ]", text) else " SC")
    # One font for all, if there is one: a Japanese font has only some of the Chinese characters, in other shapes.
    whole = next((font for font in fonts if missing <= _characters(font.fname)), None)
    for font in [whole] if whole else fonts:
        if missing and missing & _characters(font.fname):
            families.append(font.name)
            missing -= _characters(font.fname)
    lacking = (
        f"No installed font has {' '.join(map(chr, sorted(missing)[:5]))}, so PDF and PNG files show boxes "
        "there. Install a font for that script, such as Noto Sans (on Debian or Ubuntu, fonts-noto-cjk for Chinese "
        "and Japanese, and fonts-noto-core for most others), or export SVG or HTML."
    )
    return families, [lacking] * bool(missing)
