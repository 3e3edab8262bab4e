"""Exact answers about a whole game, off the top of a full shoe. Figures are in percent of the opening bet."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from blackjack_gym import _native
from blackjack_gym._observation import Hand, Mask, Observation, Policy


@dataclass(frozen=True)
class Mistake:
    """An observation to which another action would do better."""

    hand: Hand
    taken: str
    better: str
    frequency: float
    """How many times it comes up in a round."""
    cost_percent: float
    """What it takes from the policy's return, if best play followed either action."""

    def __str__(self) -> str:
        return f"{self.hand}: {self.better}, not {self.taken}; costs {self.cost_percent:.4f}%"


@dataclass(frozen=True)
class Evaluation:
    return_percent: float
    """100 times the policy's mean reward in Hand-v0."""
    loss_percent: float
    """How far that falls short of best play, which also knows which cards make up a total."""
    mistakes: tuple[Mistake, ...] = field(repr=False)
    """The costliest first."""

    def __str__(self) -> str:
        summary = f"Returns {self.return_percent:+.4f}%, which is {self.loss_percent:.4f} below best play."
        return "\n  ".join([summary, *map(str, self.mistakes[:5])])


def evaluate(policy: Policy, rules: str = "casino") -> Evaluation:
    """What a policy returns in Hand-v0, summed over every way that the cards can fall.

    `policy(observation, mask)` is asked once about each observation that it can come to, so give it the
    deterministic form of one that samples. An illegal action counts as it does in the environment.
    """
    expected, best, found = _native.evaluate(policy, rules)
    mistakes = tuple(
        Mistake(Hand.of(observation), taken, better, frequency, 100 * cost)
        for (observation, _), taken, better, frequency, cost in found
    )
    return Evaluation(100 * expected, 100 * (best - expected), mistakes)


def edge(rules: str = "casino") -> float:
    """The house's edge against best play, in percent."""
    return -_native.best_return(rules)


class Chart(Mapping[tuple[str, str, str], str]):
    """Basic strategy. Print it, or look up a cell by section, hand and upcard: `chart["soft", "A,7", "T"]`."""

    def __init__(self, text: str, cells: Mapping[tuple[str, str, str], str]) -> None:
        self._text, self._cells = text, cells

    def __getitem__(self, cell: tuple[str, str, str]) -> str:
        return self._cells[cell]

    def __iter__(self) -> Iterator[tuple[str, str, str]]:
        return iter(self._cells)

    def __len__(self) -> int:
        return len(self._cells)

    def __repr__(self) -> str:
        return self._text


def chart(rules: str = "casino") -> Chart:
    """Basic strategy for these rules, to read."""
    text, cells = _native.chart(rules)
    return Chart(text, {(section, hand, upcard): code for section, hand, upcard, code in cells})


class BasicStrategy:
    """Basic strategy as a policy, for one observation or a batch. In Shoe-v0 it bets the least."""

    def __init__(self, rules: str = "casino") -> None:
        self._chart = _native.BasicStrategy(rules)

    def __call__(self, observation: Observation, mask: Mask) -> Any:
        """An action, or an array of them."""
        observations, masks = np.ascontiguousarray(observation, np.int64), np.ascontiguousarray(mask, np.int8)
        actions = self._chart.actions(np.atleast_2d(observations), np.atleast_2d(masks))
        return actions if observations.ndim == 2 else int(actions[0])
