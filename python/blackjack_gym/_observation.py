"""The names of actions, and of an observation's fields."""

from collections.abc import Callable
from enum import IntEnum
from typing import Any, NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from blackjack_gym import _native

Observation = NDArray[np.int64]
Mask = NDArray[np.int8]
Policy = Callable[[Observation, Mask], SupportsIndex]
"""Takes an observation and its action mask, and returns an action."""

ACTIONS: tuple[str, ...] = tuple(_native.action_names())
"""An action is an index into these. In Shoe-v0, the action `len(ACTIONS) + i` bets `bets[i]`."""

BETS: tuple[int, ...] = (1, 2, 4, 8, 16)
"""The units that Shoe-v0 lets an agent bet, unless it is given others."""


Field = Any
"""An int, or for a batch an array of them."""


class Question(IntEnum):
    """What an observation asks."""

    NONE = 0
    PLAY = 1
    INSURANCE = 2
    EARLY_SURRENDER = 3
    BET = 4


class Hand(NamedTuple):
    """All of an observation of Hand-v0, and the start of one of Shoe-v0, in order."""

    total: Field
    soft: Field
    """1 if an ace counts 11."""
    pair: Field
    """1 for two cards of equal value."""
    upcard: Field
    """The dealer's card, from 1 (an ace) to 10."""
    question: Field
    """A `Question`."""
    from_split: Field
    cards: Field
    """How many the hand holds; 6 stands for six or more."""
    free_hand: Field
    """In Free Bet, 1 if only the house's token rides on the hand."""
    doubles: Field
    """How often the hand has doubled. In Spanish 21 it may then still have a choice."""
    bonus_draw: Field
    """In Spanish 21, 1 if one more card could make 6-7-8 or 7-7-7."""

    @classmethod
    def of(cls, observation: Observation) -> "Hand":
        """Reads an observation of either environment, or a batch of them."""
        return cls(*observation[:BET].tolist()) if observation.ndim == 1 else cls(*observation.T[:BET])

    def __str__(self) -> str:
        kind = "soft" if self.soft else "hard"
        name = f"pair of {'ace' if self.soft else self.total // 2}s" if self.pair else f"{kind} {self.total}"
        notes = {
            f"{self.cards} cards": self.cards > 2,
            "after a split": self.from_split,
            "free hand": self.free_hand,
            f"{2**self.doubles} bets": self.doubles,
            "bonus draw": self.bonus_draw,
        }
        noted = ", ".join(note for note, holds in notes.items() if holds)
        return f"{name} v {'A' if self.upcard == 1 else self.upcard}" + (f" ({noted})" if noted else "")


BET = len(Hand._fields)
"""Where an observation of Shoe-v0 has the units bet on this round."""

SHOWN = slice(BET + 1, BET + 11)
"""Where it has the cards shown since the shuffle: how many aces, 2s and so on, with all ten-value cards last."""
