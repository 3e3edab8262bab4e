//! One environment.

use blackjack_engine::BadCard;
use numpy::PyArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::encoding::Arrays;
use crate::exact::on_threads;
use crate::game::Game;
use crate::setup::Setup;
use crate::shoes::Shoes;

pyo3::import_exception!(gymnasium.error, ResetNeeded);

pub(crate) fn reset_needed() -> PyErr {
    ResetNeeded::new_err("No episode is under way. Call reset() first.")
}

/// The seed, the episodes begun, and the cards and actions of the last: enough to play it again.
type State = (u64, u64, Vec<String>, Vec<usize>);

#[pyclass(module = "blackjack_gym._native")]
pub(crate) struct Single {
    setup: Setup,
    game: Game,
    seed: u64,
    /// Those that this episode was asked to deal first.
    cards: Vec<String>,
    actions: Vec<usize>,
}

impl Single {
    fn open(&mut self, seed: u64, episodes: u64, cards: Vec<String>) -> PyResult<()> {
        let wanted = cards.iter().map(|card| card.parse()).collect::<Result<_, BadCard>>();
        let wanted = wanted.map_err(|error| PyValueError::new_err(error.to_string()))?;
        (self.game, self.seed, self.cards) = (Game::new(&self.setup, Shoes::new(seed), episodes, wanted), seed, cards);
        Ok(())
    }

    fn show<'py>(&mut self, py: Python<'py>) -> Arrays<'py> {
        self.setup.encoding().filled(py, |observation, mask| self.game.show(&self.setup, observation, mask))
    }

    fn begin<'py>(&mut self, py: Python<'py>) -> Arrays<'py> {
        self.actions.clear();
        self.game.begin(&self.setup);
        self.show(py)
    }
}

#[pymethods]
impl Single {
    #[new]
    fn new(setup: &Setup) -> Single {
        let game = Game::new(setup, Shoes::new(0), 0, Vec::new());
        Single { setup: setup.clone(), game, seed: 0, cards: Vec::new(), actions: Vec::new() }
    }

    fn reset<'py>(&mut self, py: Python<'py>, seed: Option<u64>, cards: Option<Vec<String>>) -> PyResult<Arrays<'py>> {
        let cards = cards.unwrap_or_default();
        if seed.is_some() || !cards.is_empty() || !self.cards.is_empty() {
            let episodes = if seed.is_some() { 0 } else { self.game.episodes() };
            self.open(seed.unwrap_or(self.seed), episodes, cards)?;
        }
        Ok(self.begin(py))
    }

    /// The next observation, the reward, whether the episode is over, and whether the action was illegal.
    fn step<'py>(&mut self, py: Python<'py>, action: i64) -> PyResult<(Arrays<'py>, f64, bool, bool)> {
        if self.game.is_over() {
            return Err(reset_needed());
        }
        let index = self.setup.encoding().index(action)?;
        self.actions.push(index);
        let step = self.game.step(&self.setup, index);
        Ok((self.show(py), step.reward, step.is_over, step.was_illegal))
    }

    fn action_mask<'py>(&mut self, py: Python<'py>) -> Bound<'py, PyArray1<i8>> {
        self.show(py).1
    }

    fn random_action(&self, uniform: f64) -> usize {
        self.game.legal().pick(uniform)
    }

    fn action_values<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<f64>>> {
        if self.game.episodes() == 0 {
            return Err(reset_needed());
        }
        Ok(PyArray1::from_vec(py, on_threads(py, || self.game.action_values(&self.setup))?))
    }

    fn render(&self) -> String {
        self.game.render(&self.setup)
    }

    fn __getnewargs__(&self) -> (Setup,) {
        (self.setup.clone(),)
    }

    fn __getstate__(&self) -> State {
        (self.seed, self.game.episodes(), self.cards.clone(), self.actions.clone())
    }

    fn __setstate__(&mut self, py: Python<'_>, state: State) -> PyResult<()> {
        let (seed, episodes, cards, actions) = state;
        self.open(seed, episodes.saturating_sub(1), cards)?;
        if episodes > 0 {
            self.begin(py);
        }
        actions.into_iter().try_for_each(|index| self.step(py, index as i64).map(drop))
    }
}
