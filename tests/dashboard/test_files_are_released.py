"""Windows renames and deletes no folder with an open or mapped file, whichever tab looked at the model."""

import os
import shutil
from pathlib import Path

import psutil
import pytest

from dw2v_core.model import library
from dw2v_core.model.model import opened
from state import models
from widgets import ahead
from widgets.navigation import PAGES

pytestmark = pytest.mark.skipif(not hasattr(psutil.Process, "memory_maps"), reason="macOS does not list maps")

VIEWS = [f"{page}?word=apple" for page in PAGES] + [
    "compare?word=apple,violin",
    "groups?word=apple&by=section",
    "keywords?of=period&period=2003",
    "passages?word=%22apple%22",
]


def held(folder):
    process = psutil.Process()
    paths = {each.path for each in (*process.memory_maps(), *process.open_files())}
    return sorted(Path(path).name for path in paths if path.startswith(f"{folder}{os.sep}"))


@pytest.fixture
def folder(visit, model, tmp_path, monkeypatch):
    monkeypatch.setenv("DW2V_HOME", str(tmp_path))
    monkeypatch.delenv("DW2V_MODEL")
    monkeypatch.setattr(ahead, "TOKENS", range(10**9))  # so that the thread which prepares answers holds it too
    shutil.copytree(opened(model).folder, tmp_path / "models" / "mine")
    return tmp_path / "models" / "mine"


def test_no_file_is_held_while_a_tab_is_open_on_every_page(visit, folder, monkeypatch):
    tabs, found = [visit(f"{view}&model=mine") for view in VIEWS], {}
    manager = visit("corpus?model=mine")
    for action, confirmation in {"rename": "Rename", "delete": "Delete for good"}.items():
        monkeypatch.setattr(library, action, lambda *_, action=action: found.update({action: held(folder)}))
        tabs[0].run()
        assert "vectors.npy" in held(folder)
        manager.press(f"{action}-mine")
        manager.app.button(key=f"{action}-mine").click()  # AppTest reruns the whole page, and not the dialog alone
        next(each for each in manager.app.button if each.label == confirmation and each.proto.type == "primary").click()
        manager.run()
    assert found == {"rename": [], "delete": []}


def test_a_model_that_another_tab_holds_works_after_a_rename(folder, model):
    kept = models._load(folder, "any version")
    models.rename("mine", kept.manifest.key, "ours")
    assert (kept.vectors == model.vectors).all()
    assert (kept.corpus.tokens == opened(model).corpus.tokens).all()
