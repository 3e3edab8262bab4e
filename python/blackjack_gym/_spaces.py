"""What single and batched environments share."""

from collections.abc import Sequence

import numpy as np
from gymnasium import spaces

from blackjack_gym import _native
from blackjack_gym._observation import Observation

SEEDS = 2**64


def describe(
    rules: str, bets: Sequence[int] | None, render_mode: str | None
) -> tuple[_native.Setup, spaces.Space[Observation], spaces.Discrete]:
    """The setup of an environment, with its observation and action spaces. Without bets it is Hand-v0."""
    # Gymnasium warns of any other mode. It must not be refused, since Stable-Baselines3 asks for rgb_array unbidden.
    setup = _native.Setup(rules, bets, render_mode in ("ansi", "human"))
    highest = np.array(setup.highest())
    # Libraries give a network each MultiDiscrete field as one-hot, which suits a total but not a count of cards.
    observations = spaces.MultiDiscrete(highest + 1) if bets is None else spaces.Box(0, highest, dtype=np.int64)
    return setup, observations, spaces.Discrete(setup.actions())


def any_seed(random: np.random.Generator) -> int:
    return int(random.integers(SEEDS, dtype=np.uint64))
