//! All that is remembered about one player's learning.

use std::collections::BTreeMap;
use std::time::Duration;

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::memory::{Memory, Moment, Subject};
use super::syllabus::Topic;
use super::{CellId, CellRecord, ExamResult, Marks, Miss, Progress, Tally, Verdict, WeakSpot, schedule};

const DAYS_KEPT: usize = 60;
const WEAKEST: usize = 10;
const MISSES_KEPT: usize = 60;
const EXAMS_KEPT: usize = 30;

/// It is the same for all rules, and its size is bounded. What one release serialises, every later one reads.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Learner {
    chart: BTreeMap<CellId, Memory>,
    indices: BTreeMap<CellId, Memory>,
    tables: Tally,
    drills: Tally,
    counting: Tally,
    days: BTreeMap<u32, Tally>,
    /// The latest in each of the weakest cells.
    misses: Vec<Miss>,
    /// Each with its day.
    exams: Vec<(u32, Marks)>,
}

impl Learner {
    /// Records one seat's round at a table, even if it had no decision.
    pub fn record_round(&mut self, now: Duration, verdicts: &[Verdict]) {
        let bet = Tally { bets: 1, ..Tally::default() };
        self.tables += bet;
        self.add_to_day(now, bet);
        for verdict in verdicts {
            self.tables += tally(verdict);
            self.remember(now, verdict, false);
        }
    }

    pub fn progress(&self) -> Progress {
        let mut cells = BTreeMap::new();
        for (&id, memory) in self.chart.iter().chain(&self.indices) {
            memory.add_to(cells.entry(id).or_insert(CellRecord { id, decisions: 0, mistakes: 0, cost: 0.0 }));
        }
        let (cells, exams) = (cells.into_values().collect(), self.exams.clone());
        let spot = |(record, is_index): (CellRecord, bool)| WeakSpot {
            record,
            is_index,
            miss: self.miss(record.id, is_index).cloned(),
        };
        let weakest = self.weakest().into_iter().take(WEAKEST).map(spot).collect();

        let (mut all, days) = (self.tables, self.days.iter().map(|(&day, &tally)| (day, tally)).collect());
        all += self.drills;
        Progress { all, tables: self.tables, drills: self.drills, counting: self.counting, days, weakest, cells, exams }
    }

    /// The hand that was last missed in a cell, by the chart or by an index.
    pub fn miss(&self, cell: CellId, is_index: bool) -> Option<&Miss> {
        self.misses.iter().find(|miss| (miss.cell(), miss.is_index()) == (cell, is_index))
    }

    /// Every cell with a mistake, the worst first, and whether that was in its index.
    fn weakest(&self) -> Vec<(CellRecord, bool)> {
        let memories = [(&self.chart, false), (&self.indices, true)].into_iter();
        let records = memories.flat_map(|(memories, is_index)| {
            memories.iter().map(move |(&id, memory)| {
                let mut record = CellRecord { id, decisions: 0, mistakes: 0, cost: 0.0 };
                memory.add_to(&mut record);
                (record, is_index)
            })
        });
        let mut weakest: Vec<_> = records.filter(|(record, _)| record.mistakes > 0).collect();
        // Right answers since then push an old mistake down the list.
        let weakness = |cell: &CellRecord| cell.cost * (1.0 - cell.accuracy());
        weakest.sort_by(|a, b| weakness(&b.0).total_cmp(&weakness(&a.0)));
        weakest
    }

    pub(super) fn record_exam(&mut self, now: Duration, result: &ExamResult) {
        self.exams.push((day(now), result.marks));
        self.exams.drain(..self.exams.len().saturating_sub(EXAMS_KEPT));
    }

    fn keep(&mut self, miss: &Miss) {
        let key = |miss: &Miss| (miss.cell(), miss.is_index());
        self.misses.retain(|kept| key(kept) != key(miss));
        self.misses.push(miss.clone());
        if self.misses.len() > MISSES_KEPT {
            let weakest = self.weakest().into_iter().take(MISSES_KEPT / 2);
            let weakest: Vec<_> = weakest.map(|(record, is_index)| (record.id, is_index)).collect();
            self.misses.retain(|kept| weakest.contains(&key(kept)));
        }
    }

    pub(super) fn record_play(&mut self, now: Duration, verdict: &Verdict) {
        self.drills += Tally { bets: 1, ..tally(verdict) };
        self.add_to_day(now, Tally { bets: 1, ..Tally::default() });
        self.remember(now, verdict, true);
    }

    pub(super) fn record_count(&mut self, correct: bool) {
        self.counting += Tally { decisions: 1, mistakes: u64::from(!correct), ..Tally::default() };
    }

    /// The cell to ask next, and whether a hand of more than two cards was missed in it.
    pub(super) fn next(
        &self,
        subject: Subject,
        topics: &[Topic],
        now: Duration,
        random: &mut impl Rng,
    ) -> Option<(CellId, Option<bool>)> {
        let memories = if subject == Subject::Chart { &self.chart } else { &self.indices };
        schedule::next(topics, memories, self.moment(now), random)
    }

    /// Whether the player has insured against the chart, and has yet to show that it is put right.
    pub(super) fn owes_insurance(&self, now: Duration) -> bool {
        let memory = self.chart.get(&CellId::INSURANCE);
        memory.is_some_and(|memory| memory.miss().is_some() || memory.is_due(self.moment(now)))
    }

    fn remember(&mut self, now: Duration, verdict: &Verdict, in_drill: bool) {
        self.add_to_day(now, tally(verdict));
        let (moment, Some(recall)) = (self.moment(now), verdict.recall()) else { return };
        let memories = if recall.subject == Subject::Chart { &mut self.chart } else { &mut self.indices };
        let memory = memories.entry(recall.cell).or_default();
        if verdict.correct {
            memory.knew(moment, in_drill);
        } else {
            memory.missed(moment, recall.longer, verdict.cost);
        }
        verdict.miss().inspect(|miss| self.keep(miss));
    }

    fn add_to_day(&mut self, now: Duration, tally: Tally) {
        *self.days.entry(day(now)).or_default() += tally;
        if self.days.len() > DAYS_KEPT {
            self.days.pop_first();
        }
    }

    fn moment(&self, now: Duration) -> Moment {
        Moment::new(self.tables.decisions.wrapping_add(self.drills.decisions) as u32, day(now))
    }
}

fn tally(verdict: &Verdict) -> Tally {
    Tally { decisions: 1, mistakes: u64::from(!verdict.correct), bets: 0, cost: verdict.cost }
}

fn day(now: Duration) -> u32 {
    u32::try_from(now.as_secs() / 86_400).unwrap_or(u32::MAX)
}
