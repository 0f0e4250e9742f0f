"""The dashboard in Streamlit's AppTest, which needs no browser."""

import base64
import io
import re
from urllib.parse import parse_qs

import pandas as pd
from streamlit.testing.v1 import AppTest

from dw2v_core.config.installation import DASHBOARD


class Tab:
    """`app` is the AppTest. Call `run` after an action on one of its widgets."""

    def __init__(self, address):
        self.app = AppTest.from_file(str(DASHBOARD), default_timeout=120)
        self.go(address)

    def go(self, address):
        page, _, query = address.partition("?")
        self.app.switch_page(f"views/{page or 'home'}.py")
        self.app.query_params = parse_qs(query)
        return self.run()

    def run(self):
        self.app.run()
        assert not self.app.exception
        return self

    def enter(self, kind, key, value):
        getattr(self.app, kind)(key=key).set_value(value)
        return self.run()

    def press(self, key_or_label):
        next(each for each in self.app.button if key_or_label in (each.key, each.label)).click()
        return self.run()

    def links(self):
        """By label, where the sidebar's are the pages' titles."""
        protos = [each.proto for each in self.app.get("page_link")]
        return {re.sub(r"^:primary\[|\]$", "", each.label): f"{each.page}?{each.query_string}" for each in protos}

    def follow(self, label):
        return self.go(self.links()[label])

    @property
    def address(self):
        values = self.app.query_params.items()
        return {name: value[0] if isinstance(value, list) and len(value) == 1 else value for name, value in values}

    @property
    def text(self):
        """The page's prose, messages, passages and figures."""
        kinds = ("markdown", "caption", "info", "warning", "subheader")
        prose = " ".join(each.value for kind in kinds for each in self.app.get(kind))
        figures = [each.proto.spec.encode().decode("unicode_escape") for each in self.app.get("plotly_chart")]
        html = [each.proto.body for each in self.app.get("html")]
        return " ".join([re.sub(r"\\(.)|\u2060", r"\1", prose), *html, *figures])

    def quoted(self):
        """Each passage's match, and its date and source."""
        return re.findall(r"<mark>([^<]*)</mark>[^<]*<small>([^<]*)</small>", self.text)

    def open_export(self, figure):
        self.app.session_state[f"export-{figure}"] = True
        return self.run()

    def save(self, key):
        return base64.b64decode(re.search(r";base64,([^']*)'", self.press(f"save-{key}").text)[1])

    def table(self, key):
        return pd.read_csv(io.BytesIO(self.save(f"{key}-csv")))
