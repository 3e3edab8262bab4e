#!/usr/bin/env python3
"""Learns blackjack from nothing but its rewards, plots its exact loss as it goes, and then sits down at a table."""

import argparse
from typing import Any

import gymnasium
import numpy as np
from blackjack_gym import ACTIONS, BasicStrategy, Hand, Mask, Observation, evaluate, play
from matplotlib.figure import Figure

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--server", default="127.0.0.1:2121", metavar="HOST:PORT")
parser.add_argument("--table", help="the table or tournament to join (default: any public one)")
parser.add_argument("--rounds", type=int, default=20, help="to play there")
parser.add_argument("--seed", type=int, default=0)
options = parser.parse_args()

envs: Any = gymnasium.make_vec("blackjack_gym/Hand-v0", num_envs=4096, autoreset_mode="SameStep")
observations, info = envs.reset(seed=options.seed)

# A table of mean rewards: a row for each total, soft, pair, upcard and question, and a column for each action.
STATES = (22, 2, 2, 11, 5)
sums, tries = np.zeros((2, np.prod(STATES), len(ACTIONS)))
means = sums.copy()


def row(observation: Observation) -> Any:
    return np.ravel_multi_index(tuple(observation.T[:5]), STATES)


def policy(observation: Observation, mask: Mask) -> Any:
    """The legal action with the best mean, for one observation or a batch."""
    return np.where(mask, means[row(observation)], -np.inf).argmax(axis=-1)


goal = evaluate(BasicStrategy()).loss_percent + 0.1
rounds, losses = [0], [evaluate(policy).loss_percent]
trials = np.full(envs.num_envs, -1)
while losses[-1] > goal:
    # Monte Carlo control. A round tries at most one random action, which is credited with its reward.
    rounds.append(rounds[-1])
    for _ in range(20 + rounds[-1] // 8000):
        unsplit = Hand.of(observations).from_split == 0
        explores = (trials < 0) & unsplit & (envs.np_random.random(envs.num_envs) < 0.7)
        actions = np.where(explores, envs.random_actions(), policy(observations, info["action_mask"]))
        trials = np.where(explores, row(observations) * len(ACTIONS) + actions, trials)
        observations, rewards, ended, _, info = envs.step(actions)
        credited = ended & (trials >= 0)
        np.add.at(sums.ravel(), trials[credited], rewards[credited])
        np.add.at(tries.ravel(), trials[credited], 1.0)
        trials[ended] = -1
        rounds[-1] += int(ended.sum())
    means = sums / np.maximum(tries, 1)
    losses.append(evaluate(policy).loss_percent)
    print(f"{rounds[-1]:>11,} rounds: {losses[-1]:6.3f} points below best play")

figure = Figure(layout="constrained")
axes = figure.add_subplot(xscale="log", yscale="log", xlabel="Rounds played")
axes.plot(rounds[1:], losses[1:], marker="o", label="Exact loss against best play, in points")
axes.axhline(goal, linestyle=":", label="Within 0.1 of basic strategy")
axes.legend()
figure.savefig("loss.png")
print(evaluate(policy), "The curve is in loss.png.", sep="\n")

print(play(policy, options.server, options.table, rounds=options.rounds))
