//! A player who tries to finish among the survivors, and not to win the most chips.
//!
//! It remembers nothing: each answer comes from a [`Contest`], which holds only what a seated person sees.

mod choice;
mod forecast;
mod outlook;

use blackjack_engine::{Action, Actions, BetLimits, Chips, Phase, PlayerHand, Rules, SeatNo, Shuffler, Table, View};

use super::affordable;
use crate::Chart;

pub const NAME: &str = "tournament";
pub const DESCRIPTION: &str = "Bets by the standings and the rounds left, to finish first.";

/// Stacks are taken to lie this many usual bets apart, from the highest to the lowest.
const SPREAD_IN_BETS: f64 = 2.8;

/// The next time that players are dropped: an elimination, or the end of the stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cut {
    rounds: u32,
    places: usize,
}

impl Cut {
    /// A cut after this many `rounds`, counting the one being played, which the best `places` survive.
    pub fn new(rounds: u32, places: usize) -> Cut {
        Cut { rounds: rounds.max(1), places: places.max(1) }
    }
}

/// Another player at the table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rival {
    chips: Chips,
    bet: Option<Chips>,
    hands: Vec<PlayerHand>,
    has_played: bool,
}

impl Rival {
    /// One who owns these `chips`, stakes included, and has made this `bet` so far in the round.
    pub fn new(chips: Chips, bet: Option<Chips>) -> Rival {
        Rival { chips, bet, hands: Vec::new(), has_played: false }
    }

    /// The same with cards on the table, which are final if the rival `has_played`.
    pub fn holding(self, hands: &[PlayerHand], has_played: bool) -> Rival {
        Rival { hands: hands.to_vec(), has_played, ..self }
    }
}

/// How a tournament stands for one player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contest {
    chips: Chips,
    /// After a split: the hands other than the one being played, and whether each is final.
    other_hands: Vec<(PlayerHand, bool)>,
    rivals: Vec<Rival>,
    limits: BetLimits,
    cut: Cut,
}

impl Contest {
    /// For a player who owns these `chips`, stakes included.
    pub fn new(chips: Chips, rivals: Vec<Rival>, limits: BetLimits, cut: Cut) -> Contest {
        Contest { chips, other_hands: Vec::new(), rivals, limits, cut }
    }

    /// What `seat` sees at a table where everyone has one seat. `None` if it is free.
    pub fn at<S: Shuffler>(table: &Table<S>, seat: SeatNo, cut: Cut) -> Option<Contest> {
        let chips = |seat| table.player_in(seat).map(|player| table.balance(player) + table.staked(player));
        let own_place = table.seats_in_turn().position(|other| other == seat)?;
        let others = table.seats_in_turn().enumerate().filter(|&(place, _)| place != own_place);
        let rivals = others.filter_map(|(place, other)| {
            let has_played = place < own_place && table.phase() != Phase::Insurance;
            Some(Rival::new(chips(other)?, table.bet_on(other)).holding(table.hands(other), has_played))
        });
        let playing = table.turn().filter(|turn| turn.seat == seat).map_or(0, |turn| usize::from(turn.hand));
        let own = table.hands(seat).iter().enumerate().filter(|&(index, _)| index != playing);
        let other_hands = own.map(|(index, hand)| (hand.clone(), index < playing)).collect();
        Some(Contest { other_hands, ..Contest::new(chips(seat)?, rivals.collect(), table.limits(), cut) })
    }

    /// A legal bet, or `None` if the player cannot cover the minimum. The `chart` is the one for these `rules`.
    pub fn bet(&self, rules: &Rules, chart: &Chart) -> Option<u32> {
        let wanted = match self.rival_to_beat() {
            None => 0.0,
            Some(_) => choice::bet(self, rules, chart),
        };
        affordable(wanted.ceil() as u32, self.chips, self.limits)
    }

    /// One of `view.actions`: the chart's, unless another is likelier to survive the cut.
    pub fn act(&self, view: &View, chart: &Chart) -> Action {
        let trifling = self.cut.rounds > 1 && view.bet.to_f64() < self.usual_bet() / 10.0;
        let knows_its_hands = usize::from(view.hands) == self.other_hands.len() + 1;
        // The forecast looks neither past an offer of early surrender nor at a Charlie, a bonus, a rescue or a free split.
        let near_charlie = view.hand.cards().len() > 2 && view.rules.is_charlie(view.hand.cards().len() + 2);
        let near_bonus = view.rules.bonus_21s() && view.hand.size() > 3;
        let is_raised = view.stake.is_doubled() || view.free().contains(Action::Split);
        let is_unforeseen = view.actions == Actions::EARLY_SURRENDER || near_charlie || near_bonus || is_raised;
        if trifling || is_unforeseen || !knows_its_hands || self.rival_to_beat().is_none() {
            return chart.action(view);
        }
        choice::act(self, view, chart)
    }

    /// The rival who holds the last place that survives, if there are enough of them to fill the places.
    fn rival_to_beat(&self) -> Option<&Rival> {
        let mut rivals: Vec<_> = self.rivals.iter().collect();
        rivals.sort_by_key(|rival| std::cmp::Reverse(rival.chips));
        rivals.get(self.cut.places - 1).copied()
    }

    /// What the rivals seem to stake: judged by their bets so far, and by how far their stacks have spread.
    fn usual_bet(&self) -> f64 {
        let stacks = self.rivals.iter().map(|rival| rival.chips);
        let spread = (stacks.clone().max().unwrap_or_default() - stacks.min().unwrap_or_default()).to_f64();
        let bets = self.rivals.iter().filter_map(|rival| rival.bet);
        let (lowest, highest) = (f64::from(self.limits.min()), f64::from(self.limits.max()));
        let seen = bets.clone().sum::<Chips>().to_f64() / bets.count().max(1) as f64;
        (spread / SPREAD_IN_BETS).max(seen).min(highest / 2.0).max(lowest)
    }
}
