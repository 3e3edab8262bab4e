//! A plan as the trainer teaches it. A *count* is its true count, or its running count if it goes by that.

use blackjack_engine::{Action, SystemName, Unseen};

use super::words::{self, signed};
use crate::position::Position;
use crate::{
    Chart, DeckEstimate, Entry, Indices, Method, Plan, Playbook, Rounding, Row, RunningCount, Stake, Strategy, System,
};

#[derive(Clone, Copy)]
pub(super) struct Counting<'a> {
    book: &'a Playbook,
    strategy: &'a Strategy,
}

impl<'a> Counting<'a> {
    pub(super) fn new(book: &'a Playbook, strategy: &'a Strategy) -> Counting<'a> {
        Counting { book, strategy }
    }

    pub(super) fn book(self) -> &'a Playbook {
        self.book
    }

    pub(super) fn strategy(self) -> &'a Strategy {
        self.strategy
    }

    pub(super) fn plan(self) -> &'a Plan {
        self.strategy.plan()
    }

    pub(super) fn indices(self) -> &'a Indices {
        self.strategy.derived(self.book)
    }

    pub(super) fn method(self) -> &'a Method {
        self.strategy.method()
    }

    pub(super) fn is_running(self) -> bool {
        self.method().system().goes_by_running_count()
    }

    pub(super) fn scale(self) -> f64 {
        self.method().system().scale()
    }

    /// In cards: no finer than the plan judges a tray, nor than the quarter of a deck to which one is drawn.
    pub(super) fn tray_step(self) -> u16 {
        let deck = self.book.rules().deck_size();
        self.plan().deck_estimate.cards(deck).max(deck / 4)
    }

    /// The count with no rounding, of it or of the decks left.
    pub(super) fn exact(self, count: &RunningCount, is_for_bet: bool) -> f64 {
        self.method().unrounded(count, is_for_bet)
    }

    /// The counts that someone a little out might have. Nobody judges the decks left exactly, and published running
    /// counts differ by one.
    pub(super) fn within_slack(self, count: f64, exact: f64) -> impl Iterator<Item = f64> {
        let slack = if self.is_running() { 1.0 } else { 0.5 * self.scale() };
        [exact - slack, exact, exact + slack].map(|it| self.method().rounded(it)).into_iter().chain([count])
    }

    pub(super) fn play(self, position: &Position, count: f64) -> Action {
        let plays = self.strategy.plays();
        if position.is_insurance() && plays.insurance().is_some_and(|index| count >= index) {
            return Action::Insure;
        }
        position.by_chart(plays.chart(count))
    }

    /// Why `taken` is wrong, with a space before it, if an index calls for it with other hands of the same total.
    pub(super) fn exception(self, position: &Position, count: f64, taken: Action) -> String {
        let (chart, holding) = (self.strategy.chart(), position.holding());
        let usual = |chart: &Chart| chart.cell_at(Row::of(holding.hand), position.upcard()).action(position.actions());
        let is_indexed = usual(self.strategy.plays().chart(count)) == taken && usual(chart) != taken;
        let note = chart.index_note(chart.layout().page_for(&holding)).filter(|_| is_indexed);
        note.map(|note| format!(" {note}")).unwrap_or_default()
    }

    /// The same cards, in the shoe that is typical of a count.
    pub(super) fn picture(self, position: Position, count: f64) -> Position {
        position.at_count(self.method().system(), self.method().true_count_at(count))
    }

    pub(super) fn edge(self, count: f64) -> f64 {
        self.edge_at(self.method().true_count_at(count))
    }

    pub(super) fn edge_at(self, true_count: f64) -> f64 {
        self.indices().edge(true_count)
    }

    /// `a true count of +2`.
    pub(super) fn phrase(self, count: f64) -> String {
        format!("a {} of {}", self.method().count_name(), signed(count))
    }

    /// `None` where the plan sits out.
    pub(super) fn stake(self, count: f64, was_playing: bool) -> Option<Stake> {
        self.plan().entry.is_none_or(|entry| entry.plays(count, was_playing)).then(|| self.plan().ramp.at(count))
    }

    /// `25`, `1 unit` or `75 on each of 2 hands`.
    pub(super) fn stake_in_words(self, stake: Stake) -> String {
        let unit = match self.plan().ramp.unit() {
            Some(_) => "",
            None if stake.units == 1.0 => " unit",
            None => " units",
        };
        let hands = if stake.hands > 1 { format!(" on each of {} hands", stake.hands) } else { String::new() };
        format!("{}{unit}{hands}", self.plan().ramp.amount(stake))
    }

    pub(super) fn ramp_in_words(self) -> String {
        let ramp = &self.plan().ramp;
        let lowest = self.stake_in_words(ramp.at(f64::NEG_INFINITY));
        let step = |&(from, stake): &(f64, Stake)| {
            format!("{} from {}", self.stake_in_words(stake).replace(" units", ""), signed(from))
        };
        let entry = match self.plan().entry {
            None => String::new(),
            Some(Entry { enter, leave }) if enter == leave => format!(" Sit out below {}.", signed(leave)),
            Some(Entry { enter, leave }) => {
                format!(" Enter a shoe at {}, and leave below {}.", signed(enter), signed(leave))
            }
        };
        match words::list(&ramp.steps().iter().map(step).collect::<Vec<_>>(), "and") {
            steps if steps.is_empty() => format!("The ramp always bets {lowest}.{entry}"),
            steps => format!("The ramp bets {lowest} at a low count, then {steps}.{entry}"),
        }
    }

    /// `Judge the cards left to half a deck, and round the true count down.`
    pub(super) fn rounding_in_words(self) -> String {
        let judge = match self.plan().deck_estimate {
            DeckEstimate::Whole => "Judge the cards left to a whole deck",
            DeckEstimate::Half => "Judge the cards left to half a deck",
            DeckEstimate::Quarter => "Judge the cards left to a quarter of a deck",
            DeckEstimate::Exact => "Divide by the exact decks left",
        };
        let round = match self.plan().rounding {
            Rounding::Floor => "round the true count down",
            Rounding::Truncate => "round the true count toward zero",
            Rounding::Round => "round the true count to the nearest",
            Rounding::Exact => "keep the true count's fraction",
        };
        format!("{judge}, and {round}.")
    }

    pub(super) fn in_words(self) -> Vec<String> {
        let (system, decks) = (self.method().system(), self.book.rules().decks());
        let rounding = (!self.is_running()).then(|| self.rounding_in_words());
        let aces = system.has_ace_side_count().then(|| "For bets, count each ace to spare as a ten.".into());
        let chart = match self.plan().chart.len() {
            0 => "basic strategy",
            _ => "your own chart",
        };
        let plays = match self.strategy.deviations().len() {
            0 => format!("Play {chart}, with no indices."),
            1 => format!("Play {chart}, with 1 index."),
            count => format!("Play {chart}, with {count} indices."),
        };
        let has_indices = !self.strategy.deviations().is_empty();
        [system_in_words(system, decks)]
            .into_iter()
            .chain(rounding)
            .chain(aces)
            .chain([self.ramp_in_words(), plays])
            .chain(self.strategy.chart().index_notes().filter(|_| has_indices).map(String::from))
            .collect()
    }
}

fn title(system: &System) -> &'static str {
    system.name().map_or("your system", SystemName::title)
}

fn system_in_words(system: &System, decks: u8) -> String {
    let from =
        system.initial_count(decks).map(|start| format!(" It starts at {}, and needs no true count.", signed(start)));
    let short = if system.deck_size() < 52.0 { " for 48-card decks" } else { "" };
    format!("In {}{short}, {}.{}", title(system), tags_in_words(system), from.unwrap_or_default())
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
    pub fn of(system: impl Into<System>, unseen: &Unseen) -> Reading {
        let system = system.into().for_deck(unseen.has_pip_tens());
        let (deck, left) = (system.deck_size(), f64::from(unseen.counts().iter().sum::<u16>()));
        let count =
            |system: &System| RunningCount::of(system, unseen.decks(), unseen.counts(), Some(unseen.red_sevens()));
        let start = system.initial_count(unseen.decks());
        let (running, decks_left) = (start.unwrap_or(0.0) + count(&system).tags(), left / deck);
        let true_count = start.is_none().then(|| count(&system).true_count());
        let spare = f64::from(unseen.counts()[0]) - left / (deck / 4.0);
        let aces = system.has_ace_side_count().then(|| (spare, count(&system.for_betting()).true_count()));

        let converted = true_count.map(|count| format!(", true count {}", signed(count))).unwrap_or_default();
        let mut text = format!(
            "{}: running count {}{converted}, {decks_left:.1} decks left.",
            words::capital(title(&system)),
            signed(running)
        );
        if let Some((spare, count)) = aces {
            text += &format!(" Aces to spare: {}, so bet as at {}.", signed(spare), signed(count));
        }
        let tags = system_in_words(&system, unseen.decks());
        Reading { running, true_count, decks_left, aces, text, tags }
    }
}
