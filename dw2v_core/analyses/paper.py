"""The requests behind the paper's Figures 1 to 3 and Tables 1 to 3, and the marking of Tables 2 and 3."""

import pandas as pd

from dw2v_core.analyses.equivalence import Equivalence
from dw2v_core.analyses.popularity import Popularity
from dw2v_core.analyses.trajectory.analysis import Trajectory
from dw2v_core.config.installation import ASSETS

_PANELS = ("norm", "frequency")
FIGURE_1 = Popularity(word="clinton", also=("bush", "obama", "trump"), panels=_PANELS)
FIGURE_2 = Popularity(word="pippen", also=("enron", "qaeda", "isis"), panels=_PANELS)
FIGURE_3 = tuple(Trajectory(word=word) for word in ("apple", "amazon", "obama", "trump"))
TABLE_1 = Equivalence(word="iphone-2012", also=("twitter-2012", "mp3-2000"))
TABLE_2 = Equivalence(word="obama-2016", also=("blasio-2015",), exclude=("mayor",))
TABLE_3 = Equivalence(word="nadal-2010")
REQUESTS = (FIGURE_1, FIGURE_2, *FIGURE_3, TABLE_1, TABLE_2, TABLE_3)

ROLES = {"obama, 2016": "president", "blasio, 2015": "mayor", "nadal, 2010": "tennis"}  # by query


def read_roles() -> pd.DataFrame:
    """For each role and year, the holder's names and the paper's answer, which is empty where it gives none."""
    return pd.read_csv(ASSETS / "paper_roles.csv", comment="#", keep_default_na=False)


def mark_answers(answers: pd.DataFrame) -> pd.DataFrame:
    """The roles that a table of equivalents asks for, with its best answers as `ours`.

    `ours_right` and `paper_right` say whether an answer is either of the holder's names.
    """
    best = answers[answers["rank"] == 1]
    ours = pd.DataFrame({"role": best["query"].map(ROLES), "year": best["period"].astype(int), "ours": best["word"]})
    roles = read_roles()
    marked = roles[roles["role"].isin(ours["role"])].merge(ours, how="left").fillna({"ours": ""})
    for source in ("ours", "paper"):
        marked[f"{source}_right"] = (marked[source] == marked["holder"]) | (marked[source] == marked["first_name"])
    return marked


def count_right(marked: pd.DataFrame) -> pd.DataFrame:
    """By role, the `years` that both answer, and the right answers of each. A query's own year is no test."""
    is_asked = (marked["role"].map({role: int(query[-4:]) for query, role in ROLES.items()})) == marked["year"]
    shared = marked[(marked["ours"] != "") & (marked["paper"] != "") & ~is_asked]
    return shared.groupby("role", sort=False).agg(
        years=("year", "size"), ours=("ours_right", "sum"), paper=("paper_right", "sum")
    )
