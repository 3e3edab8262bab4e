//! How well one cell is known.

use serde::{Deserialize, Serialize};

use super::{CellId, CellRecord};

/// After a miss, the days to each later review from the one before.
const REVIEWS: [u32; 3] = [1, 3, 7];
/// A night is taken to fade a memory as much as this many other decisions do.
const DECISIONS_A_DAY: f64 = 200.0;
/// How many decisions a cell lasts once it is corrected, and how each right answer multiplies that.
const FIRST_SPAN: f64 = 20.0;
const GROWTH: f64 = 3.0;
const LONGEST_STREAK: u8 = 12;
/// Costs are kept as whole numbers of this part of a bet.
const PARTS: f64 = 10_000.0;

/// A cell's play by the chart and its index are learnt apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Subject {
    Chart,
    Index,
}

/// What a decision asked a player to remember.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Recall {
    pub(super) subject: Subject,
    pub(super) cell: CellId,
    /// Whether the hand had more than two cards.
    pub(super) longer: bool,
}

impl Recall {
    pub(super) fn new(subject: Subject, cell: CellId, longer: bool) -> Recall {
        Recall { subject, cell, longer }
    }
}

/// A learner's time: the decisions made so far, and the days since the epoch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Moment(u32, u32);

impl Moment {
    pub(super) fn new(decisions: u32, day: u32) -> Moment {
        Moment(decisions, day)
    }
}

/// Its names are short because a learner stores hundreds of these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Memory {
    /// Decisions, mistakes, and their cost.
    #[serde(rename = "n")]
    record: (u32, u32, u32),
    #[serde(rename = "s")]
    streak: u8,
    #[serde(rename = "t")]
    seen: Moment,
    /// A miss that no drill has yet put right, with whether its hand had more than two cards.
    #[serde(rename = "m", default, skip_serializing_if = "Option::is_none")]
    miss: Option<bool>,
    /// The next of the [`REVIEWS`], and its day.
    #[serde(rename = "r", default, skip_serializing_if = "Option::is_none")]
    review: Option<(u8, u32)>,
}

impl Memory {
    pub(super) fn knew(&mut self, now: Moment, in_drill: bool) {
        // A cell that is right at first sight was known before.
        self.streak = self.streak.saturating_add(if self.record.0 == 0 { 2 } else { 1 }).min(LONGEST_STREAK);
        self.miss = self.miss.filter(|_| !in_drill);
        if let Some((done, _)) = self.review.filter(|_| self.is_due(now)) {
            self.review = REVIEWS.get(usize::from(done) + 1).map(|days| (done + 1, now.1.saturating_add(*days)));
        }
        self.record.0 = self.record.0.saturating_add(1);
        self.seen = now;
    }

    pub(super) fn missed(&mut self, now: Moment, longer: bool, cost: f64) {
        let (decisions, mistakes, parts) = self.record;
        let parts = parts.saturating_add((cost * PARTS).round() as u32);
        let record = (decisions.saturating_add(1), mistakes.saturating_add(1), parts);
        let review = Some((0, now.1.saturating_add(REVIEWS[0])));
        *self = Memory { record, streak: 0, seen: now, miss: Some(longer), review };
    }

    /// How many decisions ago it last came up.
    pub(super) fn age(&self, now: Moment) -> u32 {
        now.0.wrapping_sub(self.seen.0)
    }

    pub(super) fn miss(&self) -> Option<bool> {
        self.miss
    }

    /// Whether a miss on an earlier day is to be asked again.
    pub(super) fn is_due(&self, now: Moment) -> bool {
        self.review.is_some_and(|(_, day)| day <= now.1)
    }

    /// An estimate of the chance that it is forgotten.
    pub(super) fn risk(&self, now: Moment) -> f64 {
        let faded = f64::from(self.age(now)) + DECISIONS_A_DAY * f64::from(now.1.saturating_sub(self.seen.1));
        faded / (faded + FIRST_SPAN * GROWTH.powi(self.streak.into()))
    }

    pub(super) fn add_to(&self, record: &mut CellRecord) {
        record.decisions += u64::from(self.record.0);
        record.mistakes += u64::from(self.record.1);
        record.cost += f64::from(self.record.2) / PARTS;
    }
}
