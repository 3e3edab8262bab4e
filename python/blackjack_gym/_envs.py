"""One environment at a time."""

from collections.abc import Sequence
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from blackjack_gym import _native
from blackjack_gym._observation import BETS, Observation
from blackjack_gym._spaces import SEEDS, any_seed, describe


class _Env(gymnasium.Env[Observation, SupportsIndex]):
    metadata = {"render_modes": ["ansi", "human"], "render_fps": 1}  # noqa: RUF012 (as Gymnasium declares it)

    def __init__(self, rules: str, bets: Sequence[int] | None, render_mode: str | None) -> None:
        setup, self.observation_space, self.action_space = describe(rules, bets, render_mode)
        self.render_mode = render_mode
        self._game = _native.Single(setup)
        self._is_seeded = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Begins an episode. Its shoe depends only on the last seed and on how many episodes have begun since.

        With `options={"cards": ["8", "6", "8"]}` those come first: the player's, the dealer's, the player's, the
        face-down card, and then any that are drawn.
        """
        if seed is not None or not self._is_seeded:
            super().reset(seed=seed)
            seed = any_seed(self.np_random) if seed is None else seed % SEEDS
            self._is_seeded = True
        observation, mask = self._game.reset(seed, options.get("cards") if options else None)
        if self.render_mode == "human":
            self.render()
        return observation, {"action_mask": mask}

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Takes an action. An illegal one stands, declines or bets the least, and sets `info["illegal_action"]`."""
        (observation, mask), reward, terminated, illegal = self._game.step(action)
        if self.render_mode == "human":
            self.render()
        return observation, reward, terminated, False, {"action_mask": mask, "illegal_action": illegal}

    def render(self) -> Any:
        """The table as text: returned in the mode `ansi`, and printed in the mode `human`."""
        if self.render_mode == "ansi":
            return self._game.render()
        if self.render_mode == "human":
            print(self._game.render())
        else:
            gymnasium.logger.warn("To render, make the environment with render_mode='ansi' or 'human'.")
        return None

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now, as sb3-contrib's MaskablePPO asks."""
        return self._game.action_mask().view(np.bool_)

    def random_action(self) -> int:
        """A legal action, each as likely as any other. The seed repeats these too."""
        return self._game.random_action(self.np_random.random())

    def action_values(self) -> NDArray[np.float64]:
        """Each action's expected reward for this round, if best play follows it, or NaN for an illegal one.

        The values are exact for the cards shown. After a split, they are those of the hand in play alone.
        """
        return self._game.action_values()


class HandEnv(_Env):
    """`blackjack_gym/Hand-v0`: an episode is one round from a fresh shoe, and the reward is its net for one unit."""

    def __init__(self, rules: str = "casino", render_mode: str | None = None) -> None:
        super().__init__(rules, None, render_mode)


class ShoeEnv(_Env):
    """`blackjack_gym/Shoe-v0`: an episode is one shoe, with a bet to choose before each round."""

    def __init__(self, rules: str = "casino", bets: Sequence[int] = BETS, render_mode: str | None = None) -> None:
        super().__init__(rules, tuple(bets), render_mode)
