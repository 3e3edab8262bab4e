//! The flags that describe a counter.

use std::path::PathBuf;

use anyhow::ensure;
use blackjack_engine::{MAX_SEATS_EACH, Rules};
use blackjack_strategy::{Bot, DeckEstimate, Entry, Method, Plan, Ramp, Rounding, System};

use crate::options::{COUNTS, count, number, percent};
use crate::sim::PlayerKind;

/// How the count is kept where no flag says.
#[derive(Clone, Copy)]
pub(crate) enum Precision {
    Exact,
    AsPeopleDo,
}

impl Precision {
    pub(crate) fn plan(self, rules: Rules, system: System) -> Plan {
        let usual = Plan::usual(rules, system);
        match self {
            Precision::Exact => Plan { rounding: Rounding::Exact, deck_estimate: DeckEstimate::Exact, ..usual },
            Precision::AsPeopleDo => usual,
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Counting")]
pub(crate) struct CountFlags {
    /// What is done with a true count's fraction: floor, truncate, round or exact [default: floor; for simulate and
    /// careers, exact]
    #[arg(long, value_name = "HOW")]
    true_count: Option<Rounding>,
    /// To how much of a deck the unseen cards are judged: whole, half, quarter or exact [default: half, or quarter
    /// with one or two decks; for simulate and careers, exact]
    #[arg(long, value_name = "HOW")]
    deck_estimate: Option<DeckEstimate>,
    /// Leave out the ace side count that omega-2, hi-opt-1 and hi-opt-2 bet with
    #[arg(long)]
    no_side_count: bool,
}

impl CountFlags {
    pub(crate) fn change(&self, plan: Plan) -> anyhow::Result<Plan> {
        Ok(Plan {
            system: plan.system.with_ace_side_count(plan.system.has_ace_side_count() && !self.no_side_count)?,
            rounding: self.true_count.unwrap_or(plan.rounding),
            deck_estimate: self.deck_estimate.unwrap_or(plan.deck_estimate),
            ..plan
        })
    }

    pub(crate) fn is_given(&self) -> bool {
        self.true_count.is_some() || self.deck_estimate.is_some()
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Counting")]
pub(crate) struct BackCounting {
    /// Sit out the rounds that start below this count [default: 0, or the running count that stands for it]
    #[arg(long, value_name = "COUNT", allow_negative_numbers = true, value_parser = number(COUNTS))]
    #[arg(conflicts_with_all = ["enter", "leave"])]
    sit_out_below: Option<f64>,
    /// Never sit out
    #[arg(long, conflicts_with_all = ["sit_out_below", "enter", "leave"])]
    play_all: bool,
    /// Back-count: watch each shoe until this count
    #[arg(long, value_name = "COUNT", allow_negative_numbers = true, value_parser = number(COUNTS))]
    enter: Option<f64>,
    /// Once in, play until the count is below this [default: the count to enter at]
    #[arg(long, value_name = "COUNT", allow_negative_numbers = true, value_parser = number(COUNTS))]
    leave: Option<f64>,
}

impl BackCounting {
    /// `None` if every round is played.
    pub(crate) fn entry(&self, method: &Method, plan: Option<&Plan>) -> anyhow::Result<Option<Entry>> {
        let leave = match (self.leave.or(self.sit_out_below).or(self.enter), plan) {
            _ if self.play_all => return Ok(None),
            (None, Some(plan)) => return Ok(plan.entry),
            (leave, _) => leave.unwrap_or_else(|| method.neutral()),
        };
        let enter = self.enter.unwrap_or(leave);
        ensure!(leave <= enter, "--leave cannot be above --enter.");
        Ok(Some(Entry { enter, leave }))
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Counting")]
pub(crate) struct CounterFlags {
    #[command(flatten)]
    pub(super) count_flags: CountFlags,
    #[command(flatten)]
    pub(super) back_counting: BackCounting,
    /// How many hands to play, with the whole bet on each [default: as the ramp says, or 1]
    #[arg(long, value_name = "N", value_parser = count(1..=MAX_SEATS_EACH.into()))]
    hands: Option<u64>,
    /// Play one hand below this count
    #[arg(long, value_name = "COUNT", allow_negative_numbers = true, value_parser = number(COUNTS))]
    hands_from: Option<f64>,
    /// Mistakes in 100 rounds. Half put the count out by one until the shuffle, and half misplay a hand
    #[arg(long, value_name = "PERCENT", default_value = "0", value_parser = percent(0.0..=100.0))]
    pub(super) mistakes: f64,
    /// Play your own chart in place of basic strategy
    #[arg(long, value_name = "FILE.csv")]
    pub(super) strategy: Option<PathBuf>,
}

impl CounterFlags {
    /// Whether some flag would mean nothing to a player who does not count.
    pub(crate) fn need_a_counter(&self) -> bool {
        self.mistakes > 0.0 || self.back_counting.enter.or(self.back_counting.leave).is_some()
    }

    /// Refuses flags that none of the `players` would heed.
    pub(crate) fn suit(&self, players: &[PlayerKind], need_a_counter: bool) -> anyhow::Result<()> {
        ensure!(
            !need_a_counter || players.iter().any(|kind| kind.counts()),
            "--plan, --system, --ramp, --indices, --enter, --leave or --mistakes needs --player counter or --player perfect."
        );
        let reads_chart = |kind: &PlayerKind| matches!(kind, PlayerKind::Bot(Bot::Basic | Bot::Counter));
        ensure!(
            !self.has_own_chart() || players.iter().any(reads_chart),
            "--strategy needs --player basic or --player counter."
        );
        Ok(())
    }

    pub(super) fn with_hands(&self, ramp: &Ramp) -> anyhow::Result<Ramp> {
        ensure!(self.hands > Some(1) || self.hands_from.is_none(), "--hands-from needs --hands 2 or --hands 3.");
        Ok(self.hands.map_or_else(|| ramp.clone(), |hands| ramp.with_hands(hands as u8, self.hands_from)))
    }

    pub(super) fn has_own_chart(&self) -> bool {
        self.strategy.is_some()
    }
}
