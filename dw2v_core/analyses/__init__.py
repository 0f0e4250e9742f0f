"""What a user can ask of a model. A line here gives an analysis its function, picture and commands."""

import importlib
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from dw2v_core.analyses.request import Request


class Analysis(NamedTuple):
    name: str  # of its figure and its page
    path: str  # of its request class, which is imported on use so that `dw2v --help` stays fast
    purpose: str
    function: str
    command: str

    @property
    def request(self) -> type["Request"]:
        module, _, name = self.path.rpartition(".")
        return getattr(importlib.import_module(f"{__name__}.{module}"), name)


def _analysis(name: str, path: str, purpose: str, function: str = "", command: str = "") -> Analysis:
    function = function or name.replace("-", "_")
    return Analysis(name, path, purpose, function, command or function.replace("_", "-"))


ANALYSES = [
    _analysis(
        "trajectory", "trajectory.analysis.Trajectory", "A word's path through time, among the words used most like it."
    ),
    _analysis("popularity", "popularity.Popularity", "A word's vector norm, and how often it was used."),
    _analysis(
        "equivalence",
        "equivalence.Equivalence",
        "What stood in other periods where a word stands in one.",
        function="equivalents",
    ),
    _analysis("senses", "senses.analysis.Senses", "Which meanings a word has, and how their shares rose and fell."),
    _analysis(
        "passages", "passages.Passages", "Every use of a word in its sentence, and the words that stand near it."
    ),
    _analysis("collocates", "collocates.Collocates", "The words that stand near a word, period by period."),
    _analysis("changes", "changes.analysis.Changes", "Which words changed, when, and whether it is more than noise."),
    _analysis("drivers", "drivers.Drivers", "The context words that account for a word's change, gained and lost."),
    _analysis("adopters", "adopters.Adopters", "Who took up a new usage or a sense early, and who late."),
    _analysis("laws", "laws.Laws", "Rate of change against frequency and polysemy, on real and on shuffled dates."),
    _analysis("compare", "compare.Compare", "How close two words were, and how far each moved."),
    _analysis("axis", "axis.analysis.Axis", "Where words stand between two poles, such as bad and good."),
    _analysis("groups", "groups.analysis.Groups", "Whether groups of speakers mean different things by a word."),
    _analysis(
        "keywords",
        "keywords.analysis.Keywords",
        "What a period, or one text, was about.",
        function="extract_keywords",
        command="keywords",
    ),
    _analysis("keyword-timeline", "keywords.timeline.KeywordTimeline", "Each period's distinctive keywords."),
    _analysis("sizes", "popularity.Sizes", "The amount of text in each period."),
    _analysis(
        "evaluation", "evaluation.analysis.Evaluation", "How well models do on the paper's tests.", function="evaluate"
    ),
]
BY_FUNCTION = {analysis.function: analysis for analysis in ANALYSES}
