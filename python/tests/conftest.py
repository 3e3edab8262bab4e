"""A real server, a person at it, and a relay that can drop a bot's connection."""

import json
import os
import socket
import subprocess
import threading
from concurrent.futures import Future
from contextlib import ExitStack, suppress

import pytest

import blackjack_gym

PATIENCE = 60


class Server:
    def __init__(self, folder, settings):
        (folder / "settings.toml").write_text(settings)
        binary = os.environ.get("BLACKJACK_SERVER", "blackjack-server")
        self._command = [
            binary,
            "--web=off",
            "--ssh=off",
            "--data",
            folder / "data",
            "--config",
            folder / "settings.toml",
        ]
        self._start(0)

    def _start(self, port):
        self._process = subprocess.Popen(
            [*self._command, "--listen", f"127.0.0.1:{port}"],
            stdout=subprocess.PIPE,
            text=True,
            env={**os.environ, "RUST_LOG": "warn", "BLACKJACK_TEST_SEED": "1"},
        )
        line = next(line for line in self._process.stdout if line.startswith("Listening on "))
        self.port = int(line.rpartition(":")[2])

    def restart(self):
        self.close()
        self._start(self.port)

    def close(self):
        self._process.terminate()
        self._process.communicate(timeout=PATIENCE)


class Person:
    def __init__(self, port):
        self._socket = socket.create_connection(("127.0.0.1", port), PATIENCE)
        self._lines = self._socket.makefile(encoding="utf-8")
        self.heard = []

    def until(self, **fields):
        """The next message that has these fields."""
        for message in map(json.loads, self._lines):
            self.heard.append(message)
            if fields.items() <= message.items():
                return message
        raise EOFError(fields)

    def ask(self, **request):
        self._socket.sendall(json.dumps({**request, "id": 1}).encode() + b"\n")
        reply = self.until(id=1)
        assert reply["type"] != "error", reply
        return reply

    def close(self):
        self._lines.close()
        self._socket.close()


class Relay:
    """Passes a bot's connections on to the server, and keeps all that the server says."""

    def __init__(self, port):
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self._listener.getsockname()[1]}"
        self.heard, self.connections = [], 0
        self.drops_before = lambda message: False
        threading.Thread(target=self._accept, args=[port], daemon=True).start()

    def _accept(self, port):
        with suppress(OSError):
            while True:
                threading.Thread(target=self._serve, args=[self._listener.accept()[0], port], daemon=True).start()

    def _serve(self, bot, port):
        with (
            suppress(OSError),
            bot,
            socket.create_connection(("127.0.0.1", port)) as server,
            server.makefile("rb") as lines,
        ):
            self.connections += 1
            bot.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            threading.Thread(target=self._pass_requests, args=[bot, server], daemon=True).start()
            try:
                for line in lines:
                    if self.drops_before(message := json.loads(line)):
                        break
                    self.heard.append(message)
                    bot.sendall(line)
            finally:
                bot.shutdown(socket.SHUT_RDWR)

    @staticmethod
    def _pass_requests(bot, server):
        with suppress(OSError):
            while received := bot.recv(4096):
                server.sendall(received)
            server.shutdown(socket.SHUT_WR)

    def close(self):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()


class Casino:
    def __init__(self, folder, settings, stack):
        self._stack = stack
        self.server = self._closing(Server(folder, settings))
        self.relay = self._closing(Relay(self.server.port))

    def _closing(self, thing):
        self._stack.callback(thing.close)
        return thing

    def person(self):
        return self._closing(Person(self.server.port))

    def start_bot(self, policy, table, **options):
        """Returns what waits for its session."""
        session = Future()

        def run():
            try:
                session.set_result(blackjack_gym.play(policy, self.relay.address, table, **options))
            except Exception as error:  # noqa: BLE001 (the test raises it again)
                session.set_exception(error)

        threading.Thread(target=run, daemon=True).start()
        return lambda: session.result(PATIENCE)

    def play_alone(self, policy, table, **options):
        """Makes a table with these settings, and leaves it to a bot."""
        host = self.person()
        host.ask(type="create", **table)
        session = self.start_bot(policy, host.ask(type="look")["table"], **options)
        host.until(type="seated", seat=2)
        host.ask(type="leave")
        return session()


@pytest.fixture
def open_casino(tmp_path_factory):
    with ExitStack() as stack:
        yield lambda settings="": Casino(tmp_path_factory.mktemp("server"), settings, stack)


@pytest.fixture
def casino(open_casino):
    return open_casino()
