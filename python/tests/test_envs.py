"""Single environments, through Gymnasium."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from blackjack_gym import ACTIONS, BET, SHOWN, Hand, Question

HAND, SHOE = "blackjack_gym/Hand-v0", "blackjack_gym/Shoe-v0"
HIT, STAND, DOUBLE, SPLIT, SURRENDER, INSURE, DECLINE = range(7)


def dealt(cards, rules="casino", env_id=HAND, **settings):
    env = gymnasium.make(env_id, rules=rules, **settings)
    return env, *env.reset(seed=0, options={"cards": cards.split()})


def legal(info):
    return [ACTIONS[action] for action in info["action_mask"].nonzero()[0]]


@pytest.mark.parametrize("env_id", [HAND, SHOE])
@pytest.mark.parametrize("rules", ["6d h17 das ls", "classic", "es", "free-bet", "spanish-21 redouble=true"])
def test_check_env_passes_and_every_observation_is_in_its_space(env_id, rules):
    env = gymnasium.make(env_id, rules=rules, render_mode="ansi")
    check_env(env.unwrapped)
    env.reset(seed=1)
    for _ in range(1000):
        observation, _, ended, _, info = env.step(env.random_action())
        assert observation in env.observation_space
        assert not info["illegal_action"]
        assert env.action_masks().tolist() == (info["action_mask"] == 1).tolist()
        assert info["action_mask"][env.action_space.sample(info["action_mask"])]
        if ended:
            env.reset()


def test_a_split_is_one_episode_whose_reward_comes_at_its_end():
    env, observation, info = dealt("8s 6h 8d Tc 3s Ts 9s Th", render_mode="ansi")
    assert Hand.of(observation) == (16, 0, 1, 6, Question.PLAY, 0, 2, 0, 0, 0)
    assert legal(info) == ["hit", "stand", "double", "split", "surrender"]
    observation, reward, ended, _, info = env.step(SPLIT)
    assert (str(Hand.of(observation)), reward, ended) == ("hard 11 v 6 (after a split)", 0, False)
    assert env.render().splitlines() == [
        "Dealer  6h (6)",
        "You     8s 3s (11), bet 1  <- hit, stand or double",
        "You     8d (8), bet 1",
    ]
    assert env.step(DOUBLE)[1:3] == (0, False)
    assert env.step(STAND)[1:3] == (3, True)
    assert env.render().splitlines() == [
        "Dealer  6h Tc Th (26)",
        "You     8s 3s Ts (21), bet 2  win +2",
        "You     8d 9s (17), bet 1  win +1",
    ]


@pytest.mark.parametrize(("cards", "reward"), [("A 6 K 9", 1.5), ("9 K 9 A", -1)])
def test_a_round_with_no_decision_is_an_episode_that_can_only_stand(cards, reward):
    env, observation, info = dealt(cards)
    assert (Hand.of(observation).question, legal(info)) == (Question.NONE, ["stand"])
    assert env.action_values()[STAND] == reward
    assert env.step(STAND)[1:3] == (reward, True)


def test_the_face_down_card_shows_nowhere():
    seen = []
    for hole in "2", "9":
        env, *_ = dealt(f"Ts 7h 6d {hole}", env_id=SHOE, render_mode="ansi")
        seen.append((env.step(len(ACTIONS))[0].tolist(), env.render(), str(env.action_values())))
    assert seen[0] == seen[1]


def test_the_other_games_show_their_tokens_doubles_and_bonuses():
    env, *_ = dealt("8 6 8 T T 9", "free-bet")
    assert not Hand.of(env.step(SPLIT)[0]).free_hand
    assert Hand.of(env.step(STAND)[0]).free_hand
    env, observation, _ = dealt("6 9 7 9 2", "spanish-21")
    assert Hand.of(observation).bonus_draw
    observation, _, _, _, info = env.step(DOUBLE)
    assert (Hand.of(observation).doubles, legal(info)) == (1, ["stand", "surrender"])
    assert env.step(SURRENDER)[1] == -1


def test_an_illegal_action_stands_declines_or_bets_the_least_and_says_so():
    env, *_ = dealt("T A 9 7", env_id=SHOE, bets=(2, 5))
    observation, _, _, _, info = env.step(HIT)
    assert (observation[BET], info["illegal_action"]) == (2, True)
    assert Hand.of(observation).question == Question.INSURANCE
    assert env.step(HIT)[4]["illegal_action"]
    _, reward, _, _, info = env.step(SPLIT)
    assert (reward, info["illegal_action"]) == (2, True)


def test_a_shoe_shows_its_cards_and_ends_at_the_cut():
    env, observation, info = dealt("T 5 9 T 2", "1d penetration=50", SHOE, bets=(1, 10))
    assert Hand.of(observation).question == Question.BET
    assert info["action_mask"].tolist() == [0] * 7 + [1, 1]
    assert env.step(8)[0][SHOWN].tolist() == [0, 0, 0, 0, 1, 0, 0, 0, 1, 1]
    observation, reward, ended, _, _ = env.step(STAND)
    assert (observation[SHOWN].tolist(), reward) == ([0, 1, 0, 0, 1, 0, 0, 0, 1, 2], 10)
    while not ended:
        shown = observation[SHOWN].sum()
        assert shown < 26 or Hand.of(observation).question != Question.BET
        observation, _, ended, _, _ = env.step(env.random_action())
    assert shown > 15


@pytest.mark.parametrize("env_id", [HAND, SHOE])
def test_a_seed_deals_the_same_shoes_however_they_are_played(env_id):
    def first_deals(seed, steps):
        env, deals = gymnasium.make(env_id, render_mode="ansi"), []
        env.reset(seed=seed)
        for _ in range(30):
            env.reset()
            ended = env_id == SHOE and env.step(len(ACTIONS))[2]
            deals.append(env.render())
            for _ in range(steps):
                ended = ended or env.step(env.random_action())[2]
        return deals

    assert first_deals(3, 0) == first_deals(3, 1) == first_deals(3, 300)
    assert len(set(first_deals(3, 0) + first_deals(4, 0))) == 60


def test_unseeded_environments_differ():
    def deals():
        env = gymnasium.make(HAND)
        return [env.reset()[0].tolist() for _ in range(20)]

    assert deals() != deals()


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_as_the_original_does(duplicate):
    env = gymnasium.make(SHOE, rules="spanish-21 2d", bets=(1, 3))
    env.reset(seed=5)
    env.reset(options={"cards": ["8", "6", "8"]})
    for _ in range(9):
        env.step(env.random_action())
    other = duplicate(env)
    for _ in range(200):
        one, two = (each.step(each.random_action()) for each in (env, other))
        assert (one[0].tolist(), one[1:4]) == (two[0].tolist(), two[1:4])
        if one[2]:
            env.reset(), other.reset()


def test_human_mode_prints_each_step(capsys):
    env, *_ = dealt("Ts 6h 9d Ac 4s", render_mode="human")
    env.step(STAND)
    assert capsys.readouterr().out.endswith("Dealer  6h Ac 4s (soft 21)\nYou     Ts 9d (19), bet 1  lose -1\n\n")


def test_it_can_be_made_and_masked_as_stable_baselines3_does_it():
    with pytest.warns(UserWarning, match="rgb_array"):
        env = gymnasium.wrappers.RecordEpisodeStatistics(gymnasium.make(HAND, render_mode="rgb_array"))
    env.reset(options={"cards": ["T", "9", "6", "9"]})
    assert env.get_wrapper_attr("action_masks")().tolist() == [True, True, True, False, True, False, False]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"rules": "6d h18"}, "'h18' is not key=value"),
        ({"rules": "decks=9"}, "Decks must be"),
        ({"bets": ()}, "Give 1 to 25 bets"),
        ({"bets": (2, 1)}, "rising order"),
        ({"bets": (-1, 1)}, "from 1 to 1000"),
    ],
)
def test_bad_settings_name_their_cause(settings, message):
    with pytest.raises(ValueError, match=message):
        gymnasium.make(SHOE, **settings)


def test_a_refused_call_changes_nothing():
    env = gymnasium.make(HAND, rules=" Casino  S17\r\n")
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(STAND)
    env.reset(options={"cards": ["T", "9", "T", "9"]})
    for action in -1, 7:
        with pytest.raises(ValueError, match="They go from 0 to 6"):
            env.step(action)
    with pytest.raises(ValueError, match="'11' is not a card"):
        env.reset(options={"cards": ["11"]})
    assert env.step(np.array(STAND))[1:3] == (1, True)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(STAND)
