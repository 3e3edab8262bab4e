"""Exact answers, against published figures and against the environments."""

import multiprocessing

import gymnasium
import numpy as np
import pytest

from blackjack_gym import ACTIONS, BasicStrategy, Hand, Question, chart, edge, evaluate

HAND, SHOE = "blackjack_gym/Hand-v0", "blackjack_gym/Shoe-v0"
HIT, STAND, DOUBLE, SPLIT, SURRENDER, INSURE, DECLINE = range(7)


# The same reference figures as in strategy/tests/reference.rs, which credits them.
@pytest.mark.parametrize(
    ("rules", "known", "within"),
    [("6d h17 das ls", 0.527192, 1e-6), ("spanish-21", 0.776829, 1e-6), ("free-bet", 1.014341, 1e-4)],
)
def test_edges_are_the_known_ones_and_basic_strategy_is_close_behind(rules, known, within):
    assert edge(rules) == pytest.approx(known, abs=within)
    found = evaluate(BasicStrategy(rules), rules)
    assert found.return_percent + found.loss_percent == pytest.approx(-known, abs=within)
    assert 0 < found.loss_percent < 0.01


def scrambled(observation, mask):
    """An answer of its own to each observation, and often an illegal one."""
    return observation @ np.array([7, 3, 5, 11, 1, 2, 13, 4, 6, 9]) % 97 % 7


@pytest.mark.parametrize("rules", ["casino", "1d es rsa", "european", "free-bet", "spanish-21 redouble=true"])
@pytest.mark.parametrize("make_policy", [BasicStrategy, lambda _: scrambled])
def test_a_policys_exact_return_is_its_mean_reward(make_policy, rules):
    policy, envs, rewards = make_policy(rules), gymnasium.make_vec(HAND, 2048, rules=rules), []
    observations, info = envs.reset(seed=0)
    for _ in range(400):
        observations, reward, ended, _, info = envs.step(policy(observations, info["action_mask"]))
        rewards.append(100 * reward[ended])
    rewards = np.concatenate(rewards)
    error = rewards.std() / len(rewards) ** 0.5
    assert rewards.mean() == pytest.approx(evaluate(policy, rules).return_percent, abs=3.5 * error)


def test_the_costliest_decision_comes_first():
    basic = BasicStrategy()

    def policy(observation, mask):
        hand = Hand.of(observation)
        if hand.question == Question.PLAY and (hand.total, hand.upcard) == (11, 6):
            return HIT
        return basic(observation, mask)

    found = evaluate(policy)
    assert str(found.mistakes[0]).startswith("hard 11 v 6: double, not hit; costs 0.12")
    costs = sum(mistake.cost_percent for mistake in found.mistakes if mistake.hand.total == 11)
    assert costs == pytest.approx(found.loss_percent - evaluate(basic).loss_percent, abs=1e-4)


def test_a_policys_error_comes_through():
    with pytest.raises(KeyError):
        evaluate(lambda observation, mask: {}[0])
    with pytest.raises(ValueError, match="9 is not an action"):
        evaluate(lambda observation, mask: 9)
    with pytest.raises(ValueError, match="No hand of casino looks like"):
        BasicStrategy()(np.full(10, 3), np.ones(7))


def test_action_values_are_the_known_ones():
    env = gymnasium.make(HAND)
    env.reset(options={"cards": ["8", "T", "8", "9"]})
    known = [-0.535361, -0.536853, -1.070722, -0.474894, -0.5, np.nan, np.nan]
    assert env.unwrapped.action_values() == pytest.approx(known, abs=1e-6, nan_ok=True)


@pytest.mark.parametrize("rules", ["1d", "1d es", "1d enhc", "1d enhc obo", "free-bet 1d"])
def test_the_best_values_of_all_deals_add_up_to_the_edge(rules):
    env, deck, total = gymnasium.make(HAND, rules=rules), np.array([4] * 9 + [16]), 0.0

    def best(cards):
        env.reset(
            options={"cards": ["A23456789T"[card].replace("T", "TJQK"[place]) for place, card in enumerate(cards)]}
        )
        return np.nanmax(env.action_values())

    for first, second, upcard in np.ndindex(10, 10, 10):
        if first <= second:
            left, chance = deck.copy(), 1.0 if first == second else 2.0
            for card in first, second, upcard:
                chance *= left[card] / left.sum()
                left[card] -= 1
            # Only whether the face-down card makes a natural can show.
            natural = {0: 9, 9: 0}.get(upcard)
            share = 0 if natural is None else left[natural] / left.sum()
            total += chance * (1 - share) * best([first, upcard, second, 4])
            total += chance * share * best([first, upcard, second, natural]) if share else 0
    assert -100 * total == pytest.approx(edge(rules), abs=1e-9)


def test_in_a_shoe_values_follow_the_bet_and_the_cards_shown():
    env, hand = gymnasium.make(SHOE, rules="1d", bets=(1, 4)), gymnasium.make(HAND, rules="1d")
    for each in env, hand:
        each.reset(options={"cards": ["5", "5", "5", "5", "4", "4"]})
    assert env.action_values()[len(ACTIONS) :] == pytest.approx(np.array([1, 4]) * -edge("1d") / 100)
    env.step(len(ACTIONS) + 1)
    assert env.action_values()[: len(ACTIONS)] == pytest.approx(4 * hand.action_values(), nan_ok=True)
    _, _, _, _, info = env.step(STAND)
    values = env.action_values()
    assert (np.isnan(values) == (info["action_mask"] == 0)).all()
    assert values[len(ACTIONS)] > 0.04


def test_values_are_there_to_the_last_card():
    envs = gymnasium.make_vec(SHOE, 4, rules="1d penetration=90")
    _, info = envs.reset(seed=0)
    for _ in range(60):
        assert (np.isfinite(envs.action_values()) == info["action_mask"]).all()
        *_, info = envs.step(envs.random_actions())


def test_a_chart_can_be_read_and_looked_up():
    found = chart("6d h17 das ls")
    assert [found["hard", "16", "T"], found["soft", "A,7", "2"], found["pair", "8,8", "6"]] == ["Rh", "Ds", "P"]
    assert str(found).startswith("Basic strategy")
    assert ("free-hard", "17", "7") in chart("free-bet")


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_the_solver_works_in_a_forked_child():
    expected = edge()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(edge).get(timeout=60) == expected
