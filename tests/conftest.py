import os

import pytest
from hypothesis import settings

import dw2v_core as dw2v
from planted import planted_corpus

settings.register_profile("quick", max_examples=30, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory):
    """Tests never touch the user's own models."""
    os.environ["DW2V_HOME"] = str(tmp_path_factory.mktemp("home"))


@pytest.fixture
def empty_home(tmp_path, monkeypatch):
    monkeypatch.setenv("DW2V_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def model(home):
    return dw2v.train(planted_corpus(), period="1y", dimensions=16)


@pytest.fixture(scope="session")
def sotu(home):
    return dw2v.train("sotu")
