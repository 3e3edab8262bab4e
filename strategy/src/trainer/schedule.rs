//! Which cell to ask next.

use std::collections::BTreeMap;
use std::ops::Range;

use rand::{Rng, RngExt};

use super::CellId;
use super::memory::{Memory, Moment};
use super::syllabus::Topic;

/// A miss comes back after this many decisions: long enough that it has to be recalled. Misses that are older
/// than that wait for the newer ones, so that a backlog from the tables cannot delay them.
const RETURN: Range<u32> = 5..10;
/// Lapses that cost much more than this are too plain for most people to make.
const OBVIOUS: f64 = 0.25;
/// Each of this many latest decisions halves the score of cells with its upcard, or tens would fill a first sitting.
const RECENT: u32 = 4;

/// In order: a miss whose turn has come, any older miss, a review that is due, and then by turns a new cell or
/// the one whose fading costs most. A miss comes with whether its hand had more than two cards.
pub(super) fn next(
    topics: &[Topic],
    memories: &BTreeMap<CellId, Memory>,
    now: Moment,
    random: &mut impl Rng,
) -> Option<(CellId, Option<bool>)> {
    let met = || topics.iter().filter_map(|topic| Some((topic, memories.get(&topic.cell())?)));
    let misses = || met().filter(|(_, memory)| memory.miss().is_some());
    let new_first = random.random_bool(0.5);
    let recent: Vec<_> = met().filter(|(_, m)| m.age(now) < RECENT).map(|(topic, _)| topic.cell().upcard()).collect();
    let variety = |cell: CellId| recent.iter().filter(|&&upcard| upcard == cell.upcard()).map(|_| 0.5).product::<f64>();
    let mut dearest = |among: &mut dyn Iterator<Item = (&Topic, f64)>| {
        // The jitter keeps the order from being learnt in place of the cells.
        let scored = among.map(|(topic, risk)| {
            (topic.cell(), topic.weight() * risk * variety(topic.cell()) * random.random_range(0.25..1.0))
        });
        scored.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(cell, _)| cell)
    };
    let unmet = || topics.iter().filter(|topic| !memories.contains_key(&topic.cell()));
    let new = || unmet().map(|topic| (topic, 1.0 / (1.0 + (topic.gap() / OBVIOUS).powi(4))));
    let settled = || met().filter(|(_, memory)| memory.miss().is_none() && memory.age(now) >= RETURN.start);

    let returning = misses().filter(|(_, memory)| RETURN.contains(&memory.age(now)));
    let cell = (returning.max_by_key(|(_, memory)| memory.age(now)).map(|(topic, _)| topic.cell()))
        .or_else(|| dearest(&mut misses().filter(|(_, m)| m.age(now) >= RETURN.end).map(|(topic, _)| (topic, 1.0))))
        .or_else(|| dearest(&mut met().filter(|(_, m)| m.is_due(now)).map(|(topic, _)| (topic, 1.0))))
        .or_else(|| dearest(&mut new().filter(|_| new_first)))
        .or_else(|| dearest(&mut settled().map(|(topic, memory)| (topic, memory.risk(now)))))
        .or_else(|| dearest(&mut new()))
        .or_else(|| met().max_by_key(|(_, memory)| memory.age(now)).map(|(topic, _)| topic.cell()))?;
    Some((cell, memories.get(&cell).and_then(Memory::miss)))
}
