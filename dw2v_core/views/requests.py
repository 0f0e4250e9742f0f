"""The views. Their fields are a page's controls, its URL's parameters and the flags of `dw2v figure`."""

from dataclasses import dataclass
from typing import Any, ClassVar

from dw2v_core.keywords.choices import Choices
from dw2v_core.options import Options, option
from dw2v_core.settings import MIN_USES

MOST_WORDS = 8


def period(help: str, **details: Any) -> Any:
    return option(None, help, period=True, **details)


def min_uses() -> Any:
    return option(
        MIN_USES, "fewest uses for a word to count in a period; 0 lets unused words be equivalents", bounds=(0, 10**6)
    )


@dataclass(frozen=True, kw_only=True)
class View(Options):
    name: ClassVar[str]
    answered_in: ClassVar[str] = "exploring"


@dataclass(frozen=True, kw_only=True)
class Span(View):
    start: str | None = period("first period", flag="--from")
    end: str | None = period("last period", flag="--to")


@dataclass(frozen=True, kw_only=True)
class Words(Span):
    word: str = option("", "the word", positional=True)
    also: tuple[str, ...] = option((), "further words", positional=True)
    min_count: int = min_uses()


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


@dataclass(frozen=True, kw_only=True)
class Evaluation(View):
    """Scores on a test set."""

    name = "evaluation"
    answered_in = "evaluating"
    gold: str | None = option(None, "test set: pairs or triplets (default: the built-in corpus's)", positional=True)
    test: str | None = option(
        None, "default: to suit the test set", choices=("alignment", "gap", "clustering", "robustness")
    )
    column: str | None = option(None, "build the clustering test set from this metadata column")
    compare: tuple[str, ...] = option((), "another model to score; may be repeated")
    min_count: int = min_uses()


@dataclass(frozen=True, kw_only=True)
class Changes(Span):
    """The most changed words, against their frequency."""

    name = "changes"
    answered_in = "changing"
    word: str | None = option(None, "a word to describe first, wherever it ranks", positional=True)
    ends_only: bool = option(False, "compare the first and last period alone, not the span between")
    top: int = option(30, "words to describe", bounds=(1, 500))


@dataclass(frozen=True, kw_only=True)
class Laws(View):
    """Rate of change against frequency and polysemy, on real and on shuffled dates."""

    name = "laws"
    answered_in = "changing"


@dataclass(frozen=True, kw_only=True)
class Compare(Words):
    """The similarity of a word to others through time, and each one's displacement."""

    name = "compare"
    answered_in = "changing"
    period: str | None = period("the period to measure from (default: each word's first period of use)")
    intervals: bool = option(False, "add 95% intervals from resampling documents")


@dataclass(frozen=True, kw_only=True)
class Keywords(View, Choices):
    """The graph of words of a period, a document or a text, with its keywords."""

    name = "keywords"
    answered_in = "keywords"
    period: str | None = period("the period; with a text, the one whose vectors are used", positional=True)
    document: int | None = option(None, "a document's number within the period, from 1", bounds=(1, 10**12))
    text: str | None = option(None, "a UTF-8 text file")
    pasted: str | None = option(None, "the text itself")


@dataclass(frozen=True, kw_only=True)
class KeywordTimeline(Span):
    """Each period's distinctive keywords."""

    name = "keyword-timeline"
    answered_in = "keywords"


VIEWS: dict[str, type[View]] = {
    view.name: view
    for view in (
        Trajectory,
        Popularity,
        Equivalence,
        Changes,
        Laws,
        Compare,
        Keywords,
        KeywordTimeline,
        Sizes,
        Evaluation,
    )
}
