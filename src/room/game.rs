//! The engine's table, with what an onlooker knows of it. Its events come out as drafts of the wire's.

use std::sync::Arc;

use blackjack_engine::{
    Action, Card, Chips, Event, Hand, Phase, PlayerId as Slot, Refusal, SeatNo, Sink, Table, Turn, Unseen,
};
use blackjack_protocol::Message;
use blackjack_protocol::message::{HandView, SeatNet, SideStake, Stack, TurnView};

use super::commitments::{TableShuffler, shoes_lost};
use super::outbox::{Draft, Outbox};
use super::results;
use crate::model::Spec;
use crate::model::stored::{self, InPlay};

const DEALER: u8 = 0;
/// After a crash, turns are numbered this far on, so that an answer sent again cannot fit a new one.
const TURNS_SKIPPED: u64 = 10_000;

pub(super) type Engine = Table<TableShuffler>;

pub(super) struct Game {
    table: Engine,
    /// The rules as typed, which each stored round names.
    rules_text: Arc<str>,
    unseen: Unseen,
    /// The open round's, by seat and hand.
    actions: Vec<(u8, u8, Action)>,
}

/// Takes the engine's events during one call.
pub(super) struct Recorder<'a> {
    unseen: &'a mut Unseen,
    actions: &'a mut Vec<(u8, u8, Action)>,
    steps: Vec<Step>,
    /// Marks the next action as the clock's.
    timed_out: bool,
    nets: Vec<SeatNet>,
}

/// All but the first need the table, which is busy while it emits them.
enum Step {
    Ready(Draft),
    Turn(Turn),
    Shuffle { cards: u16, discards: bool },
    Insured { seat: SeatNo, stake: Chips },
}

fn empty_table(spec: &Spec, shuffler: TableShuffler) -> Engine {
    let wanted = spec.lent.as_ref().map(|lent| lent.cards.clone()).unwrap_or_default();
    Table::new(spec.rules, spec.limits(), spec.settings.seats, shuffler, wanted)
}

impl Game {
    pub(super) fn new(spec: &Spec, secret: [u8; 32]) -> Game {
        Game::at(empty_table(spec, TableShuffler::new(spec, secret)))
    }

    fn at(table: Engine) -> Game {
        Game {
            unseen: Unseen::of(table.rules()),
            rules_text: table.rules().to_string().into(),
            table,
            actions: Vec::new(),
        }
    }

    /// The game as a clean stop left it, if there was one.
    pub(super) fn resume(spec: &Spec, saved: &stored::Table, secret: [u8; 32]) -> Option<Game> {
        let InPlay { table, shuffler, unseen, actions, .. } = saved.in_play.as_deref()?.clone();
        let shuffler = TableShuffler::restore(&spec.rules, shuffler, saved.seeds.clone(), secret);
        Some(Game { unseen, actions, ..Game::at(empty_table(spec, shuffler).restore(table)?) })
    }

    /// A game with empty seats and a new shoe, which takes up a crashed one's numbers and retires its shoes.
    pub(super) fn recover(spec: &Spec, saved: &stored::Table, secret: [u8; 32], out: &mut Outbox) -> Game {
        out.keep_seeds(saved.seeds.clone().into_iter().flat_map(|seeds| shoes_lost(seeds, &spec.rules)));
        let shuffler = TableShuffler::fresh(&spec.rules, secret, saved.seeds.is_some());
        Game::at(empty_table(spec, shuffler).numbered_from(saved.round, saved.turns_asked + TURNS_SKIPPED))
    }

    pub(super) fn in_play(&self) -> InPlay {
        let (table, shuffler) = (self.table.save(), self.table.shuffler().order().clone());
        let (watchers, waiting, opening, held_bets) = Default::default();
        InPlay {
            table,
            shuffler,
            unseen: self.unseen,
            actions: self.actions.clone(),
            watchers,
            waiting,
            opening,
            held_bets,
        }
    }

    pub(super) fn table(&self) -> &Engine {
        &self.table
    }

    /// For the engine's calls that emit nothing.
    pub(super) fn table_mut(&mut self) -> &mut Engine {
        &mut self.table
    }

    pub(super) fn rules_text(&self) -> &Arc<str> {
        &self.rules_text
    }

    pub(super) fn unseen(&self) -> &Unseen {
        &self.unseen
    }

    pub(super) fn is_betting(&self) -> bool {
        self.table.phase() == Phase::Betting
    }

    /// Every card is shown, and no chip has been paid.
    pub(super) fn is_over(&self) -> bool {
        self.table.phase() == Phase::Over
    }

    /// A player's chips, stakes included.
    pub(super) fn stack(&self, slot: Slot) -> Chips {
        self.table.balance(slot) + self.table.staked(slot)
    }

    pub(super) fn stacks(&self) -> impl Iterator<Item = Stack> {
        self.table
            .taken_seats()
            .filter_map(|seat| Some(Stack { seat: seat.get(), chips: self.stack(self.table.player_in(seat)?) }))
    }

    pub(super) fn actions_of(&self, seat: SeatNo, hand: u8) -> Vec<Action> {
        let theirs = self.actions.iter().filter(|&&(by, index, _)| (by, index) == (seat.get(), hand));
        theirs.map(|&(.., action)| action).collect()
    }

    pub(super) fn seats_of(&self, slot: Slot) -> impl Iterator<Item = u8> + use<> {
        self.table.seats_of(slot).map(SeatNo::get)
    }

    /// A player's chips once the round is settled, if it is over, or else with their stakes returned.
    pub(super) fn chips_of(&self, slot: Slot) -> Chips {
        let mut chips = self.stack(slot);
        let _ = self.table.results(|result| chips += if result.player == slot { result.net } else { Chips::ZERO });
        chips + self.table.side_results().filter(|result| result.player == slot).map(|result| result.net).sum()
    }

    /// An open turn, with no clock.
    pub(super) fn turn_view(&self, Turn { number, seat, hand, actions }: Turn) -> TurnView {
        let staked = &self.table.hands(seat)[usize::from(hand)];
        let held = staked.hand();
        TurnView {
            turn: number,
            kind: actions.into(),
            seat: seat.get(),
            hand,
            cards: held.cards().to_vec(),
            total: held.total(),
            soft: held.is_soft(),
            upcard: self.table.dealer().cards()[0],
            actions,
            free: actions.and(self.table.rules().free_actions(held)),
            free_hand: staked.is_free(),
            doubled: staked.is_doubled(),
            seconds: None,
        }
    }

    /// Calls the engine, and announces what comes of it.
    pub(super) fn run<T>(&mut self, out: &mut Outbox, call: impl FnOnce(&mut Engine, &mut Recorder<'_>) -> T) -> T {
        let (unseen, actions) = (&mut self.unseen, &mut self.actions);
        let mut recorder = Recorder { unseen, actions, steps: Vec::new(), timed_out: false, nets: Vec::new() };
        let outcome = call(&mut self.table, &mut recorder);
        for step in recorder.steps {
            match step {
                Step::Ready(draft) => out.draft(draft),
                Step::Turn(turn) => out.draft(Draft::Turn(self.turn_view(turn))),
                Step::Shuffle { cards, discards } => {
                    if self.is_betting() {
                        self.retire_shoes(out);
                    }
                    self.table
                        .shuffler_mut()
                        .announce(cards, discards)
                        .into_iter()
                        .for_each(|event| out.tell_all(event));
                    out.changed();
                }
                Step::Insured { seat, stake } => out.tell_all(Message::Acted {
                    seat: seat.get(),
                    hand: 0,
                    action: Action::Insure,
                    stake,
                    tokens: Chips::ZERO,
                    free: false,
                    timed_out: false,
                    hands: None,
                    insurance: self.table.insurance_on(seat),
                }),
            }
        }
        outcome
    }

    /// Stands, or declines an offer.
    pub(super) fn answer_by_default(&mut self, turn: Turn, timed_out: bool, out: &mut Outbox) -> bool {
        self.run(out, |table, sink| {
            sink.timed_out = timed_out;
            table.act(turn.seat, turn.default_action(), sink).is_ok()
        })
    }

    /// Pays a round that is over.
    pub(super) fn settle(&mut self, out: &mut Outbox) -> Result<(), Refusal> {
        self.actions.clear();
        let nets = results::announce(&self.table, out);
        self.run(out, |table, sink| {
            sink.nets = nets;
            table.settle(sink)
        })
    }

    /// Shows the seeds of all the shoes announced so far.
    pub(super) fn retire_shoes(&mut self, out: &mut Outbox) {
        let retired = self.table.shuffler_mut().retire();
        retired.iter().for_each(|shoe| out.tell_all(shoe.revealed()));
        out.keep_seeds(retired);
    }
}

fn card(seat: u8, index: u8, card: Option<Card>, hand: &Hand) -> Message {
    Message::Card { seat, hand: index, card, total: hand.total(), soft: hand.is_soft() }
}

impl Sink for Recorder<'_> {
    fn emit(&mut self, event: Event<'_>) {
        self.unseen.observe(&event);
        if let Event::Acted { seat, index, action, .. } = event {
            self.actions.push((seat.get(), index, action));
        }
        let for_all = |message| Step::Ready(Draft::for_all(message));
        self.steps.push(match event {
            Event::Balance { player, balance } => Step::Ready(Draft::Balance(player, balance)),
            Event::Betting { .. } => Step::Ready(Draft::Betting),
            Event::Turn(turn) => Step::Turn(turn),
            Event::Shuffle { cards, discards } => Step::Shuffle { cards, discards },
            Event::Acted { seat, action: Action::Insure, hands, .. } => Step::Insured { seat, stake: hands[0].stake() },
            Event::Acted { seat, index, action, is_free, hands } => for_all(Message::Acted {
                seat: seat.get(),
                hand: index,
                action,
                stake: hands[usize::from(index)].stake(),
                tokens: hands[usize::from(index)].tokens(),
                free: is_free,
                timed_out: std::mem::take(&mut self.timed_out),
                hands: (action == Action::Split).then(|| hands.iter().map(HandView::from).collect()),
                insurance: None,
            }),
            Event::Bet { seat, amount } => for_all(Message::Bet { seat: seat.get(), amount }),
            Event::SideBet { seat, bet, amount } => for_all(Message::SideBet(SideStake::new(seat.get(), bet, amount))),

            Event::Card { seat, index, card: dealt, hand } => for_all(card(seat.get(), index, Some(dealt), hand)),
            Event::DealerCard { card: dealt, hand } => for_all(card(DEALER, 0, Some(dealt), hand)),
            Event::FaceDown { hand } => for_all(card(DEALER, 0, None, hand)),
            Event::Reveal { card, hand } => {
                for_all(Message::Reveal { card, total: hand.total(), soft: hand.is_soft() })
            }
            // They have been told already, with their reasons.
            Event::Result(_) | Event::SideResult(_) => return,
            Event::RoundOver { round } => for_all(Message::RoundOver { round, nets: std::mem::take(&mut self.nets) }),
        });
    }
}
