"""The one entry to every view."""

from dw2v_core.model.model import Model
from dw2v_core.views import exploring  # noqa: F401  (importing registers the answers)
from dw2v_core.views.answers import Answer, answer_to
from dw2v_core.views.requests import View


def render(model: Model, view: View) -> Answer:
    return answer_to(view, model)
