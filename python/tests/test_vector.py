"""Batches, against Gymnasium's own batch of single environments."""

import sys
import threading

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics
from numpy.testing import assert_array_equal

from blackjack_gym import ACTIONS, HandVectorEnv

HAND, SHOE = "blackjack_gym/Hand-v0", "blackjack_gym/Shoe-v0"


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
@pytest.mark.parametrize("env_id", [HAND, SHOE])
def test_a_batch_does_what_single_environments_do(env_id, mode):
    settings = {"num_envs": 8, "rules": "free-bet 1d", "render_mode": "ansi"}
    ours = gymnasium.make_vec(env_id, autoreset_mode=mode, **settings)
    theirs = gymnasium.make_vec(env_id, vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode}, **settings)
    assert (ours.observation_space, ours.action_space) == (theirs.observation_space, theirs.action_space)
    assert_array_equal(ours.reset(seed=7)[0], theirs.reset(seed=7)[0])
    ours.action_space.seed(0)
    for step in range(300):
        actions = ours.random_actions() if step % 5 else ours.action_space.sample()
        (*arrays, info), (*expected, their_info) = ours.step(actions), theirs.step(actions)
        for array, other in zip(arrays, expected, strict=True):
            assert_array_equal(array, other, strict=True)
        assert_array_equal(info["action_mask"], their_info["action_mask"], strict=True)
        assert_array_equal(ours.action_masks(), theirs.call("action_masks"))
        told = their_info.get("_illegal_action", [])
        assert_array_equal(info["illegal_action"][told], their_info.get("illegal_action", np.empty(0))[told])
        for ended in np.flatnonzero(their_info.get("_final_obs", [])):
            assert_array_equal(info["final_obs"][ended], their_info["final_obs"][ended])
        assert ours.render() == theirs.render()
    assert_array_equal(ours.action_values(), theirs.call("action_values"))
    assert_array_equal(ours.reset()[0], theirs.reset()[0])
    assert_array_equal(ours.reset(seed=[9, 1] * 4)[0], theirs.reset(seed=[9, 1] * 4)[0])


def test_gymnasiums_wrappers_take_a_batch():
    envs = DictInfoToList(RecordEpisodeStatistics(gymnasium.make_vec(HAND, 64)))
    envs.reset(seed=0)
    _, rewards, ended, _, infos = envs.step([ACTIONS.index("stand")] * 64)
    assert [info["episode"]["r"] for info in infos if "episode" in info] == rewards[ended].tolist() != []


def test_random_actions_are_legal_and_even():
    envs = gymnasium.make_vec(SHOE, 20_000)
    _, info = envs.reset(seed=0)
    for _ in range(3):
        masks, actions = info["action_mask"], envs.random_actions()
        expected = (masks / masks.sum(axis=1, keepdims=True)).sum(axis=0)
        assert (abs(np.bincount(actions, minlength=len(expected)) - expected) <= 4 * expected**0.5).all()
        *_, info = envs.step(actions)
        assert not info["illegal_action"].any()


def test_other_threads_run_during_a_step():
    envs, stepping, overlaps = HandVectorEnv(20_000, render_mode="ansi"), threading.Event(), []
    envs.reset(seed=0)
    actions = envs.random_actions()

    def probe():
        stepping.wait()
        # The batch is only borrowed while Rust is stepping it.
        with pytest.raises(RuntimeError, match="borrowed"):
            envs.render()
        overlaps.append(True)

    interval, other = sys.getswitchinterval(), threading.Thread(target=probe)
    other.start()
    sys.setswitchinterval(1000)
    try:
        stepping.set()
        for _ in range(1000):
            if other.is_alive():
                envs._games.step(actions)
    finally:
        sys.setswitchinterval(interval)
        other.join()
    assert overlaps


def test_a_refused_step_changes_no_environment():
    envs, twin = gymnasium.make_vec(HAND, 3), gymnasium.make_vec(HAND, 3)
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([0, 0, 0])
    envs.reset(seed=0), twin.reset(seed=0)
    with pytest.raises(ValueError, match="7 is not an action"):
        envs.step([0, 0, 7])
    with pytest.raises(ValueError, match="3 environments got 2 actions"):
        envs.step([0, 0])
    with pytest.raises(TypeError, match="float64"):
        envs.step([0.5, 0, 0])
    assert_array_equal(envs.step(np.zeros(6, np.int32)[::2])[0], twin.step([0, 0, 0])[0])
