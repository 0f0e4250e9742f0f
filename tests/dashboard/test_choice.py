"""Which model a tab answers from, and what a shared app serves."""

import subprocess
import sys
import weakref

import pytest
import streamlit as st
from streamlit.testing.v1 import AppTest
from streamlit.web import cli

from dw2v_core.analyses.suggestions import suggested_words
from dw2v_core.config.installation import DASHBOARD, MODELS_VARIABLE, READ_ONLY_VARIABLE
from dw2v_core.model import headlines, library
from dw2v_core.model.model import opened


@pytest.fixture
def folders(model, awkward_model, empty_home, monkeypatch):
    monkeypatch.setattr(st, "get_option", {"server.address": "127.0.0.1"}.get)
    for variable in (MODELS_VARIABLE, READ_ONLY_VARIABLE):
        monkeypatch.setenv(variable, "")
    return library.add(model, "speeches"), library.add(awkward_model, "diaries")


def script():
    import streamlit as st

    from state import address, choice, models
    from widgets.messages import explained

    address.enter("")
    with explained():
        choice.choose()
        st.text(models.current().manifest.key)


def tab(**address):
    app = AppTest.from_function(script, default_timeout=60)
    app.query_params.update(address)
    return app.run()


def seen(app):
    """The key of the model that answered, and the warnings."""
    assert not app.exception
    return "".join(text.value for text in app.text), " ".join(warning.value for warning in app.warning)


@pytest.fixture
def launch(folders, run, monkeypatch):
    monkeypatch.setattr(cli, "main", lambda: None)
    monkeypatch.setattr(sys, "argv", [])
    return lambda *arguments: run("app", *arguments)


def test_a_shared_app_serves_the_named_models_alone(launch, folders, model, tmp_path):
    model.save(tmp_path / "speeches")
    assert launch("speeches", tmp_path / "speeches", "--read-only") == ""
    app = tab(model="diaries")
    assert app.selectbox[0].options == ["speeches", "speeches (opened)"]
    assert seen(app)[0] == opened(model).manifest.key
    assert "no model called diaries" in seen(app.run())[1]


def test_a_shared_app_whose_model_went_serves_and_trains_nothing(launch, model):
    launch("speeches", "--read-only")
    before = tab()
    library.delete("speeches", opened(model).manifest.key)
    for app in (before.run(), tab(), tab(model="diaries")):
        assert (seen(app)[0], app.selectbox[0].options) == ("", ["speeches"])
        assert "speeches is gone" in seen(app)[1]
    assert list(library.list_models()) == ["diaries"]


def test_only_a_shared_app_with_no_model_named_says_what_visitors_see(launch):
    assert launch() == ""
    assert "only the built-in ones" in launch("--read-only")


@pytest.mark.parametrize(("address", "variable"), [("127.0.0.1", "1"), ("0.0.0.0", ""), (None, "")])
def test_a_shared_app_with_no_model_named_serves_none_of_the_users(folders, model, monkeypatch, address, variable):
    monkeypatch.setattr(st, "get_option", {"server.address": address}.get)
    monkeypatch.setenv(READ_ONLY_VARIABLE, variable)
    for name in ("sotu", "headlines"):
        model.save(library.folder_for(name))
    for name in ("speeches", "sotu", "headlines"):
        app = tab(model=name)
        assert (app.selectbox[0].options, seen(app)[0]) == (["headlines"], library.key_in(headlines.place()))


def test_a_shared_app_with_no_model_named_serves_the_built_in_addresses(launch, sotu):
    library.add(sotu, "sotu")
    launch("--read-only")
    app = tab(model="sotu")
    assert (app.selectbox[0].options, seen(app)) == (["headlines", "sotu"], (opened(sotu).manifest.key, ""))


def test_a_private_app_offers_the_other_models_too(launch):
    launch("speeches")
    assert tab().selectbox[0].options == ["speeches", "headlines", "diaries", "sotu"]


def test_a_users_own_headlines_stand_beside_the_built_in_ones(folders, model):
    folders[0].rename(folders[0].with_name("headlines"))
    app = tab(model="headlines")
    assert app.selectbox[0].options == ["headlines", "diaries", "headlines (yours)", "sotu"]
    assert seen(app) == (library.key_in(headlines.place()), "")
    assert seen(tab(model="headlines (yours)")) == (opened(model).manifest.key, "")


@pytest.mark.parametrize(("shared", "offers"), [((), 1), (("speeches", "--read-only"), 0)])
def test_a_missing_word_is_offered_in_served_models_alone(launch, shared, offers):
    def asking():
        from state import address, choice, models
        from widgets.messages import explained

        address.enter("")
        choice.choose()
        for _ in range(2):
            with explained():
                models.current().word_id("Obama")

    launch(*shared)
    app = AppTest.from_function(asking, default_timeout=60)
    app.query_params["model"] = "speeches"
    app.run()
    switches = [button for button in app.button if button.key == "switch-headlines"]
    assert (len(switches), len(app.exception)) == (offers, 0)
    for switch in switches:
        assert (switch.click().run().selectbox[0].value, len(app.warning)) == ("headlines", 0)


def test_a_tab_follows_a_rename_and_reports_a_replacement_or_deletion(folders, model, awkward_model):
    key, other = opened(model).manifest.key, opened(awkward_model).manifest.key
    app = tab(model="speeches")
    assert seen(app) == (key, "")
    library.rename("speeches", key, "talks")
    library.rename("diaries", other, "speeches")
    assert seen(app.run())[0] == key
    assert "now called talks" in seen(app)[1]
    assert app.selectbox[0].value == "talks"
    assert app.query_params["model"] in ("speeches", ["speeches"])  # only a control writes the address
    library.delete("talks", key)
    for _ in range(2):
        assert seen(app.run())[0] == ""
        assert "talks is gone" in seen(app)[1]
    assert seen(app.selectbox[0].select("speeches").run()) == (other, "")
    model.save(folders[0], overwrite=True)
    assert seen(app.run())[0] == key
    assert "was replaced" in seen(app)[1]


def test_an_answer_is_keyed_by_the_content_of_what_it_reads(folders, model, tmp_path):
    from dw2v_core.analyses.evaluation.analysis import Evaluation
    from state import models

    gold = tmp_path / "pairs.csv"
    gold.write_text("a-2000,b-2001")
    view = Evaluation(gold=str(gold), compare=("diaries",))
    requests = [models._key(view), models._key(view)]
    gold.write_text("a-2000,c-2001")
    requests.append(models._key(view))
    model.save(folders[1], overwrite=True)
    requests.append(models._key(view))
    assert (requests[0] == requests[1], len(set(requests))) == (True, 3)


def test_closing_lets_go_of_the_mapped_arrays(folders):
    from state import models

    loaded = models._load(folders[0], "any version")
    models.remembered(suggested_words)(loaded)
    vectors = weakref.ref(loaded.vectors)
    del loaded
    assert vectors() is not None
    models.close_all()
    assert vectors() is None


@pytest.mark.slow
def test_sessions_do_not_queue_for_the_threads_of_blas(folders, monkeypatch):
    """In a process of its own, since the limit is never lifted."""
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "2")
    code = (
        "import threadpoolctl; from streamlit.testing.v1 import AppTest;"
        "assert not AppTest.from_file('Home.py', default_timeout=120).run().exception;"
        "print({each['num_threads'] for each in threadpoolctl.threadpool_info() if each['user_api'] == 'blas'})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=DASHBOARD.parent, text=True).strip() == "{1}"


def test_deleting_one_of_two_identical_models_is_no_rename(folders, model):
    model.save(library.folder_for("copy"))
    app = tab(model="speeches")
    library.delete("speeches", opened(model).manifest.key)
    key, warning = seen(app.run())
    assert not key and "speeches is gone" in warning
