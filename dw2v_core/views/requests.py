"""The views. Their fields are a page's controls, its URL's parameters and the flags of `dw2v figure`."""

from dataclasses import dataclass
from typing import Any, ClassVar

from dw2v_core.options import Options, option
from dw2v_core.settings import MIN_USES

MOST_WORDS = 8


def period(help: str, **details: Any) -> Any:
    return option(None, help, period=True, **details)


@dataclass(frozen=True, kw_only=True)
class View(Options):
    name: ClassVar[str]


@dataclass(frozen=True, kw_only=True)
class Span(View):
    start: str | None = period("first period", flag="--from")
    end: str | None = period("last period", flag="--to")


@dataclass(frozen=True, kw_only=True)
class Words(Span):
    word: str = option("", "the word", positional=True)
    also: tuple[str, ...] = option((), "further words", positional=True)
    min_count: int = option(MIN_USES, "fewest uses for a word to count in a period; 0 for no limit", bounds=(0, 10**6))


@dataclass(frozen=True, kw_only=True)
class Sizes(View):
    """The amount of text in each period."""

    name = "sizes"


@dataclass(frozen=True, kw_only=True)
class Trajectory(Words):
    """A word's path among its neighbours."""

    name = "trajectory"
    neighbors: int = option(5, "neighbours taken from each period", bounds=(1, 30))
    projection: str = option("tsne", "how vectors become a map", choices=("tsne", "pca"))
    play: bool = option(False, "add a slider that plays through time (on screen and in HTML)")


@dataclass(frozen=True, kw_only=True)
class Popularity(Words):
    """Vector norm and frequency through time."""

    name = "popularity"
    scaled: bool = option(False, "divide each norm by its period's typical norm")


@dataclass(frozen=True, kw_only=True)
class Equivalence(Words):
    """What stood in other periods where a word stands in one. Write a query as WORD-PERIOD."""

    name = "equivalence"
    period: str | None = period("the word's own period (default: where it is commonest)")
    targets: tuple[str, ...] = option((), "search only this period; may be repeated", flag="--in", period=True)
    top: int = option(3, "answers for each period", bounds=(1, 50))
    exclude: tuple[str, ...] = option((), "a word to leave out of the answers; may be repeated")


VIEWS: dict[str, type[View]] = {view.name: view for view in (Trajectory, Popularity, Equivalence, Sizes)}
