#!/usr/bin/env python3
"""Learns to count cards: what each card that is shown adds to the next round, and so when to bet more."""

from collections.abc import Iterator
from typing import Any

import gymnasium
import numpy as np
from blackjack_gym import ACTIONS, BETS, SHOWN, BasicStrategy, Hand, Mask, Observation, Policy, Question
from numpy.typing import NDArray

Floats = NDArray[np.float64]

RULES = "2d h17 das"
DECK = np.array([4] * 9 + [16])
envs = gymnasium.make_vec("blackjack_gym/Shoe-v0", num_envs=4096, rules=RULES, autoreset_mode="SameStep")
basic = BasicStrategy(RULES)


def features(observation: Observation) -> Floats:
    """How many more of each card have been shown than is usual, for each deck that is left."""
    shown = observation[..., SHOWN]
    decks = shown.sum(axis=-1, keepdims=True) / 52
    return np.asarray((shown - decks * DECK) / (2 - decks))


def rounds(policy: Policy, steps: int, seed: int) -> Iterator[tuple[Observation, Floats]]:
    """Plays, and yields the rounds that end in each step: what was seen before the bet, and the reward."""
    observations, info = envs.reset(seed=seed)
    before = observations.copy()
    for _ in range(steps):
        observations, rewards, _, _, info = envs.step(policy(observations, info["action_mask"]))
        ended = Hand.of(observations).question == Question.BET
        yield before[ended], rewards[ended]
        before[ended] = observations[ended]


# Least squares, over rounds of basic strategy at one unit.
squares, products, total, played = np.zeros((10, 10)), np.zeros(10), 0.0, 0
for seen, rewards in rounds(basic, steps=2500, seed=0):
    x = features(seen)
    squares += x.T @ x
    products += x.T @ rewards
    total, played = total + rewards.sum(), played + len(rewards)
tags = np.linalg.lstsq(squares, products, rcond=1e-9)[0]
tags -= tags @ DECK / 52
print(f"After {played:,} rounds, a card shown for each deck left adds this many points:")
print(*(f"{card} {100 * tag:+.2f}" for card, tag in zip("A23456789T", tags, strict=True)), sep="  ")


def counter(observation: Observation, mask: Mask) -> Any:
    """Doubles its bet for each half point of advantage. To seat it: play(counter, bets=BETS)."""
    advantage = total / played + features(observation) @ tags
    bet = len(ACTIONS) + np.clip(np.ceil(advantage / 0.005), 0, len(BETS) - 1).astype(int)
    return np.where(Hand.of(observation).question == Question.BET, bet, basic(observation, mask))


policies: dict[str, Policy] = {"Flat bets": basic, "Counting": counter}
for name, policy in policies.items():
    nets = np.concatenate([rewards for _, rewards in rounds(policy, steps=600, seed=10_000)])
    print(f"{name}: {100 * nets.mean():+.2f} ± {100 * nets.std() / len(nets) ** 0.5:.2f} units in 100 rounds")
