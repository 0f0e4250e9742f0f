"""Finding the row that names the columns, which may stand below a title."""

from collections.abc import Sequence

from dw2v_core.corpus.reading.columns import is_known_name
from dw2v_core.corpus.reading.dates import read_date
from dw2v_core.settings import Settings

HEADER_ROWS = 50


def find_header(rows: Sequence[Sequence[str]], settings: Settings) -> tuple[int, tuple[int, int]]:
    """The header's position, and a score that is higher the more it looks like one."""
    scores = [_score(row, settings) for row in rows[:HEADER_ROWS]] or [(0, 0)]
    best = max(scores)
    # The first of the nearly widest rows: a header may leave an index column unnamed.
    wide = max(best[1] - 1, min(best[1], 2))
    position = next(n for n, score in enumerate(scores) if score[0] == best[0] and score[1] >= wide)
    return position, scores[position]


def _score(row: Sequence[str], settings: Settings) -> tuple[int, int]:
    filled = [cell for cell in row if cell.strip()]
    known = {cell for cell in filled if len(cell) < 100 and is_known_name(cell, settings)}
    # "Date:, 2024-01-05" is part of a title, and "1990, speech" is data.
    if len(filled) < 2 or (len(known) == 1 and any(any(read_date(cell)[:2]) for cell in filled)):
        return 0, len(filled)
    return min(len(known), 2), len(filled)
