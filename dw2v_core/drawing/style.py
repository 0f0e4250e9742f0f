"""How a figure looks: its size, type and colours."""

from dataclasses import dataclass
from typing import ClassVar

from dw2v_core.config.options import Options, option
from dw2v_core.errors import Dw2vError

# Inches wide, points of type.
SIZES = {"page": (10.0, 9.75), "one-column": (3.5, 7.0), "two-column": (7.2, 8.0), "slide": (13.33, 15.0)}
LEAST_POINTS = 5
PIXELS_AN_INCH = 96
SCREEN_HEIGHT = 390  # pixels that a drawing can take and still be in view on a laptop
MOST_MARKS = 2500  # more would only slow the browser

# After Okabe and Ito, safe for colour-blind readers; dashes and symbols repeat the distinction.
_SERIES = ["#0a7bc2", "#d55e00", "#009e73", "#c263a0", "#b8860b", "#4aa8dd", "#8a6fdf", "#808080"]
_DASHES = ["solid", "dash", "dot", "dashdot"]
_SYMBOLS = ["circle", "square", "diamond", "triangle-up", "triangle-down", "pentagon", "hexagon", "star"]


@dataclass(frozen=True, kw_only=True)
class Style(Options):
    on_screen: ClassVar[bool] = False
    ink: ClassVar[str] = "#1c1c1c"
    muted: ClassVar[str] = "#626262"
    faint: ClassVar[str] = "#e4e4e4"
    paper: ClassVar[str] = "#ffffff"
    _TIME: ClassVar[list[str]] = ["#1272b6", "#7a4fb5", "#c2387a", "#c75b00"]  # early to late, and fit for text
    credit = ""  # the line that names the corpus; only `Print` has one

    title: str | None = option(None, "title in place of the figure's own; empty for none")
    size: str = option("page", "width of the figure", choices=tuple(SIZES))
    font_size: float | None = option(
        None, "size of the labels in points (default: to suit the size)", bounds=(LEAST_POINTS, 24)
    )
    dpi: int = option(300, "resolution of a PNG", bounds=(50, 1200))
    greyscale: bool = option(False, "no colour: tell things apart by shade, dash and symbol")
    caption: bool = option(True, "the sentences above and below the drawing")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.width < 20 * self.font:
            raise Dw2vError(
                f"Type of {self.font_size:g} pt leaves no room at this size. Choose a smaller font or a wider size."
            )

    @property
    def width(self) -> float:
        return SIZES[self.size][0] * PIXELS_AN_INCH

    @property
    def font(self) -> float:
        """In pixels, like all of a figure's lengths."""
        return (self.font_size or SIZES[self.size][1]) * PIXELS_AN_INCH / 72

    def pale(self, color: str, share: float) -> str:
        """This share of the way from the colour to the paper."""
        return _mix(color, self.paper, share)

    def ems(self, share: float, least: float, most: float) -> float:
        """A height in ems: a share of the width, kept between two bounds."""
        return min(max(self.width * share / self.font, least), most)

    def series(self, index: int) -> str:
        return ["#000000", "#555555", "#888888"][index % 3] if self.greyscale else _SERIES[index % len(_SERIES)]

    def dash(self, index: int) -> str:
        return _DASHES[index % len(_DASHES)] if self.greyscale else "solid"

    def symbol(self, index: int) -> str:
        return _SYMBOLS[index % len(_SYMBOLS)]

    def ramp(self, share: float) -> str:
        """The colour at this share of the way from early to late."""
        stops = ["#8c8c8c", "#000000"] if self.greyscale else self._TIME
        place = min(max(share, 0.0), 0.9999) * (len(stops) - 1)
        return _mix(stops[int(place)], stops[int(place) + 1], place % 1)


@dataclass(frozen=True, kw_only=True)
class Print(Style):
    """A figure that leaves dw2v, with what a picture adds to the user's style."""

    credit: str = option("", "the line that names the corpus")
    squeeze: float = option(1.0, "share of its usual height that a drawing gets", bounds=(0, 1))

    def ems(self, share: float, least: float, most: float) -> float:
        return self.squeeze * super().ems(share, least, most)


@dataclass(frozen=True, kw_only=True)
class Screen(Style):
    """A figure in the dashboard, on a page that may be light or dark. Its title and captions go in `layout.meta`."""

    # assets/chart.css knows `ink` and `muted` by their values, and gives them the page's own colours.
    on_screen = True
    faint = "rgba(128,128,128,0.22)"
    paper = "rgba(0,0,0,0)"
    _TIME: ClassVar[list[str]] = ["#2480cc", "#8d66d2", "#d2468a", "#cc630c"]  # can be read on white and on black

    pixels: int = option(560, "least width at which it is shown", bounds=(200, 4000))

    @property
    def width(self) -> float:
        return self.pixels

    @property
    def font(self) -> float:
        return 14 if self.pixels > 500 else 12

    def pale(self, color: str, share: float) -> str:
        red, green, blue = bytes.fromhex(color[1:])
        return f"rgba({red},{green},{blue},{1 - share:.2f})"

    def ramp(self, share: float) -> str:
        """In a few steps, since each colour of line is a trace for the browser to draw."""
        return super().ramp(round(share * 6) / 6)


def _mix(one: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(first + (second - first) * share) for first, second in pairs).hex()
