"""The encoder's download and its failures, through the hub's real client and a hub on loopback."""

import json
import shutil
import sys
from pathlib import Path

import huggingface_hub
import pytest
from mock_hub import LATEST, PINNED, by_topic, serving_hub

import dw2v_core as dw2v
from dw2v_core.encoders import language_models, names, runtimes
from dw2v_core.encoders.hub import ENGLISH, ONNX_FILES, find_cached

BUTTON, OTHER = "download-encoder", "someone/bert"
SENSES = "senses?word=violin"  # the app remembers senses, and another test needs those of apple to be unknown
WEIGHTS, TOKENIZER = ONNX_FILES


@pytest.fixture
def hub(tmp_path, monkeypatch):
    monkeypatch.setattr(language_models, "_onnx", lambda *_: by_topic)
    with serving_hub(tmp_path / "hub", monkeypatch) as served:
        yield served


def automatic_sense(model):
    return dw2v.senses(dw2v.load(model.folder), "apple")["query"][0]


def encoder_of(tab):
    return tab.app.selectbox(key="encoder").value


def cut_short(file):
    file.write_bytes(file.read_bytes()[:-1])


def test_the_pinned_commit_is_found_wherever_main_points(hub, run, model):
    run("download", "encoder")
    assert find_cached(ENGLISH).name == PINNED and f"revision {PINNED[:10]}" in names.described(ENGLISH)
    sense = automatic_sense(model)
    assert ENGLISH in sense
    # Another program asks for one file of the latest commit, and so moves refs/main.
    assert LATEST in huggingface_hub.hf_hub_download(ENGLISH, TOKENIZER)
    assert automatic_sense(model) == sense
    shutil.rmtree(find_cached(ENGLISH).parents[1] / "refs")
    assert automatic_sense(model) == sense


def test_a_download_by_version_0_1_is_kept_with_its_senses(hub, run, model):
    for file in ONNX_FILES:
        huggingface_hub.hf_hub_download(ENGLISH, file)  # as that version did, from main
    sense = automatic_sense(model)
    hub.status = 503
    assert "is on this machine" in run("download", "encoder")
    assert ENGLISH in sense and f"revision {LATEST[:10]}" in names.described(ENGLISH)
    assert len(dw2v.passages(dw2v.load(model.folder), sense)) > 0


@pytest.mark.parametrize("file", ONNX_FILES)
@pytest.mark.parametrize("damage", ["missing", "cut short", "missing, with its blob cut short"])
def test_half_a_model_is_not_used_and_the_command_mends_it(hub, run, file, damage):
    run("download", "encoder")
    path = find_cached(ENGLISH) / file
    if "cut short" in damage:
        cut_short(path)
    if "missing" in damage:
        path.unlink()
    assert not names.is_here(ENGLISH)
    hub.fetched.clear()
    run("download", "encoder")
    assert names.is_here(ENGLISH) and path.read_bytes() == hub.files[file] and set(hub.fetched) <= {file}


@pytest.mark.parametrize("status", [403, 404, 503])
def test_the_command_explains_an_error_status_and_then_succeeds(hub, run, status):
    hub.status = status
    message = run("download", "encoder", fails=True)
    assert f"error {status}" in message and "try again" in message and "spelling" not in message
    hub.status = None
    run("download", "encoder")
    assert hub.fetched == list(ONNX_FILES)


def test_the_command_goes_on_after_a_cut_connection(hub, run):
    hub.cut = TOKENIZER
    assert "could not be downloaded" in run("download", "encoder", fails=True) and not names.is_here(ENGLISH)
    hub.cut = None
    run("download", "encoder")
    assert names.is_here(ENGLISH) and hub.fetched == list(ONNX_FILES)


def test_a_file_of_another_size_is_refused(hub, run):
    hub.files[WEIGHTS] = b"<html>Please sign in</html>"
    assert "did not arrive with the expected" in run("download", "encoder", fails=True)


def test_a_cache_that_cannot_be_written_is_not_blamed_on_the_network(hub, run, tmp_path):
    (tmp_path / "hub").write_text("a file in the folder's place")
    message = run("download", "encoder", fails=True)
    assert "HF_HUB_CACHE" in message and "network" not in message


def test_the_button_stays_through_failures_and_mends_a_damaged_download(hub, visit):
    tab = visit(SENSES)
    for hub.status, hub.cut, reason in [(503, None, "error 503"), (None, TOKENIZER, "could not be downloaded")]:
        assert reason in tab.press(BUTTON).text
        assert encoder_of(tab) == "corpus" and len(tab.app.dataframe[-1].value) > 0
    hub.cut = None
    assert encoder_of(tab.press(BUTTON)) == ENGLISH and "could not be" not in tab.text
    assert BUTTON not in [each.key for each in tab.app.button]

    cut_short(find_cached(ENGLISH) / WEIGHTS)
    assert encoder_of(tab.go(SENSES)) == "corpus"
    assert encoder_of(tab.press(BUTTON)) == ENGLISH and hub.fetched == [WEIGHTS, TOKENIZER, WEIGHTS]


def safetensors(value):
    header = json.dumps({"weight": {"dtype": "U8", "shape": [8], "data_offsets": [0, 8]}}).encode()
    return len(header).to_bytes(8, "little") + header + bytes([value] * 8)


def test_any_other_hub_model_counts_only_when_it_is_whole(hub, run, monkeypatch):
    monkeypatch.setattr(runtimes, "find_spec", lambda name: True)
    shards = {f"model-0000{number}-of-00002.safetensors": safetensors(number) for number in (1, 2)}
    wanted = {"config.json": b"{}", "vocab.txt": b"apple"} | shards
    hub.files = wanted | {"modeling.py": b"print()", "pytorch_model.bin": b"the same weights"}
    hub.cut = last = list(shards)[-1]
    assert "could not be downloaded" in run("download", "encoder", OTHER, fails=True)
    hub.cut = None
    for damage, name in [(Path.unlink, "vocab.txt"), (cut_short, last), (Path.unlink, last), (None, None)]:
        assert find_cached(OTHER) is None
        run("download", "encoder", OTHER)
        folder = find_cached(OTHER)
        assert {file.name: file.read_bytes() for file in folder.iterdir()} == wanted
        if damage:
            damage(folder / name)
    hub.status = 404
    assert "Check its spelling" in run("download", "encoder", "someone/absent", fails=True)


@pytest.fixture
def break_onnxruntime(tmp_path, monkeypatch):
    def make(how):
        if how == "absent":
            monkeypatch.setitem(sys.modules, "onnxruntime", None)
        else:
            (tmp_path / "onnxruntime.py").write_text("raise ImportError('DLL load failed')")
            monkeypatch.delitem(sys.modules, "onnxruntime", raising=False)
            monkeypatch.syspath_prepend(tmp_path)
        runtimes.onnx_obstacle.cache_clear()

    yield make
    runtimes.onnx_obstacle.cache_clear()


@pytest.mark.parametrize(("how", "reason"), [("absent", "is not installed"), ("broken", "(DLL load failed)")])
def test_without_onnxruntime_nothing_is_downloaded_and_senses_work(hub, run, visit, break_onnxruntime, how, reason):
    break_onnxruntime(how)
    message, tab = run("download", "encoder", fails=True), visit(SENSES)
    assert reason in message and "network" not in message and hub.fetched == []
    assert reason in tab.text and BUTTON not in [each.key for each in tab.app.button]
    assert encoder_of(tab) == "corpus" and len(tab.app.dataframe[-1].value) > 0


def test_a_downloaded_encoder_that_cannot_run_is_never_dropped_silently(hub, run, visit, model, break_onnxruntime):
    run("download", "encoder")
    break_onnxruntime("broken")
    with pytest.warns(dw2v.Dw2vWarning, match="cannot run it, so dw2v uses the corpus's own contexts"):
        assert ENGLISH not in automatic_sense(model)
    message = run("senses", model.folder, "apple", "--encoder", ENGLISH, fails=True)
    assert "Reinstall onnxruntime" in message or "Visual C++" in message
    assert "download" not in message and "DLL load failed" in run("download", "encoder", fails=True)
    assert visit(SENSES).text.count("DLL load failed") == 1
    assert len(visit("changes?also=apple").app.dataframe[0].value) > 0


def test_windows_is_told_of_the_visual_cpp_runtime(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        message = runtimes.explain_load_failure("onnxruntime", ImportError("DLL load failed")).next_step
    assert "Visual C++ Redistributable" in message
