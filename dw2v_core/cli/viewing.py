"""A view's answer on the command line. Apart from `printing`, so that training does not import the figures."""

from dw2v_core.cli.printing import print_table, progress_bars, remark
from dw2v_core.model.model import load
from dw2v_core.views.answers import Answer
from dw2v_core.views.render import render
from dw2v_core.views.requests import View


def answer_with_progress(model: str, view: View) -> Answer:
    with progress_bars() as progress:
        answer = render(load(model), view, progress)
    remark(answer.warnings)
    return answer


def print_view(model: str, view: View, table: str, kind: str) -> None:
    print_table(answer_with_progress(model, view).tables[table], kind)
