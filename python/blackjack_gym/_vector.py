"""Batches of environments, stepped together in Rust."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from blackjack_gym import _native
from blackjack_gym._observation import ACTIONS, BETS, Observation
from blackjack_gym._spaces import SEEDS, any_seed, describe

Flags = NDArray[np.bool_]


class _VectorEnv(VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    metadata = {  # noqa: RUF012 (as Gymnasium declares it)
        "render_modes": ["ansi", "human"],
        "render_fps": 1,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        num_envs: int,
        rules: str,
        bets: Sequence[int] | None,
        render_mode: str | None,
        autoreset_mode: AutoresetMode | str,
    ) -> None:
        mode = AutoresetMode(autoreset_mode)
        if mode is AutoresetMode.DISABLED:
            raise ValueError("A batch always resets by itself. Otherwise, make it with vectorization_mode='sync'.")
        if num_envs < 1:
            raise ValueError(f"A batch has at least one environment, not {num_envs}.")
        setup, self.single_observation_space, self.single_action_space = describe(rules, bets, render_mode)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.num_envs, self.render_mode = num_envs, render_mode
        self.metadata = {**self.metadata, "autoreset_mode": mode}
        self._resets_at_once = mode is AutoresetMode.SAME_STEP
        self._games = _native.Batch(setup, self._resets_at_once)
        self._is_seeded = False
        # Every step shares these, so they are read-only views.
        self._everywhere = np.broadcast_to(True, num_envs)
        self._final_observations = np.broadcast_to(np.int64(0), (num_envs, len(setup.highest())))
        only_stand = np.eye(setup.actions(), dtype=np.int8)[ACTIONS.index("stand")]
        self._final_masks = np.broadcast_to(only_stand, (num_envs, setup.actions()))

    def reset(
        self, *, seed: int | Sequence[int] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Begins an episode in each. With one seed, environment `i` deals as a single one would with `seed + i`."""
        if options:
            raise ValueError("A batch takes no options. For those, make it with vectorization_mode='sync'.")
        observations, masks = self._games.reset(self._seeds(seed))
        if self.render_mode == "human":
            self.render()
        return observations, {"action_mask": masks, "_action_mask": self._everywhere}

    def _seeds(self, seed: int | Sequence[int] | None) -> list[int] | None:
        if seed is None and self._is_seeded:
            return None
        if isinstance(seed, Sequence):
            if len(seed) != self.num_envs:
                raise ValueError(f"{self.num_envs} environments got {len(seed)} seeds.")
            super().reset(seed=seed[0])
        else:
            super().reset(seed=seed)
            first = any_seed(self.np_random) if seed is None else seed
            seed = range(first, first + self.num_envs)
        self._is_seeded = True
        return [each % SEEDS for each in seed]

    def step(self, actions: ArrayLike) -> tuple[Observation, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        """Takes an action in each. Illegal ones are treated as in a single environment."""
        indices = np.asarray(actions).astype(np.int64, order="C", casting="same_kind", copy=False)
        (observations, masks), rewards, terminated, illegal = self._games.step(indices)
        info: dict[str, Any] = {
            "action_mask": masks,
            "_action_mask": self._everywhere,
            "illegal_action": illegal,
            "_illegal_action": self._everywhere,
        }
        if self._resets_at_once:
            info["final_obs"] = self._final_observations
            info["final_info"] = {"action_mask": self._final_masks, "_action_mask": terminated}
            info["_final_obs"] = info["_final_info"] = terminated
        if self.render_mode == "human":
            self.render()
        return observations, rewards, terminated, np.zeros(self.num_envs, np.bool_), info

    def render(self) -> Any:
        """Each table as text: returned in the mode `ansi`, and printed in the mode `human`."""
        if self.render_mode == "ansi":
            return tuple(self._games.render())
        if self.render_mode == "human":
            print(*self._games.render(), sep="\n")
        else:
            gymnasium.logger.warn("To render, make the environments with render_mode='ansi' or 'human'.")
        return None

    def action_masks(self) -> Flags:
        """Which actions are legal now, a row for each environment."""
        return self._games.action_masks().view(np.bool_)

    def random_actions(self) -> NDArray[np.int64]:
        """A legal action for each environment, each as likely as any other. The seed repeats these too."""
        return self._games.random_actions(self.np_random.random(self.num_envs))

    def action_values(self) -> NDArray[np.float64]:
        """A single environment's `action_values()` for each, worked out on every core."""
        return self._games.action_values()


class HandVectorEnv(_VectorEnv):
    """A batch of `blackjack_gym/Hand-v0`."""

    def __init__(
        self,
        num_envs: int = 1,
        rules: str = "casino",
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        super().__init__(num_envs, rules, None, render_mode, autoreset_mode)


class ShoeVectorEnv(_VectorEnv):
    """A batch of `blackjack_gym/Shoe-v0`."""

    def __init__(
        self,
        num_envs: int = 1,
        rules: str = "casino",
        bets: Sequence[int] = BETS,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        super().__init__(num_envs, rules, tuple(bets), render_mode, autoreset_mode)
