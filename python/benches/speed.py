"""Finished hands for each CPU second, with random legal actions, beside Gymnasium's and EnvPool's Blackjack-v1.

    pip install ./python envpool && python python/benches/speed.py

Choosing the actions is timed too. The contestants take turns, and each figure is the median of its turns.
"""

import random
import statistics
import time
from collections.abc import Callable
from typing import Any

import envpool
import gymnasium
import numpy as np

import blackjack_gym

OURS, BATCH, TURNS, SECONDS = "blackjack_gym/Hand-v0", 1024, 9, 0.3

Work = Callable[[], int]
"""Plays a little, and says how many hands it finished."""


def single(env: gymnasium.Env[Any, Any], choose: Callable[[dict[str, Any]], Any]) -> Work:
    env.reset(seed=0)

    def work() -> int:
        for _ in range(200):
            (_, info), ended = env.reset(), False
            while not ended:
                _, _, ended, _, info = env.step(choose(info))
        return 200

    return work


def batch(envs: Any, choose: Callable[[dict[str, Any]], Any]) -> Work:
    _, info = envs.reset()

    def work() -> int:
        nonlocal info
        _, _, ended, _, info = envs.step(choose(info))
        return int(np.count_nonzero(ended))

    return work


def rate(work: Work) -> float:
    hands, started = 0, time.process_time()
    while (spent := time.process_time() - started) < SECONDS:
        hands += work()
    return hands / spent


def compare(contestants: dict[str, Work]) -> None:
    """The first is the peer."""
    turns = [[rate(work) for work in contestants.values()] for _ in range(TURNS)]
    for place, name in enumerate(contestants):
        ratio = statistics.median(turn[place] / turn[0] for turn in turns)
        print(f"{name:<52}{statistics.median(turn[place] for turn in turns):>12,.0f}{ratio:>7.1f}x")
    print()


def main() -> None:
    rng, env = np.random.default_rng(0), blackjack_gym.HandEnv()
    made: Any = gymnasium.make(OURS)
    compare(
        {
            "Gymnasium": single(gymnasium.make("Blackjack-v1"), lambda _: random.getrandbits(1)),
            "Hand-v0": single(made, lambda _: made.random_action()),
            "Hand-v0, choosing from the mask in Python": single(
                env, lambda info: random.choice(info["action_mask"].nonzero()[0])
            ),
        }
    )

    def from_masks(info: dict[str, Any]) -> Any:
        return (info["action_mask"] * rng.random(info["action_mask"].shape, np.float32)).argmax(axis=1)

    pool = envpool.make("Blackjack-v1", env_type="gymnasium", num_envs=BATCH, num_threads=1)
    envs: Any = gymnasium.make_vec(OURS, BATCH)
    at_once: Any = gymnasium.make_vec(OURS, BATCH, autoreset_mode="SameStep")
    compare(
        {
            f"EnvPool, {BATCH} on one thread": batch(pool, lambda _: rng.integers(2, size=BATCH, dtype=np.int32)),
            f"Hand-v0, {BATCH}": batch(envs, lambda _: envs.random_actions()),
            f"Hand-v0, {BATCH}, reset in the same step": batch(at_once, lambda _: at_once.random_actions()),
            f"Hand-v0, {BATCH}, choosing from the masks in NumPy": batch(gymnasium.make_vec(OURS, BATCH), from_masks),
        }
    )


if __name__ == "__main__":
    main()
