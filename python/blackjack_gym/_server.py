"""One connection to a server."""

import json
import socket
import ssl
import time
from collections import deque
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

Message = dict[str, Any]

USUAL_PORT = 2121
# A quiet connection is pinged after this many seconds, and has dropped after as many again. A seat is kept for 60.
PATIENCE = 15.0
LONGEST_LINE = 1 << 20


class ServerError(Exception):
    """The server has refused something, or sent the player away."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        """The protocol's error `code`, or the `reason` of its `goodbye`."""


def dial(server: str) -> socket.socket:
    """Connects to HOST, HOST:PORT or tls://HOST:PORT."""
    address = urlsplit(server.strip() if "://" in server else f"tcp://{server.strip()}")
    if address.scheme not in ("tcp", "tls") or not address.hostname or address.hostname.isdigit():
        raise ValueError(f"Write the server as HOST:PORT or tls://HOST:PORT, not {server!r}.")
    plain = socket.create_connection((address.hostname, address.port or USUAL_PORT), PATIENCE)
    if address.scheme == "tcp":
        return plain
    return ssl.create_default_context().wrap_socket(plain, server_hostname=address.hostname)


class Connection:
    """Shows every line to `hear`, and raises OSError on a drop."""

    def __init__(self, stream: socket.socket, hear: Callable[[str], None]) -> None:
        self._stream, self._hear = stream, hear
        self._lines: deque[bytes] = deque()
        self._unfinished = b""

    def read(self) -> Message:
        while not self._lines:
            received = self._stream.recv(1 << 16)
            if not received:
                raise ConnectionError("The server closed the connection.")
            *lines, self._unfinished = (self._unfinished + received).split(b"\n")
            self._lines.extend(lines)
            if len(self._unfinished) > LONGEST_LINE:
                raise ServerError("wrong_port", "That is not a blackjack server.")
        line = self._lines.popleft().decode(errors="replace")
        try:
            message: Message = json.loads(line)
            kind = message["type"]
        except (ValueError, LookupError, TypeError):
            raise ServerError("wrong_port", "That is not a blackjack server.") from None
        self._hear(line)
        if kind == "goodbye" and message["reason"] == "shutdown":
            raise ConnectionError(message["message"])
        if kind == "goodbye":
            raise ServerError(message["reason"], message["message"])
        return message

    def wait(self) -> None:
        """Waits for an event, or else makes sure that the server is still there."""
        try:
            self.read()
        except TimeoutError:
            self.ask(type="ping")

    def ask(self, **request: object) -> Message:
        """Sends a request until no rate limit refuses it, and returns the reply."""
        while True:
            self._stream.sendall(json.dumps({**request, "id": 1}).encode() + b"\n")
            while "id" not in (reply := self.read()):
                pass
            if reply["type"] != "error":
                return reply
            if reply["code"] != "rate_limited":
                raise ServerError(reply["code"], reply["message"])
            time.sleep(reply["retry_after"])
