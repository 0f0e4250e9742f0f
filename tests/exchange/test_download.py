import datetime
import json
import threading
import traceback
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pandas as pd
import pytest

import dw2v_core as dw2v
from dw2v_core.exchange import nyt, nyt_api
from dw2v_core.model.model import opened
from planted import planted_corpus

KEY = "not-a-real-key"
TEXTS = planted_corpus(documents_a_year=30)["text"].tolist()


def month_of(year, month):
    articles = [
        {"pub_date": f"{year}-{month:02}-02T18:00:00+0000", "headline": {"main": "News"}, "abstract": text}
        | {"snippet": text[:20] + "...", "section_name": "Arts" if month > 1 else None}
        for text in TEXTS[:30]
    ]
    return json.dumps({"response": {"docs": articles}}).encode()


@pytest.fixture
def api(monkeypatch):
    """A loopback archive. `faults` maps a month to the statuses or bodies that come before its real answer."""
    state = SimpleNamespace(asked=[], pauses=[], faults={})

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            month, key = self.path[1:].split(".json?api-key=")
            state.asked.append(month)
            answer = (state.faults.get(month) or [month_of(*map(int, month.split("/")))]).pop(0) if key == KEY else 401
            status, body = (answer, self.path.encode()) if isinstance(answer, int) else (200, answer)
            if status:
                self.send_response(status)
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("DW2V_NYT_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("NYT_API_KEY", KEY)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(nyt_api, "time", SimpleNamespace(sleep=state.pauses.append))
        yield state
        server.shutdown()


def test_a_download_is_paced_and_trains(api, tmp_path, run):
    api.faults = {"1990/2": [429, 503], "1991/12": [b'{"response": {"docs": []}}']}
    assert "23 months" in run("download", "nyt", "--from", 1990, "--to", 1991, "--out", tmp_path)
    assert api.pauses == [0, 12, 60, 60, *[12] * 22]
    first = pd.read_parquet(tmp_path / "nyt-1990-02.parquet").iloc[0].to_dict()
    assert first == {"date": "1990-02-02T18:00:00+0000", "text": f"News\n{TEXTS[0]}", "section": "Arts"}
    model = dw2v.train(tmp_path, period="1y", dimensions=4, where=("section=Arts",))
    assert (model.periods, opened(model).corpus.facts.documents) == (["1990", "1991"], [330, 300])


@pytest.mark.parametrize(
    ("faults", "message"),
    [
        ([401], "refused the key"),
        ([429] * 3, "daily limit"),
        ([404], "answered 404"),
        ([0] * 3, "connection"),
        ([f"<html>{KEY}".encode()], "not a month"),
        ([b'{"fault": "docs"}'], "not a month"),
    ],
)
def test_a_failure_hides_the_key_and_the_next_run_resumes(api, tmp_path, faults, message):
    api.faults, said = {"1990/3": list(faults)}, []
    with pytest.raises(dw2v.Dw2vError, match=message) as caught:
        nyt.download_nyt(1990, 1990, tmp_path, said.append)
    assert KEY not in "".join(traceback.format_exception(caught.value) + said)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["nyt-1990-01.parquet", "nyt-1990-02.parquet"]
    api.asked.clear()
    assert len(nyt.download_nyt(1990, 1990, tmp_path, said.append)) == 12
    assert api.asked == [f"1990/{month}" for month in range(3, 13)]


def test_mistakes_are_refused_before_any_request(api, tmp_path, run, monkeypatch):
    command = ("download", "nyt", "--out", tmp_path, "--to", 1990, "--from")
    assert "comes after" in run(*command, 1991, fails=True)
    assert "1851" in run(*command, 1800, fails=True)
    monkeypatch.delenv("NYT_API_KEY")
    assert "NYT_API_KEY is not set" in run(*command, 1990, fails=True)
    assert api.asked == []


def test_an_unfinished_month_is_not_fetched():
    assert nyt.months_of(2020, 2020, datetime.date(2020, 3, 31)) == [(2020, 1), (2020, 2)]
