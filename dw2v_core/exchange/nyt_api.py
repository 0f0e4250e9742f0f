"""Requests to the NYT Archive API. The key is part of every URL, so no URL or library error is ever passed on."""

import http.client
import os
import time
import urllib.error
import urllib.parse
import urllib.request
from collections.abc import Callable

from dw2v_core.config.installation import __version__
from dw2v_core.errors import Dw2vError

URL = "https://api.nytimes.com/svc/archive/v1"
SECONDS_BETWEEN = 12.0  # the API allows five requests a minute
SECONDS_BEFORE_RETRY = 60.0
TRIES = 3
MOST_BYTES = 200 << 20
RESUME = "Finished months are kept, and the same command goes on from there."


class Archive:
    def __init__(self, say: Callable[[str], object]) -> None:
        self._key = os.environ.get("NYT_API_KEY", "").strip()
        if not self._key:
            raise Dw2vError(
                "NYT_API_KEY is not set. Get a key with the Archive API enabled at https://developer.nytimes.com, "
                "and put it in that environment variable."
            )
        self._url = (os.environ.get("DW2V_NYT_URL") or URL).rstrip("/")
        if not self._url.startswith(("http://", "https://")):
            raise Dw2vError("DW2V_NYT_URL must begin with http:// or https://. Mend it, or unset it.")
        self._say = say
        self._pause = 0.0

    def month(self, year: int, month: int) -> bytes:
        name = f"{year}-{month:02}"
        for tries_left in reversed(range(TRIES)):
            time.sleep(self._pause)
            self._pause = SECONDS_BETWEEN
            status, body = self._get(year, month)
            if status == 200:
                if len(body) > MOST_BYTES:
                    raise Dw2vError(f"The answer for {name} is over {MOST_BYTES >> 20} MB. Try again later. {RESUME}")
                return body
            if status in (401, 403):
                raise Dw2vError(
                    f"The NYT refused the key ({status}). Check NYT_API_KEY, and that the Archive API is enabled "
                    f"for it at https://developer.nytimes.com. {RESUME}"
                )
            if not tries_left or not (status in (0, 429) or status >= 500):
                break
            self._pause = SECONDS_BEFORE_RETRY
            self._say(f"{name}: {f'status {status}' if status else 'no answer'}; trying again in {self._pause:.0f} s.")
        if status == 429:
            raise Dw2vError(
                f"The NYT still answers 429 (too many requests) for {name}, so the key's daily limit is probably "
                f"used up. Try again tomorrow. {RESUME}"
            )
        if status:
            raise Dw2vError(f"The NYT answered {status} for {name}. Try again later. {RESUME}")
        raise Dw2vError(f"No whole answer came from the NYT for {name}. Check the connection. {RESUME}")

    def _get(self, year: int, month: int) -> tuple[int, bytes]:
        """The status and the body; status 0 if the connection failed."""
        try:
            url = f"{self._url}/{year}/{month}.json?{urllib.parse.urlencode({'api-key': self._key})}"
            request = urllib.request.Request(url, headers={"User-Agent": f"dw2v/{__version__}"})
            with urllib.request.urlopen(request, timeout=120) as response:
                body = response.read(MOST_BYTES + 1)
                cut_short = response.length and len(body) <= MOST_BYTES
                return 0 if cut_short else response.status, body
        except urllib.error.HTTPError as error:
            error.close()
            return error.code, b""
        except (OSError, ValueError, http.client.HTTPException):
            return 0, b""
