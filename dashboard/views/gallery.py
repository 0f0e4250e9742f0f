from dw2v_core.analyses.gallery import GALLERY
from dw2v_core.model import headlines
from dw2v_core.study import entries
from state import choice
from widgets import study

shown = entries.read(GALLERY)
if headlines.NAME not in choice.available():
    shown = [each for each in shown if not each.is_view]
study.report_downloads(shown, "Gallery")
study.show(shown, editable=False)
