"""What a user can choose about keywords."""

from dataclasses import dataclass

from dw2v_core.options import Options, option

RANKINGS = ("corerank", "textrank", "attraction")


@dataclass(frozen=True, kw_only=True)
class Choices(Options):
    method: str = option("corerank", "how words are chosen from the graph", choices=(*RANKINGS, "main", "dens", "inf"))
    cut: str = option("number", "where a ranked list ends", choices=("number", "percent", "elbow"))
    top: int = option(20, "words kept by the number cut", bounds=(1, 500))
    percent: int = option(33, "share kept by the percent cut", bounds=(1, 100))
    levels: str = option("truss", "decomposition of a document's graph; a period's is core", choices=("truss", "core"))
    window: int = option(11, "words this close are linked", bounds=(2, 20))
