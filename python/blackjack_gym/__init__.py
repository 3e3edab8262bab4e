"""The whole game of blackjack as Gymnasium environments, with exact answers and a seat at a live table."""

import gymnasium

from blackjack_gym._envs import HandEnv, ShoeEnv
from blackjack_gym._exact import BasicStrategy, Chart, Evaluation, Mistake, chart, edge, evaluate
from blackjack_gym._live import Session, play
from blackjack_gym._observation import ACTIONS, BET, BETS, SHOWN, Hand, Mask, Observation, Policy, Question
from blackjack_gym._server import ServerError
from blackjack_gym._vector import HandVectorEnv, ShoeVectorEnv

__all__ = [
    "ACTIONS",
    "BET",
    "BETS",
    "SHOWN",
    "BasicStrategy",
    "Chart",
    "Evaluation",
    "Hand",
    "HandEnv",
    "HandVectorEnv",
    "Mask",
    "Mistake",
    "Observation",
    "Policy",
    "Question",
    "ServerError",
    "Session",
    "ShoeEnv",
    "ShoeVectorEnv",
    "chart",
    "edge",
    "evaluate",
    "play",
]

for _name in ("Hand", "Shoe"):
    gymnasium.register(
        f"blackjack_gym/{_name}-v0",
        entry_point=f"blackjack_gym:{_name}Env",
        vector_entry_point=f"blackjack_gym:{_name}VectorEnv",
        # The environments make these wrappers' checks themselves, and a wrapper would hide action_masks().
        order_enforce=False,
        disable_env_checker=True,
    )
