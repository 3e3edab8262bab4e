//! One player at the engine's table, a shoe to an episode.

use blackjack_engine::{
    Action, Actions, BetLimits, Chips, Event, Phase, PlayerHand, Purse, SeatNo, Sink, Table, Turn, Unseen, View,
    WantedCard,
};
use blackjack_protocol::message::Seen;
use blackjack_strategy::{Analysis, Evaluation, Observation, Situation};

use crate::encoding::{Choice, Legal, Prompt};
use crate::render;
use crate::setup::Setup;
use crate::shoes::Shoes;

const ACCEPTED: &str = "the table accepts what it offers to a player who never lacks chips";

pub(crate) struct Game {
    table: Table<Shoes>,
    seat: SeatNo,
    watcher: Watcher,
    /// How many have begun since the seed.
    episodes: u64,
    /// In units, which are chips here.
    bet: u32,
    legal: Legal,
    /// Kept only for rendering.
    last_round: String,
}

struct Watcher {
    /// Not kept up for an episode of one round, whose cards are all still on the table.
    unseen: Option<Unseen>,
    /// Since the last reward.
    net: Chips,
    is_over: bool,
}

impl Sink for Watcher {
    #[inline(always)]
    fn emit(&mut self, event: Event<'_>) {
        if let Some(unseen) = &mut self.unseen {
            unseen.observe(&event);
        }
        match event {
            Event::Result(result) => self.net += result.net,
            Event::Shuffle { .. } => self.is_over = true,
            // Any shuffle before the last card of a round is not the end of the shoe.
            Event::RoundOver { .. } => self.is_over = false,
            _ => {}
        }
    }
}

pub(crate) struct Step {
    pub(crate) reward: f64,
    pub(crate) is_over: bool,
    pub(crate) was_illegal: bool,
}

impl Game {
    /// A game that has ended so many `episodes`, and waits for [`Game::begin`]. The `wanted` cards come first.
    #[inline(never)]
    pub(crate) fn new(setup: &Setup, shoes: Shoes, episodes: u64, wanted: Vec<WantedCard>) -> Game {
        let limits = BetLimits::new(1, BetLimits::HIGHEST).expect("these are the widest limits");
        let mut table = Table::new(*setup.rules(), limits, 1, shoes, wanted);
        let (_, seat) = table.sit(Purse::new(Chips::from_tenths(i64::MAX / 2)), None).expect(ACCEPTED);
        let unseen = setup.encoding().has_shoe().then(|| Unseen::of(setup.rules()));
        let watcher = Watcher { unseen, net: Chips::ZERO, is_over: true };
        Game { table, seat, watcher, episodes, bet: 0, legal: Legal::default(), last_round: String::new() }
    }

    pub(crate) fn episodes(&self) -> u64 {
        self.episodes
    }

    #[inline]
    pub(crate) fn is_over(&self) -> bool {
        self.watcher.is_over & (self.table.phase() == Phase::Betting)
    }

    /// As of the last [`Game::show`].
    #[inline]
    pub(crate) fn legal(&self) -> Legal {
        self.legal
    }

    /// Starts on the next shoe, and gives up any that is in use.
    #[inline(always)]
    pub(crate) fn begin(&mut self, setup: &Setup) {
        if !self.is_over() {
            *self = Game::new(setup, self.table.shuffler().clone(), self.episodes, Vec::new());
        }
        self.table.shuffler_mut().select(self.episodes);
        (self.episodes, self.watcher.is_over) = (self.episodes + 1, false);
        self.last_round.clear();
        if !setup.encoding().has_shoe() {
            self.deal(1);
        }
    }

    /// Answers the last [`Game::show`] of an episode that is not over.
    #[inline(always)]
    pub(crate) fn step(&mut self, setup: &Setup, index: usize) -> Step {
        let taken = self.legal.or_safest(index);
        match setup.encoding().choice(taken) {
            Choice::Bet(units) => self.deal(units),
            Choice::Act(_) if self.table.phase() == Phase::Over => {}
            Choice::Act(action) => self.table.act(self.seat, action, &mut self.watcher).expect(ACCEPTED),
        }
        if self.table.phase() == Phase::Over {
            if setup.renders() {
                self.last_round = render::settled(&self.table, self.seat);
            }
            self.table.settle(&mut self.watcher).expect(ACCEPTED);
            self.bet = 0;
        }
        let reward = std::mem::take(&mut self.watcher.net).to_f64();
        Step { reward, is_over: self.is_over(), was_illegal: taken != index }
    }

    fn deal(&mut self, units: u32) {
        self.bet = units;
        self.table.bet_and_deal(self.seat, units, &mut self.watcher).expect(ACCEPTED);
    }

    /// Writes what the player is asked into an observation and a mask of zeros.
    #[inline(always)]
    pub(crate) fn show(&mut self, setup: &Setup, observation: &mut [i64], mask: &mut [i8]) {
        if self.is_over() {
            self.legal = Legal::default();
            return self.legal.write(mask);
        }
        let mut prompt = match self.view() {
            Some(view) => Prompt::hand(Observation::of(&view)),
            None => Prompt::bet(setup.encoding().bets().len()),
        };
        if let Some(unseen) = &self.watcher.unseen {
            prompt = prompt.in_shoe(self.bet, Seen::from(unseen).counts);
        }
        self.legal = prompt.legal();
        prompt.write(observation);
        self.legal.write(mask);
    }

    /// The hand in play. It has no actions if the deal has ended the round.
    #[inline]
    fn view(&self) -> Option<View<'_>> {
        let no_choice = Turn { number: 0, seat: self.seat, hand: 0, actions: Actions::NONE };
        self.table.view(self.table.turn().unwrap_or(no_choice))
    }

    fn unseen(&self) -> Unseen {
        self.watcher.unseen.unwrap_or_else(|| {
            let (mut unseen, dealer) = (Unseen::of(self.table.rules()), self.table.dealer());
            for hand in self.table.hands(self.seat).iter().map(PlayerHand::hand).chain([dealer]) {
                hand.cards().iter().for_each(|&card| unseen.observe(&Event::Reveal { card, hand }));
            }
            unseen
        })
    }

    /// What each action would bring in this round, in units, with best play after it. An illegal one has NaN.
    pub(crate) fn action_values(&self, setup: &Setup) -> Vec<f64> {
        let (unseen, mut values) = (&self.unseen(), vec![f64::NAN; setup.encoding().actions()]);
        match self.view() {
            Some(view) if !view.actions.is_empty() => {
                let is_insurance = view.actions == Actions::INSURANCE;
                let hand = if is_insurance { Evaluation::before_insurance(&view, unseen) } else { 0.0 };
                for (action, value) in Situation::new(&view, unseen).values().iter() {
                    values[action as usize] = f64::from(self.bet) * (hand + value);
                }
            }
            None if !self.is_over() => {
                let from = |shoe: &Unseen| Analysis::return_percent_from(setup.rules(), shoe.counts());
                // The last few cards are played out with the discards, which make nearly a full shoe.
                let percent = from(unseen).or_else(|_| from(&unseen.refilled())).unwrap_or(f64::NAN);
                for (value, &units) in values[Action::ALL.len()..].iter_mut().zip(setup.encoding().bets()) {
                    *value = f64::from(units) * percent / 100.0;
                }
            }
            _ => values[Action::Stand as usize] = render::net(&self.table).to_f64(),
        }
        values
    }

    pub(crate) fn render(&self, setup: &Setup) -> String {
        match self.table.phase() {
            Phase::Betting if self.is_over() => self.last_round.clone(),
            Phase::Betting => format!("{}{}", self.last_round, render::bets(&self.table, setup.encoding().bets())),
            _ => render::in_play(&self.table, self.seat),
        }
    }
}
