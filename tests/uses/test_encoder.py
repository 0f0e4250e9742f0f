import io
import json
import os
import re
import subprocess
import sys
import zipfile

import numpy as np
import pandas as pd
import pytest
from mock_hub import by_topic, serving_hub

import dw2v_core as dw2v
from dw2v_core.encoders import language_models, runtimes
from dw2v_core.encoders import names as encoder_names
from dw2v_core.encoders.contexts import contexts, encode
from dw2v_core.encoders.hub import ENGLISH, MEGABYTES, ONNX_FILES
from dw2v_core.following.follow import follow
from dw2v_core.model.model import opened
from dw2v_core.uses.query import Query, Sense, parse, split_queries
from dw2v_core.uses.scope import Scope
from dw2v_core.word_senses import clustering, sense_set
from planted import planted_corpus


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """What was fetched from a hub on loopback, and read. The English encoder's files run as `by_topic`."""
    with serving_hub(tmp_path / "hub", monkeypatch) as served:
        log = served.fetched
        monkeypatch.setattr(language_models, "_onnx", lambda *_: lambda *uses: log.append("read") or by_topic(*uses))
        yield log


@pytest.fixture
def fresh(model):
    """With nothing remembered from other tests."""
    return dw2v.load(model.folder)


def test_a_function_gets_the_words_around_each_use_and_its_place(monkeypatch):
    monkeypatch.setattr(language_models, "CONTEXT_WORDS", 2)
    extra = pd.DataFrame({"date": ["2003-01-01"], "text": ["One two thrée four “Apple  pie”, five six seven."]})
    model = opened(dw2v.train(pd.concat([planted_corpus(documents_a_year=60), extra]), period="1y", dimensions=4))
    uses = follow(Scope(model), "four apple pie|seven").uses
    texts, spans = contexts(model, uses[-1:])
    assert texts == ["five six seven."] and spans == [(9, 14)]
    uses = follow(Scope(model), "apple").uses
    assert {text[start:end] for text, (start, end) in zip(*contexts(model, uses), strict=True)} == {"Apple"}
    vectors = encode(model, uses, encoder=lambda texts, spans: [[3, 4]] * len(texts))
    assert np.allclose(vectors, [[0.6, 0.8]] * len(uses))


def test_a_senses_query_names_its_function_and_gives_its_uses(fresh, monkeypatch):
    about = dw2v.plot.senses(fresh, "apple", encoder=by_topic, k=2).tables["senses"]
    years = [set(dw2v.passages(fresh, query)["period"]) for query in about["query"]]
    assert sorted(map(sorted, years)) == [["2000", "2001", "2002", "2003"], ["2004", "2005", "2006", "2007"]]
    monkeypatch.setattr(encoder_names, "_functions", {})
    with pytest.raises(dw2v.Dw2vError, match=r"by_topic.*this program has not been given"):
        dw2v.passages(dw2v.load(fresh.folder), about["query"][0])


@pytest.mark.parametrize("returned", [None, "text", [[1.0]], [1.0, 2.0], {"a": 1}])
def test_a_function_that_returns_no_vectors_is_explained(model, returned):
    with pytest.raises(dw2v.Dw2vError, match="a row of finite numbers for each text"):
        dw2v.senses(model, "apple", encoder=lambda texts, spans: returned)


@pytest.mark.parametrize("name", [ENGLISH, "/my models/a,b [1]{2}#3|%20", r"C:\models\bert"])
def test_any_name_survives_in_a_query(name):
    query = Query(("apple",), (Sense((1, 2), 3, name), Sense((1,))))
    assert parse(str(query)) == query and split_queries(f"{query}, pear") == [str(query), "pear"]


def test_only_naming_the_encoder_downloads_it_and_then_all_records_name_it(fresh, hub, capsys):
    assert dw2v.senses(fresh, "apple")["query"][0][:-6] == "apple#1@"
    assert "--encoder=corpus" in dw2v.plot.senses(fresh, "apple").command()
    with pytest.raises(dw2v.Dw2vError, match=f"not on this machine.*dw2v download encoder {ENGLISH}"):
        dw2v.passages(fresh, f"apple#1{{{ENGLISH}}}")
    assert hub == []

    steps = []
    dw2v.senses(fresh, "apple", encoder=ENGLISH, progress=lambda *step: steps.append(step))
    assert "2 MB" in capsys.readouterr().err and ("Downloading the encoder", 10**6, 2 * 10**6) in steps
    assert hub[:2] == list(ONNX_FILES)

    hub.clear()
    picture = dw2v.plot.senses(dw2v.load(fresh.folder), "apple")
    assert hub == []  # the vectors came from the disk
    query, files = picture.tables["senses"]["query"][0], zipfile.ZipFile(io.BytesIO(picture.file("zip")))
    assert (
        re.sub("@.{6}", "", query) == f"apple#1{{{ENGLISH}}}"
        and f"--encoder={ENGLISH}" in files.read("command.sh").decode()
    )
    assert ENGLISH in picture.methods and f"language model {ENGLISH}" in dw2v.plot.popularity(fresh, query).methods
    assert follow(Scope(opened(fresh)), "apple#1").name == "apple#1"


def test_the_command_downloads_once(hub, run):
    assert ENGLISH in run("download", "encoder") and ENGLISH in run("download", "encoder")
    assert hub == list(ONNX_FILES)


def test_what_is_missing_is_said_with_the_next_step(model, run, tmp_path, monkeypatch):
    monkeypatch.setattr(runtimes, "find_spec", lambda name: None)
    for name, advice in {
        ENGLISH: "Check the network",
        "google-bert/bert-base-cased": "needs PyTorch and transformers",
        "./absent": "neither a folder",
        str(tmp_path): "holds no encoder",
    }.items():
        assert advice in run("senses", model.folder, "apple", "--encoder", name, fails=True)
    (tmp_path / "onnx").mkdir()
    for file in ONNX_FILES:
        (tmp_path / file).write_text("damaged")
    assert "cannot be loaded" in run("senses", model.folder, "apple", "--encoder", tmp_path, fails=True)


def test_one_press_downloads_and_an_address_does_not(visit, hub):
    assert "dw2v download encoder" in visit(f"senses?word=apple&encoder={ENGLISH}").text and hub == []
    tab = visit("senses?word=apple").press("Download the encoder (24 MB)")
    assert hub[:2] == list(ONNX_FILES) and tab.app.selectbox(key="encoder").value == ENGLISH
    assert tab.app.dataframe[-1].value["query"][0].endswith(f"{{{ENGLISH}}}")


def test_a_visitor_can_download_and_name_nothing(visit, hub, tmp_path, monkeypatch):
    monkeypatch.setenv("DW2V_READ_ONLY", "1")
    assert "download-encoder" not in [each.key for each in visit("senses?word=apple").app.button]
    for address in (f"senses?word=apple&encoder={tmp_path}", f"passages?word=apple%231{{{tmp_path}}}"):
        assert "loads no encoder that a visitor names" in visit(address).text
    assert hub == []


@pytest.mark.slow
def test_the_real_encoder_downloads_tells_senses_apart_and_works_offline(sotu, tmp_path):
    def command(*arguments, offline):
        variables = os.environ | {"HF_HUB_CACHE": str(tmp_path), "HF_HUB_OFFLINE": str(int(offline))}
        line = [sys.executable, "-m", "dw2v_core", *map(str, arguments)]
        return subprocess.run(line, env=variables, capture_output=True, encoding="utf-8")

    fetched = command("download", "encoder", offline=False)
    if "Check the network" in fetched.stderr and not os.environ.get("CI"):
        pytest.skip("the hub cannot be reached")
    assert f"{MEGABYTES[ENGLISH]} MB" in fetched.stderr and fetched.returncode == 0
    asked = ("senses", sotu.folder, "spring", "--k=2", "--table=senses", "--format=json")
    sense = json.loads(command(*asked, offline=True).stdout)[0]
    lines = json.loads(command("passages", sotu.folder, sense["query"], "--format=json", offline=True).stdout)
    assert ENGLISH in sense["query"] and len(lines) == sense["count"]
    # Vigour and fuel are two senses. Arms in war and arms in treaties are two topics.
    for word, count in (("energy", 2), ("arms", 1)):
        found = command("senses", sotu.folder, word, "--format=json", offline=True)
        assert len({row["sense"] for row in json.loads(found.stdout)}) == count

    uses, folder = follow(Scope(opened(sotu)), "spring").uses, str(next(tmp_path.glob("*/snapshots/*")))
    vectors, texts = encode(opened(sotu), uses, encoder=folder), pd.Series(contexts(opened(sotu), uses)[0])
    season, verb = (vectors[texts.str.contains(each)] for each in ("last spring", "spring from"))
    assert (season @ season.T).mean() > (season @ verb.T).mean() + 0.1
    assert np.array_equal(encode(opened(sotu), uses[5:6], encoder=folder), vectors[5:6])

    # "party" takes a new meaning, and "doctor" only new surroundings.
    places = ("hospital, among nurses and patients", "ship, among sailors and cargo")
    parties = ("The opposition party won {} seats in the election.", "We danced at her birthday party with {} friends.")
    rows = [
        (date, text.format(number))
        for date, place, party in zip(("1900", "1901"), places, parties, strict=True)
        for text in (party, f"On the {place}, the doctor examined {{}} men.")
        for number in range(20)
    ]
    small = dw2v.train(pd.DataFrame(rows, columns=["date", "text"]), "1y", dimensions=4, min_count=1)
    table = json.loads(
        command("changes", small.folder, "party", "doctor", "--encoder=auto", "--format=json", offline=True).stdout
    )
    assert table[0]["meaning"] > 3 * table[1]["meaning"] > 0


def test_changes_shows_meaning_once_there_is_an_encoder(visit, hub, run):
    run("download", "encoder")
    table = visit("changes?also=apple,violin,zzz").enter("toggle", "meaning", True).app.dataframe[0].value
    assert table["meaning"][0] > 5 * table["meaning"][1]
    assert pd.isna(table["meaning"][2])


def test_senses_are_counted_from_the_clustered_occurrences_alone(fresh, monkeypatch):
    read = []

    def encoder(texts, spans):
        read.extend(texts)
        return by_topic(texts, spans)

    for module in (clustering, sense_set):
        monkeypatch.setattr(module, "CLUSTERED", 80)
    track = follow(Scope(opened(fresh)), "apple")
    counted = sense_set.count_only(track, None, encoder)
    assert len(read) <= 80 < len(track.uses)
    assert counted == sense_set.find_senses(track, None, encoder).division.count >= 2


def test_trajectory_gives_the_number_of_senses_that_their_page_shows(visit, hub, run, monkeypatch):
    run("download", "encoder")
    monkeypatch.setattr(sense_set, "CLUSTERED", 80)
    shown = visit("senses?word=apple|violin").app.dataframe[-1].value["sense"].nunique()
    assert shown > 1 and f"See its {shown} senses" in str(visit("trajectory?word=apple|violin").links())
