"""Whether a named date finds a word's event, and how often a date far from the event is called a change too."""

from pathlib import Path

import numpy as np
import pandas as pd
from common import data_parser, models_of, show

from dw2v_core.analyses.changes.across import WINDOW
from dw2v_core.analyses.changes.analysis import Changes
from dw2v_core.analyses.verdict import ARRIVED, CHANGED, judge_words
from dw2v_core.model.opened import OpenModel

FAR = 6  # periods
CORPORA = ("UN debates", "headlines")
# Model-labelled from general knowledge: the first debate after an event that bears on the word.
UN_EVENTS = {
    "terrorism": 2001, "pandemic": 2020, "ukraine": 2014, "kuwait": 1990, "afghanistan": 1980, "iraq": 2003,
    "syria": 2011, "libya": 2011, "rwanda": 1994, "yugoslavia": 1992, "hungary": 1957, "congo": 1960,
    "czechoslovakia": 1968, "oil": 1974, "millennium": 2000, "sustainable": 1992, "environment": 1970,
    "climate": 2007, "financial": 2008, "spring": 2011, "paris": 2015, "soviet": 1992, "wall": 1990,
    "vaccines": 2020,
}  # fmt: skip


def events_of(data: Path, name: str) -> dict[str, int]:
    if name == "UN debates":
        return UN_EVENTS
    return dict(pd.read_csv(data / "gold" / "changed_words.csv")[["word", "year"]].to_numpy())


def at_every_date(model: OpenModel, events: dict[str, int], window: int) -> pd.DataFrame:
    """Each word's verdict at each date, with the periods from its event to that date."""
    ids = np.array([place for place, word in enumerate(model.names(np.arange(len(model)))) if word in events])
    requests = (Changes(at=period, window=window) for period in model.periods[1:])
    table = pd.concat(judge_words(each.scope(model), ids, each.turn(model)).table for each in requests)
    return table.assign(away=(table["period"].astype(int) - table["word"].map(events)).abs())


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--only", choices=CORPORA, action="append")
    parser.add_argument("--window", type=int, default=WINDOW)
    options, rows = parser.parse_args(), []
    for name, model in models_of(options.data, *(options.only or CORPORA)):
        table = at_every_date(model, events_of(options.data, name), options.window)
        found, far = table["verdict"][table["away"] == 0], table[table["away"] >= FAR]
        tested = far["verdict"][far["p"].notna()]
        rows.append(
            {
                "Corpus": name,
                "Events changed or arrived": f"{found.isin([CHANGED, ARRIVED]).sum()} of {len(found)}",
                "Far dates changed": f"{(far['verdict'] == CHANGED).mean():.1%} of {len(far):,}",
                "Of those with a p-value": f"{(tested == CHANGED).mean():.1%} of {len(tested):,}",
            }
        )
    show("Named dates", rows)


if __name__ == "__main__":
    main()
