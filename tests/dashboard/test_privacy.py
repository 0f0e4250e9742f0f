"""A marker in every local path and every unshared item, sought in all that a visitor is shown or can save."""

import base64
import io
import json
import re
import shlex
import zipfile

import pytest
import streamlit as st
from visiting import Tab

import dw2v_core as dw2v
from dw2v_core.config.installation import DASHBOARD, MODELS_VARIABLE, READ_ONLY_VARIABLE
from dw2v_core.encoders import language_models
from dw2v_core.encoders.names import ONNX_FILES
from dw2v_core.study import entries, file, lists
from dw2v_core.study.records import Entry, Record
from planted import TOPICS, planted_corpus

MARKER = "xyzzy"
ASKED = {
    "compare": "also=pear",
    "evaluation": "test=clustering&column=section&compare=speeches (opened)",
    "groups": "by=section&groups=fruit&groups=computer",
}
pytestmark = pytest.mark.filterwarnings("ignore::dw2v_core.Dw2vWarning")


def leaks(place, content):
    """Each marker with its surroundings, inside zips too."""
    if content.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(content))
        inner = [each for name in archive.namelist() for each in leaks(f"{place}/{name}", archive.read(name))]
        return inner + leaks(place, " ".join(archive.namelist()).encode())
    starts = [found.start() for found in re.finditer(MARKER.encode(), content)]
    return [f"{place}: {content[max(start - 60, 0) : start + 40]}" for start in starts]


def sent(tab):
    """All that the browser gets, whatever the kind of element."""
    return b"".join(each.proto.SerializeToString() for each in tab.app._tree if getattr(each, "proto", None))


def saved_from(tab, address):
    """The page with its Export menus open, and every file that it saves. A zip holds the other print formats."""
    tab.go(address)
    for size in tab.app.selectbox:
        if size.label == "Size":
            tab.app.session_state[size.key.replace("size", "export", 1)] = True
    shown = {"page": sent(tab.run())}
    for key in [each.key for each in tab.app.button if re.fullmatch(r"save-.*-(zip|html|csv|json)", each.key or "")]:
        next(each for each in tab.app.button if each.key == key).click()
    saved = re.findall(r""";base64,([^']*)'.*?download: "([^"]+)""", tab.run().text, re.DOTALL)
    return shown | {name: base64.b64decode(content) for content, name in saved}


@pytest.fixture
def private(tmp_path, monkeypatch):
    """The owner's folder, which holds their home and is where they work."""
    (folder := tmp_path / f"my {MARKER} files").mkdir()
    monkeypatch.setenv("DW2V_HOME", str(folder / "home"))
    monkeypatch.setattr(st, "get_option", {"server.address": "127.0.0.1"}.get)
    corpus = planted_corpus(documents_a_year=60).rename_axis("id").reset_index()
    corpus[["id", "date", "text"]].to_csv(folder / "text.csv", index=False)
    corpus[["id", "section"]].to_csv(folder / "speakers.csv", index=False)
    (folder / "stop.txt").write_text("the\nof\n")
    return folder


@pytest.fixture
def speeches(private, run):
    files = ["--metadata", private / "speakers.csv", "--stop-words", private / "stop.txt"]
    run("train", private / "text.csv", *files, "--period=2y", "--dimensions=8", "--out", private / "speeches")
    return private / "speeches"


def keep_list(tab, model, name):
    tab.go(f"popularity?word=pear&also=plum&model={model}").app.text_input(key="words-list-name").set_value(name)
    tab.press("words-list-keep").press("study-figure-popularity")


@pytest.mark.slow
def test_nothing_private_reaches_a_visitor(private, speeches, model, run, monkeypatch):
    manifests = [speeches / "manifest.json", speeches / "corpus.json"]
    found = [each for path in manifests for each in leaks(path.name, path.read_bytes())]
    # An earlier release wrote the whole path.
    manifest = json.loads(manifests[0].read_text())
    manifest["settings"]["metadata"] = str(private / "speakers.csv")
    del manifest["checksums"]
    manifests[0].write_text(json.dumps(manifest))
    found += leaks("info", run("info", speeches, "--format=json").encode())

    model.save(twin := private / "other" / "speeches")
    dw2v.train(speeches, seed=1).save(private / "home" / "models" / MARKER)
    monkeypatch.setenv(MODELS_VARIABLE, f"{speeches}\n{twin}")
    owner, study, key = Tab("study"), file.default_path(), manifest["key"]
    keep_list(owner, "speeches", "orchard")
    keep_list(owner, MARKER, f"{MARKER} list")
    lists.keep(study, f"{MARKER} earlier list", ["apple"])
    lists.keep(study, f"{MARKER} set", ["sea", "farm"], "section")
    secret = {"title": MARKER, "rows": [{"a": MARKER}], "model": "speeches", "model_key": key}
    entries.add(
        study,
        Entry(note=f"{MARKER} note"),
        Entry(**secret, removed=True),
        Entry(**secret, analysis="evaluation", parameters={"compare": [MARKER]}),
        Entry(**secret, analysis="senses", parameters={"encoder": [str(private)]}),
    )
    use = dw2v.passages(dw2v.load(speeches), "apple")["use_id"][0]
    with file.updating(study) as sections:
        taught = {"names": ["fruit", MARKER], "examples": {use: "fruit", "of another text": MARKER}}
        sections.senses = [Record("apple", **taught)]
    assert leaks("owner", sent(owner.go("study"))) and leaks("owner", sent(owner.go("popularity?word=apple")))

    monkeypatch.setenv(READ_ONLY_VARIABLE, "1")
    visitor, searched = Tab("study"), set()
    for page in sorted({each.stem for each in (DASHBOARD.parent / "views").glob("*.py")} - {"corpus"}):
        for name, content in saved_from(visitor, f"{page}?word=apple&{ASKED.get(page, '')}").items():
            found += leaks(f"{page} {name}", content)
            searched.add(name)
    assert "orchard" in [each.label for each in visitor.go("popularity?word=apple").app.button]

    (twin / "norms.npy").write_bytes(b"")
    (twin / "manifest.json").touch()  # so that it is opened again
    study.write_text("damaged")
    for address in ("study", "trajectory?model=speeches (opened)"):
        found += leaks(address, sent(visitor.go(address)))
        assert visitor.app.warning
    assert not found, "\n".join(found)
    assert {"report.zip", "trajectory-apple-page.zip", "evaluation-page.zip", "group-words.csv"} <= searched


def test_a_zip_names_no_folder_and_still_remakes_its_data(private, speeches, run, tmp_path, monkeypatch):
    def by_topic(texts, spans):
        return [[1 + sum(word in words for word in text.split()) for words in TOPICS.values()] for text in texts]

    monkeypatch.setattr(language_models, "_onnx", lambda *_: by_topic)
    (private / "bert" / "onnx").mkdir(parents=True)
    for name in ONNX_FILES:
        (private / "bert" / name).touch()
    (private / "pairs.csv").write_text("bruno-2006,alden-2001\n")
    model = dw2v.load(speeches)
    senses = dw2v.plot.senses(model, "apple", encoder=str(private / "bert"), k=2)
    scores = dw2v.plot.evaluate(model, str(private / "pairs.csv"), compare=[str(speeches)])
    for number, picture in enumerate([senses, scores]):
        content = picture.file("zip")
        assert leaks("zip", content) + leaks("command", picture.command().encode()) == []
        zipfile.ZipFile(io.BytesIO(content)).extractall(unpacked := tmp_path / str(number))
        monkeypatch.chdir(unpacked)
        monkeypatch.setattr("dw2v_core.disk.local_paths._aliased", {})  # as in another process
        run(*shlex.split(picture.command("again.csv"))[1:])
        assert (unpacked / "again.csv").read_bytes() == (unpacked / "figure.csv").read_bytes()
    assert "on another machine" in run("info", "speeches~00000000", fails=True)


def test_pages_read_the_study_through_one_reader():
    reading = re.compile(r"\b(entries|lists|file)\.read\(|\bsenses\.(find|has_word)\(")
    assert [each.name for each in DASHBOARD.parent.rglob("*.py") if reading.search(each.read_text("utf-8"))] == []
