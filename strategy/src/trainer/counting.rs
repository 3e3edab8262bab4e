//! A named system as the trainer teaches it. A *count* is its true count, or its running count if it goes by that.

use blackjack_engine::{SystemName, Unseen};

use super::words::{self, signed};
use crate::position::Position;
use crate::{Indices, Method, Playbook, RunningCount, System};

const STEPS: [(f64, f64); 4] = [(2.0, 2.0), (3.0, 4.0), (4.0, 6.0), (5.0, 8.0)];

#[derive(Clone, Copy)]
pub(super) struct Counting<'a> {
    indices: &'a Indices,
}

impl<'a> Counting<'a> {
    pub(super) fn new(book: &'a Playbook, system: SystemName) -> Counting<'a> {
        Counting { indices: book.named_indices(system) }
    }

    pub(super) fn indices(self) -> &'a Indices {
        self.indices
    }

    pub(super) fn method(self) -> &'a Method {
        self.indices.method()
    }

    pub(super) fn is_running(self) -> bool {
        self.indices.system().goes_by_running_count()
    }

    pub(super) fn scale(self) -> f64 {
        self.indices.system().scale()
    }

    /// The count that stands for an exact true count.
    pub(super) fn index(self, true_count: f64) -> f64 {
        if self.is_running() { self.method().count_at(true_count) } else { true_count }
    }

    /// The count that is as unusual as this true count is in Hi-Lo.
    pub(super) fn like_hi_lo(self, true_count: f64) -> f64 {
        self.index(true_count * self.scale())
    }

    /// How far out a count may be. Nobody judges the decks left exactly, and published running counts differ by one.
    pub(super) fn slack(self) -> f64 {
        if self.is_running() { 1.0 } else { 0.5 * self.scale() }
    }

    /// The same cards, in the shoe that is typical of a count.
    pub(super) fn picture(self, position: Position, count: f64) -> Position {
        position.at_count(self.indices.system(), self.method().true_count_at(count))
    }

    pub(super) fn edge(self, count: f64) -> f64 {
        self.indices.edge(self.method().true_count_at(count))
    }

    /// `a true count of +2`.
    pub(super) fn phrase(self, count: f64) -> String {
        format!("a {} of {}", self.method().count_name(), signed(count))
    }

    /// The counts from which the bet rises, each with its units.
    pub(super) fn ramp(self) -> impl DoubleEndedIterator<Item = (f64, u32)> {
        STEPS.into_iter().map(move |(from, units)| (self.like_hi_lo(from).round(), units as u32))
    }

    pub(super) fn units(self, count: f64) -> u32 {
        self.ramp().rfind(|&(from, _)| count >= from).map_or(1, |(_, units)| units)
    }

    pub(super) fn ramp_in_words(self) -> String {
        let steps: Vec<_> = self.ramp().map(|(from, units)| format!("{units} from {}", signed(from))).collect();
        format!("The ramp bets 1 unit at a low count, then {}.", words::list(&steps, "and"))
    }
}

/// `2 to 6 count +1, 7 to 9 count 0, and tens and aces count -1`.
pub(super) fn tags_in_words(system: &System) -> String {
    let differs = |value| system.tag(value, true) != system.tag(value, false);
    let mut groups: Vec<(f64, Vec<(usize, String)>)> = Vec::new();
    for (value, is_red) in (1..10).chain([0]).flat_map(|value| [(value, true), (value, false)]) {
        let name = match value {
            _ if differs(value) => format!("{} {}s", if is_red { "red" } else { "black" }, value + 1),
            _ if !is_red => continue,
            0 => "aces".into(),
            9 => "tens".into(),
            _ => (value + 1).to_string(),
        };
        match groups.iter_mut().find(|(tag, _)| *tag == system.tag(value, is_red)) {
            Some((_, cards)) => cards.push((value, name)),
            None => groups.push((system.tag(value, is_red), vec![(value, name)])),
        }
    }
    let clauses = groups.iter().map(|(tag, cards)| {
        let runs = cards.chunk_by(|a, b| a.0 + 1 == b.0 && a.1.len() + b.1.len() == 2).flat_map(|run| match run {
            [first, _, .., last] => vec![format!("{} to {}", first.1, last.1)],
            _ => run.iter().map(|card| card.1.clone()).collect(),
        });
        let cards = words::list(&runs.collect::<Vec<_>>(), "and");
        format!("{cards} {} {}", if cards.len() == 1 { "counts" } else { "count" }, signed(*tag))
    });
    let mut clauses: Vec<_> = clauses.collect();
    let joint = if clauses.iter().any(|clause| clause.contains(',')) { "; " } else { ", " };
    clauses.last_mut().into_iter().for_each(|last| last.insert_str(0, "and "));
    clauses.join(joint)
}

/// Where a shoe's count stands in one system.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    /// With the number that the system starts from.
    pub running: f64,
    /// `None` if the system goes by the running count.
    pub true_count: Option<f64>,
    pub decks_left: f64,
    /// With a side count: how many more aces are unseen than in as many average cards, and the true count for bets.
    pub aces: Option<(f64, f64)>,
    /// All that, in a sentence or two.
    pub text: String,
    /// The system's tags, in a sentence.
    pub tags: String,
}

impl Reading {
    pub fn of(name: SystemName, unseen: &Unseen) -> Reading {
        let system = System::from(name).for_deck(unseen.has_pip_tens());
        let (deck, left) = (system.deck_size(), f64::from(unseen.counts().iter().sum::<u16>()));
        let count =
            |system: &System| RunningCount::of(system, unseen.decks(), unseen.counts(), Some(unseen.red_sevens()));
        let start = system.initial_count(unseen.decks());
        let (running, decks_left) = (start.unwrap_or(0.0) + count(&system).tags(), left / deck);
        let true_count = start.is_none().then(|| count(&system).true_count());
        let spare = f64::from(unseen.counts()[0]) - left / (deck / 4.0);
        let aces = system.has_ace_side_count().then(|| (spare, count(&system.for_betting()).true_count()));

        let converted = true_count.map(|count| format!(", true count {}", signed(count))).unwrap_or_default();
        let mut text =
            format!("{}: running count {}{converted}, {decks_left:.1} decks left.", name.title(), signed(running));
        if let Some((spare, count)) = aces {
            text += &format!(" Aces to spare: {}, so bet as at {}.", signed(spare), signed(count));
        }
        let from = start.map(|start| format!(" It starts at {}, and needs no true count.", signed(start)));
        let decks = if unseen.has_pip_tens() { "" } else { " for 48-card decks" };
        let tags = format!("In {}{decks}, {}.{}", name.title(), tags_in_words(&system), from.unwrap_or_default());
        Reading { running, true_count, decks_left, aces, text, tags }
    }
}
