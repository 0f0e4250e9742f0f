"""What a user can ask of a model. A line here gives an analysis its function, picture, commands and page."""

import importlib
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from dw2v_core.analyses.request import Request


class Page(NamedTuple):
    """Its script is dashboard/views/NAME.py."""

    group: str
    icon: str
    has_word: bool = True


class Analysis(NamedTuple):
    name: str  # of its figure and its page
    place: str  # of its request, which is imported on use so that `dw2v --help` waits for no library
    function: str
    command: str
    purpose: str
    page: Page | None = None

    @property
    def request(self) -> type["Request"]:
        module, _, name = self.place.rpartition(".")
        return getattr(importlib.import_module(f"{__name__}.{module}"), name)


def _analysis(
    name: str, place: str, purpose: str, page: Page | None = None, function: str = "", command: str = ""
) -> Analysis:
    function = function or name.replace("-", "_")
    return Analysis(name, place, function, command or function.replace("_", "-"), purpose, page)


_FOLLOW, _DISCOVER, _PAPER = "Follow a word", "Discover", "The paper"

ANALYSES = [
    _analysis(
        "trajectory",
        "trajectory.Trajectory",
        "A word's path through time, among the words used most like it.",
        Page(_FOLLOW, "route"),
    ),
    _analysis(
        "popularity",
        "popularity.Popularity",
        "How established a word was, and how often it was used.",
        Page(_FOLLOW, "monitoring"),
    ),
    _analysis(
        "equivalence",
        "equivalence.Equivalence",
        "What stood in other periods where a word stands in one.",
        Page(_FOLLOW, "swap_horiz"),
        "equivalents",
    ),
    _analysis(
        "senses",
        "senses.Senses",
        "Which meanings a word has, and how their shares rose and fell.",
        Page(_FOLLOW, "stacked_bar_chart"),
    ),
    _analysis(
        "passages",
        "passages.Passages",
        "Every use of a word in its sentence, and the words that stand near it.",
        Page(_FOLLOW, "format_quote"),
    ),
    _analysis("collocates", "collocates.Collocates", "The words that stand near a word, period by period."),
    _analysis(
        "changes",
        "changes.Changes",
        "Which words changed, when, and whether it is more than noise.",
        Page(_DISCOVER, "troubleshoot"),
    ),
    _analysis("laws", "laws.Laws", "Rate of change against frequency and polysemy, on real and on shuffled dates."),
    _analysis(
        "compare",
        "compare.Compare",
        "How close two words were, and how far each moved.",
        Page(_DISCOVER, "compare_arrows"),
    ),
    _analysis("axis", "axis.Axis", "Where words stand between two poles, such as bad and good."),
    _analysis(
        "groups",
        "groups.Groups",
        "Whether groups of speakers mean different things by a word.",
        Page(_DISCOVER, "groups"),
    ),
    _analysis(
        "keywords",
        "keywords.Keywords",
        "What a period, or one text, was about.",
        Page(_DISCOVER, "key", False),
        "extract_keywords",
        "keywords",
    ),
    _analysis("keyword-timeline", "keywords.timeline.KeywordTimeline", "Each period's distinctive keywords."),
    _analysis("sizes", "popularity.Sizes", "The amount of text in each period."),
    _analysis(
        "evaluation",
        "evaluation.Evaluation",
        "How well models do on the paper's tests.",
        Page(_PAPER, "fact_check", False),
        "evaluate",
    ),
]
BY_FUNCTION = {analysis.function: analysis for analysis in ANALYSES}
