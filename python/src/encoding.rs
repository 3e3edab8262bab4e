//! What a policy is shown, and what its answer means. Environments, evaluation and live tables all come through here.

use blackjack_engine::{Action, Actions, Rules, Unseen};
use blackjack_strategy::Observation;
use numpy::PyArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

const ACTIONS: usize = Action::ALL.len();
const HAND_FIELDS: usize = 10;
/// The hand, the bet, and the cards shown of each value.
const SHOE_FIELDS: usize = HAND_FIELDS + 1 + 10;
const MOST_BETS: usize = u32::BITS as usize - ACTIONS;
const HIGHEST_BET: u32 = 1000;

/// An observation and its action mask.
pub(crate) type Arrays<'py> = (Bound<'py, PyArray1<i64>>, Bound<'py, PyArray1<i8>>);

#[pyfunction]
pub(crate) fn action_names() -> [&'static str; ACTIONS] {
    Action::ALL.map(Action::name)
}

#[derive(Clone, Copy, Default)]
enum Question {
    #[default]
    None,
    Play,
    Insurance,
    EarlySurrender,
    Bet,
}

/// A set of actions, by their indices: the engine's, and then the bets. It is never empty.
#[derive(Clone, Copy)]
pub(crate) struct Legal(u32);

/// For each set of the engine's actions, how many it has and their indices.
const ACTION_SETS: &[(u8, [u8; ACTIONS]); 1 << ACTIONS] = &{
    let (mut sets, mut place) = ([(0, [0; ACTIONS]); 1 << ACTIONS], 0);
    while place < ACTIONS << ACTIONS {
        let (set, index) = (place / ACTIONS, place % ACTIONS);
        if set >> index & 1 == 1 {
            sets[set].1[sets[set].0 as usize] = index as u8;
            sets[set].0 += 1;
        }
        place += 1;
    }
    sets
};

impl Legal {
    #[inline]
    fn contains(self, index: usize) -> bool {
        self.0 >> index & 1 == 1
    }

    /// The one that a `uniform` number from 0 to 1 picks.
    #[inline]
    pub(crate) fn pick(self, uniform: f64) -> usize {
        // Bets have no gaps, and any set of the engine's actions is looked up: a search would be mispredicted.
        let (count, indices) = &ACTION_SETS[self.0 as usize % ACTION_SETS.len()];
        let below = |count: u32| ((uniform * f64::from(count)) as u32).min(count - 1) as usize;
        if *count == 0 { ACTIONS + below(self.0.count_ones()) } else { indices[below((*count).into())].into() }
    }

    /// The action itself if it is legal. Otherwise the one that risks least: stand, decline or the lowest bet.
    #[inline]
    pub(crate) fn or_safest(self, index: usize) -> usize {
        if self.contains(index) {
            return index;
        }
        let safest = [Action::Stand as usize, Action::Decline as usize];
        safest.into_iter().find(|&index| self.contains(index)).unwrap_or(ACTIONS)
    }

    #[inline]
    pub(crate) fn write(self, mask: &mut [i8]) {
        let (actions, bets) = mask.split_at_mut(ACTIONS);
        // The product holds a copy of the low seven bits every seven places, which puts each bit in a byte of its own.
        let flags = (u64::from(self.0 & 0x7F) * 0x0000_0408_1020_4081) & 0x0001_0101_0101_0101;
        actions.copy_from_slice(&flags.to_le_bytes().map(u8::cast_signed)[..ACTIONS]);
        bets.iter_mut().zip(ACTIONS..).for_each(|(flag, index)| *flag = self.contains(index).into());
    }
}

impl Default for Legal {
    fn default() -> Legal {
        Legal(1 << Action::Stand as u8)
    }
}

impl From<Actions> for Legal {
    #[inline]
    fn from(actions: Actions) -> Legal {
        Legal(Action::ALL.map(|action| u32::from(actions.contains(action)) << action as u8).iter().sum())
    }
}

/// All that a policy is told.
#[derive(Clone, Copy, Default)]
pub(crate) struct Prompt {
    question: Question,
    hand: Observation,
    legal: Legal,
    /// In units.
    bet: u32,
    shown: [u16; 10],
}

impl Prompt {
    /// A hand with no actions has no choice, and can only stand.
    #[inline]
    pub(crate) fn hand(hand: Observation) -> Prompt {
        let question = match hand.actions {
            Actions::NONE => return Prompt { hand, ..Prompt::default() },
            Actions::INSURANCE => Question::Insurance,
            Actions::EARLY_SURRENDER => Question::EarlySurrender,
            _ => Question::Play,
        };
        Prompt { question, hand, legal: hand.actions.into(), ..Prompt::default() }
    }

    /// A choice among the lowest `affordable` bets, or of the lowest alone.
    pub(crate) fn bet(affordable: usize) -> Prompt {
        Prompt { question: Question::Bet, legal: Legal(((1 << affordable.max(1)) - 1) << ACTIONS), ..Prompt::default() }
    }

    #[inline]
    pub(crate) fn in_shoe(self, bet: u32, shown: [u16; 10]) -> Prompt {
        Prompt { bet, shown, ..self }
    }

    #[inline]
    pub(crate) fn legal(&self) -> Legal {
        self.legal
    }

    /// Fills an observation of either size. `Hand` in `_observation.py` names the fields.
    #[inline(always)]
    pub(crate) fn write(&self, observation: &mut [i64]) {
        let Observation { total, soft, pair, upcard, from_split, cards, free_hand, doubles, bonus_draw, .. } =
            self.hand;
        let [soft, pair, from_split, free_hand, bonus_draw] =
            [soft, pair, from_split, free_hand, bonus_draw].map(u8::from);
        let fields =
            [total, soft, pair, upcard, self.question as u8, from_split, cards, free_hand, doubles, bonus_draw];
        let (hand, shoe) = observation.split_at_mut(HAND_FIELDS);
        hand.copy_from_slice(&fields.map(i64::from));
        if let [bet, shown @ ..] = shoe {
            *bet = self.bet.into();
            shown.copy_from_slice(&self.shown.map(i64::from));
        }
    }
}

/// The hand that [`Prompt::write`] and [`Legal::write`] made these of. `None` if they cannot have.
pub(crate) fn read_hand(observation: &[i64], mask: &[i8]) -> Option<Observation> {
    let fields = observation.first_chunk::<HAND_FIELDS>()?.map(|field| u8::try_from(field).unwrap_or(u8::MAX));
    let [total, soft, pair, upcard, _, from_split, cards, free_hand, doubles, bonus_draw] = fields;
    let [soft, pair, from_split, free_hand, bonus_draw] =
        [soft, pair, from_split, free_hand, bonus_draw].map(|it| it != 0);
    let actions =
        Action::ALL.into_iter().zip(mask.first_chunk::<ACTIONS>()?).filter(|it| *it.1 != 0).map(|it| it.0).collect();
    Some(Observation { total, soft, pair, upcard, from_split, cards, free_hand, doubles, bonus_draw, actions })
}

#[derive(Clone, Copy)]
pub(crate) enum Choice {
    Act(Action),
    /// In units.
    Bet(u32),
}

/// The shape of observations and actions: those of `Shoe-v0` if there are bets, and otherwise of `Hand-v0`.
#[derive(Clone, Default)]
pub(crate) struct Encoding {
    bets: Vec<u32>,
}

impl Encoding {
    pub(crate) fn new(bets: Option<Vec<i64>>) -> PyResult<Encoding> {
        let Some(bets) = bets else { return Ok(Encoding::default()) };
        let are_in_range = bets.iter().all(|bet| (1..=HIGHEST_BET.into()).contains(bet));
        if are_in_range && (1..=MOST_BETS).contains(&bets.len()) && bets.is_sorted_by(|a, b| a < b) {
            return Ok(Encoding { bets: bets.into_iter().map(|bet| bet as u32).collect() });
        }
        Err(PyValueError::new_err(format!(
            "Give 1 to {MOST_BETS} bets in rising order, each from 1 to {HIGHEST_BET} units, as in bets=(1, 2, 4, 8)."
        )))
    }

    pub(crate) fn bets(&self) -> &[u32] {
        &self.bets
    }

    #[inline]
    pub(crate) fn has_shoe(&self) -> bool {
        !self.bets.is_empty()
    }

    pub(crate) fn fields(&self) -> usize {
        if self.has_shoe() { SHOE_FIELDS } else { HAND_FIELDS }
    }

    pub(crate) fn actions(&self) -> usize {
        ACTIONS + self.bets.len()
    }

    /// The most that each field can be.
    pub(crate) fn highest(&self, rules: &Rules) -> Vec<i64> {
        let (cards, doubles) = (Observation::MOST_CARDS, blackjack_engine::HandStake::MOST_DOUBLES);
        let [soft, pair, from_split, free_hand, bonus_draw] = [true; _];
        let actions = Actions::NONE;
        let hand = Observation {
            total: 21,
            soft,
            pair,
            upcard: 10,
            from_split,
            cards,
            free_hand,
            doubles,
            bonus_draw,
            actions,
        };
        let prompt = Prompt { question: Question::Bet, hand, ..Prompt::default() };
        let mut fields = vec![0; self.fields()];
        prompt.in_shoe(self.bets.last().copied().unwrap_or(1), Unseen::of(rules).counts()).write(&mut fields);
        fields
    }

    /// The arrays that `fill` makes of an observation and a mask of zeros.
    pub(crate) fn filled<'py>(&self, py: Python<'py>, fill: impl FnOnce(&mut [i64], &mut [i8])) -> Arrays<'py> {
        let (observation, mask) =
            (&mut [0; SHOE_FIELDS][..self.fields()], &mut [0; ACTIONS + MOST_BETS][..self.actions()]);
        fill(observation, mask);
        (PyArray1::from_slice(py, observation), PyArray1::from_slice(py, mask))
    }

    pub(crate) fn arrays<'py>(&self, py: Python<'py>, prompt: &Prompt) -> Arrays<'py> {
        self.filled(py, |observation, mask| {
            prompt.write(observation);
            prompt.legal.write(mask);
        })
    }

    /// Refuses a number that is no action at all.
    #[inline]
    pub(crate) fn index(&self, action: i64) -> PyResult<usize> {
        usize::try_from(action).ok().filter(|&index| index < self.actions()).ok_or_else(|| {
            PyValueError::new_err(format!("{action} is not an action. They go from 0 to {}.", self.actions() - 1))
        })
    }

    pub(crate) fn indices(&self, actions: &[i64]) -> PyResult<Vec<u8>> {
        let count = self.actions() as u64;
        // One pass with no early exit, which the compiler vectorises.
        if actions.iter().fold(false, |is_bad, &action| is_bad | (action.cast_unsigned() >= count)) {
            actions.iter().try_for_each(|&action| self.index(action).map(drop))?;
        }
        Ok(actions.iter().map(|&action| action as u8).collect())
    }

    /// What an [index](Encoding::index) stands for.
    #[inline]
    pub(crate) fn choice(&self, index: usize) -> Choice {
        Action::ALL.get(index).map_or_else(|| Choice::Bet(self.bets[index - ACTIONS]), |&action| Choice::Act(action))
    }

    /// What a policy does, with an illegal answer treated as the environments treat it.
    pub(crate) fn ask(&self, policy: &Bound<'_, PyAny>, prompt: &Prompt) -> PyResult<Choice> {
        let action = policy.call1(self.arrays(policy.py(), prompt))?.extract()?;
        Ok(self.choice(prompt.legal.or_safest(self.index(action)?)))
    }
}
