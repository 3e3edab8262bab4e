//! The solver's answers about a whole game.

use std::sync::Arc;

use blackjack_engine::{Action, Rules};
use blackjack_strategy::trainer::Sheet;
use blackjack_strategy::{Analysis, Chart, Evaluation, Leak, Observation};
use foldhash::HashMap;
use numpy::{PyArray1, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;

use crate::encoding::{Arrays, Choice, Encoding, Prompt, read_hand};
use crate::setup::parse_rules;

/// Works without the GIL, on threads that end with it. A child that Python forks would wait forever for a lasting pool.
pub(crate) fn on_threads<T: Send>(py: Python<'_>, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    let done = py.detach(|| rayon::ThreadPoolBuilder::new().build().map(|pool| pool.install(work)));
    done.map_err(|error| PyOSError::new_err(error.to_string()))
}

fn analyse(py: Python<'_>, rules: &str) -> PyResult<(Rules, Analysis)> {
    let rules = parse_rules(rules)?;
    Ok((rules, on_threads(py, || Analysis::of(&rules))?))
}

/// In percent.
#[pyfunction]
pub(crate) fn best_return(py: Python<'_>, rules: &str) -> PyResult<f64> {
    Ok(analyse(py, rules)?.1.return_percent())
}

/// A cell's section, hand, upcard and code.
type Cell = (String, String, &'static str, String);

/// Basic strategy as text, and cell by cell.
#[pyfunction]
pub(crate) fn chart(py: Python<'_>, rules: &str) -> PyResult<(String, Vec<Cell>)> {
    let (rules, analysis) = analyse(py, rules)?;
    let sheet = Sheet::new(analysis.chart(), &rules);
    Ok((sheet.to_string(), sheet.cells.into_iter().map(|it| (it.section, it.hand, it.upcard, it.code)).collect()))
}

/// What was shown, the action taken and a better one, how often it comes up, and what it costs.
type Mistake<'py> = (Arrays<'py>, &'static str, &'static str, f64, f64);

/// The policy's return, that of best play, and its mistakes, all in opening bets.
#[pyfunction]
pub(crate) fn evaluate<'py>(policy: &Bound<'py, PyAny>, rules: &str) -> PyResult<(f64, f64, Vec<Mistake<'py>>)> {
    let (py, rules, encoding, mut failure) = (policy.py(), parse_rules(rules)?, Encoding::default(), None);
    let Evaluation { expected, best, leaks } = Evaluation::of(&rules, |&hand| {
        let answer =
            failure.is_none().then(|| encoding.ask(policy, &Prompt::hand(hand)).map_err(|it| failure = Some(it)));
        match answer {
            Some(Ok(Choice::Act(action))) => action,
            _ => hand.actions.last().unwrap_or(Action::Stand),
        }
    });
    let mistakes = leaks.into_iter().map(|Leak { observation, taken, better, frequency, cost }| {
        (encoding.arrays(py, &Prompt::hand(observation)), taken.name(), better.name(), frequency, cost)
    });
    failure.map_or_else(|| Ok((expected, best, mistakes.collect())), Err)
}

#[pyclass(module = "blackjack_gym._native")]
pub(crate) struct BasicStrategy {
    rules: Rules,
    chart: Arc<Chart>,
    known: HashMap<Observation, Action>,
}

impl BasicStrategy {
    fn action(&mut self, observation: &[i64], mask: &[i8]) -> Option<usize> {
        let hand = read_hand(observation, mask)?;
        // With no choice of plays, the first legal action is to stand or to bet the least.
        if hand.actions.iter().nth(1).is_none() {
            return mask.iter().position(|&flag| flag != 0);
        }
        if let Some(&action) = self.known.get(&hand) {
            return Some(action as usize);
        }
        let action = hand.by_chart(&self.chart, &self.rules)?;
        self.known.insert(hand, action);
        Some(action as usize)
    }
}

#[pymethods]
impl BasicStrategy {
    #[new]
    fn new(py: Python<'_>, rules: &str) -> PyResult<BasicStrategy> {
        let (rules, analysis) = analyse(py, rules)?;
        Ok(BasicStrategy { rules, chart: analysis.chart().clone(), known: HashMap::default() })
    }

    fn actions<'py>(
        &mut self,
        observations: PyReadonlyArray2<'py, i64>,
        masks: PyReadonlyArray2<'py, i8>,
    ) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let ([count, fields], [mask_count, actions]) = (shape(observations.shape()), shape(masks.shape()));
        if count != mask_count || fields == 0 || actions == 0 {
            return Err(PyValueError::new_err("Give one action mask for each observation."));
        }
        let rows = observations.as_slice()?.chunks(fields).zip(masks.as_slice()?.chunks(actions));
        let actions = rows.map(|(observation, mask)| match self.action(observation, mask) {
            Some(index) => Ok(index as i64),
            None => Err(PyValueError::new_err(format!("No hand of {} looks like {observation:?}.", self.rules))),
        });
        Ok(PyArray1::from_vec(observations.py(), actions.collect::<PyResult<_>>()?))
    }
}

fn shape(dimensions: &[usize]) -> [usize; 2] {
    dimensions.try_into().unwrap_or_default()
}
