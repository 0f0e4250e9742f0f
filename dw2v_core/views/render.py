"""The one entry to every view."""

import dataclasses
import importlib

from dw2v_core.errors import collected_warnings
from dw2v_core.model.model import Model
from dw2v_core.views.answers import Answer, answer_to
from dw2v_core.views.requests import View
from dw2v_core.work import Progress


def render(model: Model, view: View, progress: Progress | None = None) -> Answer:
    # Importing a module registers its answers. Only the one needed is imported, as some pull in slow libraries.
    importlib.import_module(f"dw2v_core.views.{view.answered_in}")
    with collected_warnings() as doubts:
        answer = answer_to(view, model, progress)
    return dataclasses.replace(answer, warnings=list(dict.fromkeys(doubts + answer.warnings)))
