"""A policy at the real server, whose path is in BLACKJACK_SERVER."""

import itertools
import socket

import gymnasium
import pytest

from blackjack_gym import ACTIONS, BET, SHOWN, BasicStrategy, Hand, Question, ServerError, play

HAND, SHOE = "blackjack_gym/Hand-v0", "blackjack_gym/Shoe-v0"
BETS = (1, 2, 5)
PRACTICE = {"seed": 3, "chips": 100_000}


class Recorded:
    """A policy that splits and doubles freely, and keeps all that it is shown."""

    def __init__(self):
        self.shown = []

    def __call__(self, observation, mask):
        self.shown.append((observation.tolist(), mask.tolist()))
        legal = mask.nonzero()[0]
        return ACTIONS.index("split") if mask[ACTIONS.index("split")] else legal[observation.sum() % len(legal)]

    def distinct(self):
        """Less any question that was asked again after a drop."""
        return [shown for shown, _ in itertools.groupby(self.shown)]


def is_always_a_bot(messages):
    tables = [message for message in messages if message["type"] == "table"]
    return {seat["bot"] for table in tables for seat in table["seats"] if seat["seat"] in table["you"]} == {True}


def dealt_between(boundary, messages):
    """The cards in the order that they left the shoe, divided at each message of one type."""
    runs = [[]]
    for message in messages:
        if message["type"] == boundary and not message.get("discards"):
            runs.append([])
        elif message["type"] == "card":
            runs[-1].append(message["card"])
        elif message["type"] == "reveal":
            runs[-1][runs[-1].index(None)] = message["card"]
    return [run for run in runs if run]


@pytest.mark.parametrize(
    ("rules", "bets"),
    [*itertools.product(["2d es", "free-bet 2d", "spanish-21 2d redouble=true"], [None, BETS]), ("classic", None)],
)
def test_a_table_shows_a_policy_what_the_environment_does(casino, rules, bets):
    live, trained, net = Recorded(), Recorded(), 0
    session = casino.play_alone(live, {"preset": rules, **PRACTICE}, rounds=150, bets=bets)
    env = gymnasium.make(SHOE, rules=rules, bets=bets) if bets else gymnasium.make(HAND, rules=rules)
    rounds = 0
    for cards in dealt_between("shuffle" if bets else "round_over", casino.relay.heard):
        (observation, info), ended = env.reset(options={"cards": cards}), False
        while not ended and rounds < 150:
            is_asked = Hand.of(observation).question != Question.NONE
            observation, reward, ended, _, info = env.step(trained(observation, info["action_mask"]) if is_asked else 1)
            rounds += Hand.of(observation).question in (Question.NONE, Question.BET)
            net += reward
    assert len(live.shown) > 150
    assert live.shown == trained.shown
    assert (session.rounds, session.net, session.place) == (150, 0 if rules == "classic" else 5 * net, None)


def test_others_see_that_it_is_a_bot_and_it_sees_their_cards(casino):
    person, policy = casino.person(), Recorded()
    person.ask(type="create", table="friends", cards=["T", "5", "6", "9", "4", "T"], hints=False, turn_seconds=0)
    session = casino.start_bot(policy, person.ask(type="look")["table"], rounds=1, bets=BETS, name="Robby")
    seated = person.until(type="seated", seat=2)
    person.ask(type="bet", amount=5)
    if not any(message["type"] == "turn" for message in person.heard):
        person.until(type="turn", seat=1)
    person.ask(type="stand")
    assert session().rounds == 1
    observation, _ = policy.shown[1]
    assert observation[SHOWN] == [0, 0, 0, 1, 1, 1, 0, 0, 1, 1]
    person.until(type="left", seat=2)
    assert (seated["name"], seated.get("bot")) == ("Robby", True)


@pytest.mark.parametrize("hints", [True, False])
def test_it_comes_back_after_drops_and_misses_nothing(open_casino, hints):
    table, calm, troubled = {"preset": "2d", "hints": hints, **PRACTICE}, Recorded(), Recorded()
    expected = open_casino().play_alone(calm, table, rounds=40, bets=BETS)
    casino, count = open_casino(), itertools.count(1)
    # Without hints, a card that it misses is not counted, so then the drops come only after a round's last.
    kinds = {"card", "turn", "acted", "reveal", "round_over", "betting"} if hints else {"turn", "round_over", "stacks"}
    casino.relay.drops_before = lambda message: message["type"] in kinds and next(count) % 17 == 0
    assert casino.play_alone(troubled, table, rounds=40, bets=BETS) == expected
    assert troubled.distinct() == calm.distinct()
    assert casino.relay.connections > 5
    assert is_always_a_bot(casino.relay.heard)


def test_it_outlasts_a_restart_in_mid_hand(open_casino):
    expected, casino, policy = open_casino().play_alone(Recorded(), PRACTICE, rounds=10), open_casino(), Recorded()

    def restarting(observation, mask):
        if len(policy.shown) == 5:
            casino.server.restart()
        return policy(observation, mask)

    assert casino.play_alone(restarting, PRACTICE, rounds=10) == expected
    assert casino.relay.connections == 2


def test_it_waits_out_a_rate_limit(open_casino):
    casino = open_casino("[limits]\nrequests = { burst = 5, per_second = 10 }")
    assert casino.play_alone(BasicStrategy(), PRACTICE, rounds=8).rounds == 8
    assert any(message.get("code") == "rate_limited" for message in casino.relay.heard)


def test_it_bets_only_what_the_table_and_its_chips_allow_and_rebuys(casino):
    bets = []

    def reckless(observation, mask):
        bets.append(observation[BET])
        return len(mask) - 1 - mask[::-1].argmax() if Hand.of(observation).question == Question.BET else 0

    session = casino.play_alone(reckless, {"seed": 1, "chips": 40, "max_bet": 20}, rounds=20, bets=(1, 3, 8))
    assert (session.rounds, max(bets)) == (20, 3)
    assert session.net == sum(message["net"] for message in casino.relay.heard if message["type"] == "result") < -40


def test_it_plays_a_tournament_of_two_stages_to_its_place(casino):
    host = casino.person()
    settings = {"rounds": 3, "seats": 3, "advance": 1, "raise": [{"round": 2, "min_bet": 20}], "seed": 5}
    host.ask(type="tournament", name="cup", turn_seconds=0, bet_seconds=0, **settings)
    name, names = host.ask(type="look")["name"], ["Ann", "Bob", "Cy", "Dee"]
    sessions = {bot: casino.start_bot(Recorded(), name, bets=BETS, name=bot) for bot in names}
    host.until(type="tournament", entrants=5)
    host.ask(type="start")
    host.ask(type="leave")
    sessions = {bot: session() for bot, session in sessions.items()}
    podium = next(message for message in casino.relay.heard if message["type"] == "tournament_over")
    places = {placing["name"]: placing["place"] for placing in podium["places"] if placing["name"] in names}
    assert {bot: session.place for bot, session in sessions.items()} == places
    rounds = [message for message in casino.relay.heard if message["type"] == "round_over"]
    assert sum(session.rounds for session in sessions.values()) <= len(rounds)
    assert min(session.rounds for session in sessions.values()) >= 3
    assert max(session.rounds for session in sessions.values()) >= 6


def test_it_stops_when_it_is_removed(casino):
    host = casino.person()
    host.ask(type="create", table="friends")
    session = casino.start_bot(BasicStrategy(), "friends", name="Robby")
    host.until(type="bet", seat=2)
    host.ask(type="kick", name="Robby")
    assert session().rounds == 0


def test_an_account_keeps_what_its_bot_wins(casino):
    owner = casino.person()
    owner.ask(type="register", name="Robby", password="open sesame")
    with pytest.raises(ServerError) as refusal:
        play(BasicStrategy(), casino.relay.address, name="Robby", password="open barley")
    assert refusal.value.code == "bad_login"
    session = play(BasicStrategy(), f" {casino.relay.address} ", rounds=5, name="Robby", password="open sesame")
    later = casino.person()
    assert later.ask(type="login", name="Robby", password="open sesame")["balance"] == 1000 + session.net
    assert later.ask(type="stats")["rounds"] == 5
    assert is_always_a_bot(casino.relay.heard)


def test_failures_name_their_cause(casino):
    with pytest.raises(ServerError, match="There is no table den"):
        play(BasicStrategy(), casino.relay.address, "den")
    with pytest.raises(ValueError, match="HOST:PORT"):
        play(BasicStrategy(), "http://127.0.0.1:2122")
    with socket.socket() as closed, pytest.raises(ConnectionRefusedError):
        closed.bind(("127.0.0.1", 0))
        play(BasicStrategy(), f"127.0.0.1:{closed.getsockname()[1]}")


def test_a_policys_own_error_is_not_taken_for_a_drop(casino):
    def policy(observation, mask):
        raise FileNotFoundError("weights.npy")

    with pytest.raises(FileNotFoundError, match="weights"):
        play(policy, casino.relay.address)
    assert casino.relay.connections == 1
    assert [message for message in casino.relay.heard if "id" in message][-1]["type"] == "ok"
