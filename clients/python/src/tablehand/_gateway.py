"""HTTP and WebSockets to one lab. Every failure becomes a `LabError`."""

import json
import logging
import ssl
import time
from collections.abc import Iterator
from contextlib import suppress
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import Request, urlopen

from pydantic import BaseModel
from websockets.exceptions import ConnectionClosed, InvalidHandshake, InvalidStatus
from websockets.sync.client import ClientConnection, connect

from ._model import on_the_wire
from .models import Problem

log = logging.getLogger("tablehand")

RETRY_S = 0.5
# Longer than the lab takes over any request.
TIMEOUT_S = 180
PASSING = {"unreachable", "no-broker", "unavailable", "timeout", "interrupted"}


class LabError(Exception):
    """`code` is one of the lab's error codes, or `unreachable`."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(f"{problem.message} ({problem.code})")
        self.problem = problem
        self.code = problem.code


def path_of(*parts: str) -> str:
    return "/".join(["/api", *(quote(part, safe="") for part in parts)])


def as_json(value: Any) -> Any:
    """Keys are given in either spelling, and whatever is None is left out."""
    if isinstance(value, BaseModel):
        return value.model_dump(mode="json", by_alias=True, exclude_unset=True)
    if isinstance(value, dict):
        return {on_the_wire(key): as_json(each) for key, each in value.items() if each is not None}
    if isinstance(value, list | tuple):
        return [as_json(each) for each in value]
    return value


class Gateway:
    def __init__(self, url: str, token: str | None, ca: str | None) -> None:
        self.url = (url if "://" in url else f"http://{url}").rstrip("/")
        self._headers = {"Authorization": f"Bearer {token.strip()}"} if token else {}
        self._tls = ssl.create_default_context(cafile=ca) if self.url.startswith("https:") else None

    def get(self, path: str) -> bytes:
        return self._send(Request(self.url + path))

    def post(self, path: str, /, **body: Any) -> bytes:
        content = json.dumps(as_json(body)).encode()
        return self._send(Request(self.url + path, content, {"Content-Type": "application/json"}))

    def listen(self, path: str) -> Iterator[tuple[ClientConnection, str | bytes]]:
        """A lab that was reached once is waited for whenever it is away."""
        was_open = False
        while True:
            try:
                with self._connect(path) as socket, suppress(ConnectionClosed):
                    was_open = True
                    for message in socket:
                        yield socket, message
                log.warning("The connection to the lab was lost; trying again.")
            except LabError as error:
                if not was_open or error.code not in PASSING:
                    raise
            time.sleep(RETRY_S)

    def _connect(self, path: str) -> ClientConnection:
        try:
            return connect("ws" + self.url[4:] + path, additional_headers=self._headers, ssl=self._tls, max_size=None)
        except InvalidStatus as error:
            raise self._refusal(error.response.status_code, bytes(error.response.body or b"")) from None
        except (OSError, InvalidHandshake, ConnectionClosed) as error:
            raise self._unreachable(error) from None

    def _send(self, request: Request) -> bytes:
        for name, value in self._headers.items():
            # The token is for this lab alone, wherever it may redirect.
            request.add_unredirected_header(name, value)
        try:
            with urlopen(request, timeout=TIMEOUT_S, context=self._tls) as response:
                return bytes(response.read())
        except HTTPError as error:
            raise self._refusal(error.code, error.read()) from None
        except (OSError, HTTPException) as error:
            raise self._unreachable(getattr(error, "reason", error)) from None

    def _refusal(self, status: int, body: bytes) -> LabError:
        try:
            problem = Problem.model_validate(json.loads(body)["error"])
        except (ValueError, LookupError, TypeError):
            return self._unreachable(f"something else answers, with status {status}")
        if problem.code == "not-signed-in":
            problem.message = "The lab needs your token, and has not accepted it; put it in TABLEHAND_TOKEN."
        return LabError(problem)

    def _unreachable(self, why: object) -> LabError:
        advice = "check TABLEHAND_URL"
        if isinstance(why, ssl.SSLCertVerificationError) or "CERTIFICATE_VERIFY_FAILED" in str(why):
            advice = "put the path of the lab's certificate in TABLEHAND_CA"
        return LabError(Problem(code="unreachable", message=f"No lab can be reached at {self.url} ({why}); {advice}."))
