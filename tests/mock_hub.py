"""A Hugging Face hub on loopback, which the hub's real client downloads from into a cache of the test's own."""

import contextlib
import hashlib
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import huggingface_hub
from huggingface_hub import constants

from dw2v_core.encoders import hub
from planted import TOPICS

PINNED, LATEST = hub.PINNED[hub.ENGLISH].commit, "f" * 40


def by_topic(texts, spans):
    """An encoder for the planted corpus."""
    return [[sum(word in words for word in text.rstrip(".").split()) for words in TOPICS.values()] for text in texts]


class Hub(ThreadingHTTPServer):
    """Every model on it has the same `files`. Its main branch has moved on from the pinned commit."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files = {file: bytes([number]) * 10**6 for number, file in enumerate(hub.ONNX_FILES)}
        self.fetched = []  # the files that were sent whole
        self.status = None  # of every answer
        self.cut = None  # the file whose connection is cut halfway


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        files = self.server.files
        if self.server.status:
            return self.send_error(self.server.status)
        if "/tree/" in self.path:
            listed = [{"type": "file", "path": file, "size": len(files[file]), "oid": "0"} for file in files]
            return self.wfile.write(self.start(json.dumps(listed).encode(), LATEST))
        revision, _, file = self.path.partition("/resolve/")[2].partition("/")
        if file not in files or revision not in ("main", PINNED):
            return self.send_error(404)
        body = self.start(files[file], LATEST if revision == "main" else revision)
        if self.command == "HEAD":
            return None
        if file == self.server.cut:
            return self.wfile.write(body[: len(body) // 2])
        self.server.fetched.append(file)
        return self.wfile.write(body)

    do_HEAD = do_GET

    def start(self, body, commit):
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", f'"{hashlib.sha256(body).hexdigest()}"')
        self.send_header("X-Repo-Commit", commit)
        self.end_headers()
        return body

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def serving_hub(cache, monkeypatch):
    with Hub() as server:
        address, sleep = f"http://127.0.0.1:{server.server_port}", time.sleep
        # The client reads these from the environment once, when it is imported.
        for name, value in {
            "ENDPOINT": address,
            "HUGGINGFACE_CO_URL_TEMPLATE": address + "/{repo_id}/resolve/{revision}/{filename}",
            "HF_HUB_CACHE": str(cache),
            "HF_HUB_OFFLINE": False,
            "HF_HUB_DISABLE_IMPLICIT_TOKEN": True,
            "HF_HUB_DISABLE_TELEMETRY": True,
        }.items():
            monkeypatch.setattr(constants, name, value)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(time, "sleep", lambda seconds: sleep(min(seconds, 0.01)))  # it waits between its retries
        sizes = {file: len(body) for file, body in server.files.items()}
        monkeypatch.setitem(hub.PINNED, hub.ENGLISH, hub.Revision(PINNED, sizes))
        huggingface_hub.close_session()
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
            huggingface_hub.close_session()
