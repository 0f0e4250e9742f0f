"""What a user can ask of a model. A line here gives an analysis its commands."""

import importlib
from typing import Any, NamedTuple


class Analysis(NamedTuple):
    name: str  # of its figure and its page
    path: str  # of its request class, which is imported on use so that `dw2v --help` stays fast
    purpose: str
    command_name: str = ""  # the name of its command, where that differs

    @property
    def command(self) -> str:
        return self.command_name or self.name

    @property
    def request(self) -> type[Any]:
        module, _, name = self.path.rpartition(".")
        return getattr(importlib.import_module(f"{__name__}.{module}"), name)


ANALYSES = [
    Analysis(
        "trajectory", "trajectory.analysis.Trajectory", "A word's path through time, among its nearest neighbours."
    ),
    Analysis("popularity", "popularity.Popularity", "A word's vector norm and frequency in each period."),
    Analysis(
        "equivalence",
        "equivalence.Equivalence",
        "Find the word that played the same role in another year.",
        "equivalents",
    ),
    Analysis("senses", "senses.analysis.Senses", "Which meanings a word has, and how their shares rose and fell."),
    Analysis(
        "passages", "passages.Passages", "Every occurrence of a word in its context, and the words that occur near it."
    ),
    Analysis("collocates", "collocates.Collocates", "The words that occur near a word, period by period."),
    Analysis("changes", "changes.analysis.Changes", "Which words changed, when, and whether it is more than noise."),
    Analysis("atlas", "atlas.analysis.Atlas", "One map of the vocabulary, with the words that moved across it."),
    Analysis("drivers", "drivers.Drivers", "The context words that account for a word's change, gained and lost."),
    Analysis("adopters", "adopters.Adopters", "Who took up a new usage or a sense early, and who late."),
    Analysis("laws", "laws.Laws", "Rate of change against frequency and polysemy, on real and on shuffled dates."),
    Analysis("compare", "compare.Compare", "How close two words were, and how far each moved."),
    Analysis("axis", "axis.analysis.Axis", "Where words stand between two poles, such as bad and good."),
    Analysis("groups", "groups.analysis.Groups", "Whether groups of speakers mean different things by a word."),
    Analysis("keywords", "keywords.analysis.Keywords", "What a period, or one text, was about."),
    Analysis("keyword-timeline", "keywords.timeline.KeywordTimeline", "Each period's distinctive keywords."),
    Analysis("sizes", "popularity.Sizes", "The amount of text in each period."),
    Analysis("evaluation", "evaluation.analysis.Evaluation", "How well models do on the paper's tests.", "evaluate"),
]
