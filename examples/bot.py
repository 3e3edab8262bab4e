#!/usr/bin/env python3
"""A small blackjack bot. Change `choose` to make it yours; docs/bots.md explains the rest."""

import argparse
import json
import socket
import sys
import time
from collections import deque
from typing import Any

Message = dict[str, Any]


def choose(total: int, soft: bool, upcard: int, legal: list[str]) -> str:
    """A rough cut of basic strategy. `upcard` is 2 to 11."""
    if "decline" in legal:
        return "decline"
    if total in (10, 11) and upcard < total and "double" in legal:
        return "double"
    enough = 18 if soft else 17 if upcard >= 7 else 12
    return "hit" if total < enough and "hit" in legal else "stand"


class Connection:
    def __init__(self, address: str) -> None:
        host, _, port = address.rpartition(":")
        self.stream = socket.create_connection((host.strip("[]"), int(port))).makefile("rw", encoding="utf-8")
        self.events: deque[Message] = deque()

    def read(self) -> Message:
        message: Message = json.loads(self.stream.readline() or sys.exit("The server closed the connection."))
        if message["type"] in ("goodbye", "lobby"):
            sys.exit(message["message"])
        return message

    def next_event(self) -> Message:
        return self.events.popleft() if self.events else self.read()

    def ask(self, kind: str, **fields: object) -> Message:
        """Sends a request and returns its reply. The events that come first wait for `next_event`."""
        while True:
            print(json.dumps({"type": kind, "id": 1, **fields}), file=self.stream, flush=True)
            while "id" not in (reply := self.read()):
                self.events.append(reply)
            if reply.get("code") == "rate_limited":
                time.sleep(reply["retry_after"])
            # In company, a clock can run out before the answer arrives.
            elif reply["type"] == "error" and reply["code"] not in ("stale_turn", "round_in_progress"):
                sys.exit(reply["message"])
            else:
                return reply


def play(server: Connection, most: int) -> tuple[int, float]:
    """Plays at the lowest bet until it has no seat, and returns the rounds played and the chips won."""
    totals: dict[tuple[int, int], tuple[int, bool]] = {}
    seat, rounds, net, dealt_in = 0, 0, 0.0, False
    while rounds < most:
        match server.next_event():
            case {"type": "table", "you": [mine, *_]}:
                seat = mine
            case {"type": "table" | "tournament_over"}:
                break
            case {"type": "betting"}:
                server.ask("deal")
            case {"type": "card"} as card:
                totals[card["seat"], card["hand"]] = card["total"], card["soft"]
            case {"type": "turn"} as turn if turn["seat"] == seat:
                total, soft = totals[seat, turn["hand"]]
                upcard, _ = totals[0, 0]
                server.ask(choose(total, soft, upcard, turn["actions"]), turn=turn["turn"])
            case {"type": "result"} as result if result["seat"] == seat:
                net, dealt_in = net + result["net"], True
            case {"type": "round_over"} if dealt_in:
                rounds, dealt_in = rounds + 1, False
    return rounds, net


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--server", default="127.0.0.1:2121", metavar="HOST:PORT")
    parser.add_argument("--rounds", type=int, default=100)
    place = parser.add_mutually_exclusive_group()
    place.add_argument("--table", help="the table or tournament to join (default: any public one)")
    place.add_argument("--seed", type=int, help="practise alone, with shuffles that repeat")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")

    try:
        server = Connection(options.server)
    except (OSError, ValueError) as error:
        sys.exit(f"Cannot reach a server at {options.server} (HOST:PORT): {error}")
    if options.seed is None:
        server.ask("join", table=options.table)
    else:
        server.ask("create", seed=options.seed, chips=1_000_000)
    rounds, net = play(server, options.rounds)
    print(f"Played {rounds} rounds: {net:+.1f} chips.")


if __name__ == "__main__":
    main()
