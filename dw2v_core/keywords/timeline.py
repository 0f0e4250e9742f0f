"""Every period's distinctive keywords, and which enter and leave."""

from pathlib import Path

import pandas as pd

from dw2v_core import work
from dw2v_core.errors import Dw2vError
from dw2v_core.keywords.choices import Choices
from dw2v_core.keywords.extraction import of_period
from dw2v_core.keywords.periods import no_keywords
from dw2v_core.model.model import Model
from dw2v_core.work import Progress


def timeline(model: Model, progress: Progress | None) -> pd.DataFrame:
    """period, rank, keyword, word, enters (absent from the period before), leaves (absent from the next)."""
    language = model.text("Finding a period's keywords").info["language"]

    def build(folder: Path) -> None:
        with work.threads(progress) as workers:
            lists = workers.run("Finding keywords", _listed, range(len(model.periods)), model)
        stems = [{word for keyword, _ in each for word in keyword.split()} for each in lists]
        last = len(lists) - 1
        rows = [
            (
                model.periods[t],
                rank,
                keyword,
                word,
                word not in stems[max(t - 1, 0)],
                word not in stems[min(t + 1, last)],
            )
            for t, each in enumerate(lists)
            for rank, (keyword, word) in enumerate(each, 1)
        ]
        columns = ["period", "rank", "keyword", "word", "enters", "leaves"]
        pd.DataFrame(rows, columns=columns).to_parquet(folder / "keywords.parquet")

    return pd.read_parquet(model.kept("keywords", build, sorted(no_keywords(language))) / "keywords.parquet")


def _listed(period: int, model: Model) -> list[tuple[str, str]]:
    try:
        table = of_period(model, period, Choices()).keywords()
    except Dw2vError:  # nothing is distinctive there
        return []
    return list(zip(table["keyword"], table["word"], strict=True))


def comings_and_goings(table: pd.DataFrame) -> pd.DataFrame:
    periods = pd.Index(table["period"].unique(), name="period")
    names = {"enters": "new in this period", "leaves": "gone by the next"}
    lists = {name: table[table[flag]].groupby("period")["keyword"].agg(", ".join) for flag, name in names.items()}
    return pd.DataFrame(lists, periods).fillna("").reset_index()
