//! Many environments, stepped together without the GIL.

use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray1, PyArray2, PyReadonlyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::exact::on_threads;
use crate::game::Game;
use crate::setup::Setup;
use crate::shoes::Shoes;
use crate::single::reset_needed;

/// Observations and their action masks, a row for each game.
type Cells = (Array2<i64>, Array2<i8>);
type Rows<'py> = (Bound<'py, PyArray2<i64>>, Bound<'py, PyArray2<i8>>);
type Column<'py, T> = Bound<'py, PyArray1<T>>;
/// The next observations, the rewards, which episodes ended, and which actions were illegal.
type Stepped<'py> = (Rows<'py>, Column<'py, f64>, Column<'py, bool>, Column<'py, bool>);

#[pyclass(module = "blackjack_gym._native")]
pub(crate) struct Batch {
    setup: Setup,
    /// Whether the step that ends an episode also begins the next. Otherwise the one after it does.
    resets_at_once: bool,
    /// None before the first reset.
    games: Vec<Game>,
}

impl Batch {
    fn require_games(&self) -> PyResult<()> {
        if self.games.is_empty() { Err(reset_needed()) } else { Ok(()) }
    }

    /// Does something to each game with one of the `items`, and looks at it while it is still in the cache.
    fn each<T>(&mut self, items: impl Iterator<Item = T>, mut act: impl FnMut(T, &mut Game, &Setup)) -> Cells {
        let Batch { setup, games, .. } = self;
        let (count, fields, actions) = (games.len(), setup.encoding().fields(), setup.encoding().actions());
        let (mut observations, mut masks) = (vec![0; count * fields], vec![0; count * actions]);
        let rows = observations.chunks_exact_mut(fields).zip(masks.chunks_exact_mut(actions));
        for ((game, item), (observation, mask)) in games.iter_mut().zip(items).zip(rows) {
            act(item, game, setup);
            game.show(setup, observation, mask);
        }
        let whole = "the cells fill their rows";
        (
            Array2::from_shape_vec((count, fields), observations).expect(whole),
            Array2::from_shape_vec((count, actions), masks).expect(whole),
        )
    }
}

fn rows(py: Python<'_>, (observations, masks): Cells) -> Rows<'_> {
    (observations.into_pyarray(py), masks.into_pyarray(py))
}

#[pymethods]
impl Batch {
    #[new]
    fn new(setup: &Setup, resets_at_once: bool) -> Batch {
        Batch { setup: setup.clone(), resets_at_once, games: Vec::new() }
    }

    fn reset<'py>(&mut self, py: Python<'py>, seeds: Option<Vec<u64>>) -> Rows<'py> {
        if let Some(seeds) = seeds {
            self.games =
                seeds.into_iter().map(|seed| Game::new(&self.setup, Shoes::new(seed), 0, Vec::new())).collect();
        }
        rows(py, py.detach(|| self.each(0.., |_, game, setup| game.begin(setup))))
    }

    fn step<'py>(&mut self, py: Python<'py>, actions: PyReadonlyArray1<'py, i64>) -> PyResult<Stepped<'py>> {
        self.require_games()?;
        let (actions, count, resets_at_once) = (actions.as_slice()?, self.games.len(), self.resets_at_once);
        if actions.len() != count {
            return Err(PyValueError::new_err(format!("{count} environments got {} actions.", actions.len())));
        }
        // All are checked before any is taken, and copied, since other threads may write to the array meanwhile.
        let indices = self.setup.encoding().indices(actions)?;
        let (mut rewards, mut ended, mut illegal) = (vec![0.0; count], vec![false; count], vec![false; count]);
        let items = indices.into_iter().zip(rewards.iter_mut().zip(&mut ended).zip(&mut illegal));
        let cells = py.detach(|| {
            self.each(items, |(index, ((reward, ended), illegal)), game, setup| {
                let mut begins = game.is_over();
                if !begins {
                    let step = game.step(setup, index.into());
                    (*reward, *ended, *illegal) = (step.reward, step.is_over, step.was_illegal);
                    begins = resets_at_once & step.is_over;
                }
                if begins {
                    game.begin(setup);
                }
            })
        });
        Ok((rows(py, cells), rewards.into_pyarray(py), ended.into_pyarray(py), illegal.into_pyarray(py)))
    }

    fn action_masks<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i8>>> {
        self.require_games()?;
        Ok(self.each(0.., |_, _, _| {}).1.into_pyarray(py))
    }

    fn random_actions<'py>(&self, py: Python<'py>, uniform: PyReadonlyArray1<'py, f64>) -> PyResult<Column<'py, i64>> {
        self.require_games()?;
        let picks = self.games.iter().zip(uniform.as_slice()?).map(|(game, &at)| game.legal().pick(at) as i64);
        Ok(PyArray1::from_iter(py, picks))
    }

    fn action_values<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        self.require_games()?;
        let values =
            on_threads(py, || self.games.par_iter().map(|it| it.action_values(&self.setup)).collect::<Vec<_>>())?;
        Ok(PyArray2::from_vec2(py, &values)?)
    }

    fn render(&self) -> Vec<String> {
        self.games.iter().map(|game| game.render(&self.setup)).collect()
    }
}
