"""A policy in a seat at a live table."""

import json
import logging
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import SupportsIndex

from blackjack_gym import _native
from blackjack_gym._observation import Mask, Observation, Policy
from blackjack_gym._server import Connection, ServerError, dial

_log = logging.getLogger("blackjack_gym")

# Long enough for a server to restart.
RETURN_SECONDS = 120.0
# In company, a clock can run out before an answer arrives.
TOO_LATE = ("stale_turn", "not_your_turn", "round_in_progress", "not_seated")


@dataclass(frozen=True)
class Session:
    rounds: int
    net: float
    """The chips won."""
    place: int | None
    """In a tournament, if it was decided."""


def play(
    policy: Policy,
    server: str = "127.0.0.1:2121",
    table: str | None = None,
    *,
    rounds: int | None = None,
    bets: Sequence[int] | None = None,
    name: str | None = None,
    password: str | None = None,
) -> Session:
    """Plays as a bot until it has played its `rounds`, loses its seat, or is out of the tournament.

    It comes back after a drop, waits out rate limits, and rebuys when it runs out of chips.

    Args:
        policy: Is shown what Hand-v0 would show it, and bets the table's minimum.
        server: HOST:PORT, or tls://HOST:PORT.
        table: The name of a table or a tournament. By default, any public table.
        rounds: The most to play.
        bets: For a policy of Shoe-v0, the bets that it was trained with. It is then shown what Shoe-v0 would show
            it, and a unit is the table's minimum.
        name: What the others see.
        password: Logs in to the account of that name. Otherwise the bot is a guest.

    Raises:
        ServerError: If the server refuses, as when there is no such table.
        OSError: If the server cannot be reached at first, or for two minutes after a drop.
    """
    if password is not None and name is None:
        raise ValueError("A password needs the name of its account.")
    return _Player(policy, table, rounds, bets, name, password).play(server)


def _is_passing(error: OSError | ServerError) -> bool:
    return isinstance(error, OSError) or error.code in ("unavailable", "full")


class _PolicyFailed(Exception):
    """Carries a policy's own error past the code that would take an OSError for a drop."""

    def __init__(self, error: OSError) -> None:
        self.error = error


class _Player:
    def __init__(
        self,
        policy: Policy,
        table: str | None,
        rounds: int | None,
        bets: Sequence[int] | None,
        name: str | None,
        password: str | None,
    ) -> None:
        self._policy, self._table, self._rounds, self._name, self._password = policy, table, rounds, name, password
        self._seat = _native.Seat(None if bets is None else tuple(bets))
        self._token: str | None = None
        # After a drop, when to give up.
        self._deadline: float | None = None

    def play(self, server: str) -> Session:
        pause = 0.05
        while True:
            try:
                with dial(server) as stream:
                    connection = Connection(stream, self._seat.hear)
                    self._sit_down(connection)
                    pause = 0.05
                    self._play_on(connection)
                return Session(self._seat.rounds, self._seat.net, self._seat.place)
            except _PolicyFailed as failure:
                raise failure.error from None
            except (OSError, ServerError) as error:
                if not _is_passing(error) or self._deadline is None or time.monotonic() > self._deadline:
                    raise
                _log.info("Coming back to %s: %s", server, error)
                time.sleep(pause)
                pause = min(2 * pause, 2.0)

    def _is_done(self) -> bool:
        seat = self._seat
        return seat.place is not None or seat.is_broke or (self._rounds is not None and seat.rounds >= self._rounds)

    def _sit_down(self, connection: Connection) -> None:
        greeting = connection.read()
        connection.ask(type="hello", bot=True)
        if self._token is not None:
            connection.ask(type="resume", token=self._token)
        elif self._password is None:
            welcome = connection.ask(type="me") if self._name is None else connection.ask(type="name", name=self._name)
            self._token = welcome.get("token")
        elif "guests_only" in greeting:
            raise ServerError("not_allowed", greeting["guests_only"])
        else:
            self._token = connection.ask(type="login", name=self._name, password=self._password).get("token")
        # An account may be brought back to some other table.
        here = self._seat.table
        is_there = here is not None and here.casefold() == (self._table or here).strip().casefold()
        if not is_there and not self._is_done():
            connection.ask(type="join", table=self._table)
        self._table = self._seat.table

    def _play_on(self, connection: Connection) -> None:
        has_dropped = False
        try:
            while self._seat.table is not None and not self._is_done():
                self._take_turn(connection)
        except (OSError, ServerError) as error:
            has_dropped = _is_passing(error)
            self._deadline = time.monotonic() + RETURN_SECONDS
            raise
        finally:
            # This frees the seat at once, where a closed socket would keep the others waiting.
            if not has_dropped:
                with suppress(OSError, ServerError):
                    connection.ask(type="quit")

    def _take_turn(self, connection: Connection) -> None:
        request = self._seat.answer(self._ask_policy)
        if request is None:
            return connection.wait()
        try:
            connection.ask(**json.loads(request))
        except ServerError as error:
            if error.code not in TOO_LATE:
                raise

    def _ask_policy(self, observation: Observation, mask: Mask) -> SupportsIndex:
        try:
            return self._policy(observation, mask)
        except OSError as error:
            raise _PolicyFailed(error) from None
