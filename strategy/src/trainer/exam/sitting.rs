//! Dealing an exam at a real table, as far as its answers go.

use std::slice;

use blackjack_engine::{
    Action, BetLimits, Chips, Event, HandStake, HashShuffler, PlayerId, Purse, Refusal, SeatNo, Sink, Table, Turn,
    Unseen,
};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::Exam;
use super::felt::Felt;
use crate::position::Position;
use crate::trainer::counting::Counting;
use crate::trainer::drill::terms;
use crate::trainer::words::signed;
use crate::trainer::{Answer, Asked, Question, Tray};
use crate::{RunningCount, Situation, Stake};

/// The count is asked after about one round in this many, and at the end of each shoe.
const ROUNDS_A_COUNT: u32 = 6;

pub(super) enum Outcome {
    Asking(Box<Question>),
    Over(Vec<Answered>),
}

/// An answer, with what the plan called for.
pub(super) struct Answered {
    pub(super) round: u32,
    pub(super) what: What,
}

pub(super) enum What {
    Count {
        given: f64,
        best: f64,
    },
    /// `None` sits out.
    Bet {
        count: f64,
        given: Option<Stake>,
        best: Option<Stake>,
    },
    /// `units` are what the plan would have had at stake.
    Play {
        position: Box<Position>,
        count: f64,
        units: f64,
        given: Action,
        is_right: bool,
    },
}

enum Pause {
    Ask(Box<Question>),
    Refused,
}

impl From<Refusal> for Pause {
    fn from(_: Refusal) -> Pause {
        Pause::Refused
    }
}

/// What someone at the table has seen.
struct Seen {
    felt: Felt,
    count: RunningCount,
    unseen: Unseen,
    is_shuffled: bool,
    /// To be said before the next question.
    news: String,
}

impl Sink for Seen {
    fn emit(&mut self, event: Event<'_>) {
        self.felt.observe(&event);
        self.count.observe(&event);
        self.unseen.observe(&event);
        if let Event::Shuffle { discards, .. } = event {
            self.is_shuffled = true;
            self.news +=
                if discards { "The shoe ran out, so the count is now only of the cards on the table. " } else { "" };
        }
    }
}

pub(super) struct Sitting<'a> {
    exam: &'a Exam,
    counting: Counting<'a>,
    table: Table<HashShuffler>,
    seen: Seen,
    /// With no others, one of them plays while the player sits out.
    others: Vec<(PlayerId, SeatNo)>,
    own: Vec<(PlayerId, SeatNo)>,
    answers: slice::Iter<'a, Answer>,
    answered: Vec<Answered>,
    round: u32,
    discards: u16,
    /// Whether the plan has entered this shoe.
    is_in: bool,
}

impl<'a> Sitting<'a> {
    pub(super) fn replay(exam: &'a Exam, counting: Counting<'a>) -> Outcome {
        let (rules, others) = (*counting.book().rules(), exam.others.max(1));
        let seats = others + counting.plan().ramp.most_hands();
        let mut table =
            Table::new(rules, BetLimits::default(), seats, HashShuffler::from_number(exam.seed), Vec::new());
        let mut seated: Vec<_> =
            (0..seats).flat_map(|_| table.sit(Purse::new(Chips::whole(1_000_000)), None)).collect();
        let own = seated.split_off(seated.len().min(others.into()));
        let (count, unseen) = (RunningCount::new(counting.method().system(), rules.decks()), Unseen::of(&rules));
        let seen = Seen { felt: Felt::default(), count, unseen, is_shuffled: false, news: String::new() };
        let (answers, answered) = (exam.answers.iter(), Vec::new());
        let mut sitting = Sitting {
            exam,
            counting,
            table,
            seen,
            others: seated,
            own,
            answers,
            answered,
            round: 0,
            discards: 0,
            is_in: false,
        };
        match sitting.deal_shoes() {
            Err(Pause::Ask(question)) => Outcome::Asking(question),
            Ok(()) | Err(Pause::Refused) => Outcome::Over(sitting.answered),
        }
    }

    fn deal_shoes(&mut self) -> Result<(), Pause> {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(self.exam.seed);
        let start = self.counting.method().system().initial_count(self.table.rules().decks()).unwrap_or(0.0);
        for shoe in 1..=self.exam.shoes {
            (self.discards, self.is_in, self.seen.felt) = (0, false, Felt::default());
            self.seen.news +=
                &format!("Shoe {shoe} of {} is shuffled, and the count is {}. ", self.exam.shoes, signed(start));
            loop {
                self.round += 1;
                self.play_round()?;
                let (best, shown) = (start + self.seen.count.tags(), self.seen.count.shown() as u16);
                self.seen.is_shuffled = false;
                self.table.settle(&mut self.seen)?;
                self.discards = shown;
                if self.seen.is_shuffled || random.random_ratio(1, ROUNDS_A_COUNT) {
                    let given = self.ask_number(Asked::RunningCount, "What is the running count?")?;
                    self.note(What::Count { given, best: (1000.0 * best).round() / 1000.0 + 0.0 });
                }
                if self.seen.is_shuffled {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Up to the dealer's last card.
    fn play_round(&mut self) -> Result<(), Pause> {
        let (hands, units) = self.take_bet()?;
        let others = if hands == 0 { self.others.len() } else { self.exam.others.into() };
        for &(player, seat) in self.others.iter().take(others).chain(self.own.iter().take(hands)) {
            self.table.bet(player, Some(seat), self.table.limits().min(), &mut self.seen)?;
        }
        self.seen.felt = Felt::default();
        self.table.deal(&mut self.seen)?;
        while let Some(turn) = self.table.turn() {
            let view = self.table.view(turn).ok_or(Pause::Refused)?;
            let action = match self.own.iter().any(|&(_, seat)| seat == turn.seat) {
                true => self.take_play(turn, units)?,
                false => self.counting.book().analysis().chart().action(&view),
            };
            self.table.act(turn.seat, action, &mut self.seen)?;
        }
        Ok(())
    }

    /// How many hands the player takes, and the units that the plan would have on each.
    fn take_bet(&mut self) -> Result<(usize, f64), Pause> {
        let (counting, ramp) = (self.counting, &self.counting.plan().ramp);
        let ((asked, words), most) = (Asked::bet(counting.plan()), ramp.most_hands());
        let amount = self.ask_number(asked, &format!("{words} 0 sits out."))?;
        let hands = if amount > 0.0 && most > 1 { self.ask_number(Asked::Hands, "On how many hands?")? } else { 1.0 };
        let given = (amount > 0.0).then(|| Stake { units: amount / ramp.unit().unwrap_or(1.0), hands: hands as u8 });

        let readings = self.readings(true).map(|count| (count, counting.stake(count, self.is_in)));
        let in_money = |stake: Option<Stake>| stake.map(|stake| (ramp.amount(stake), stake.hands));
        let (count, best) =
            readings.into_iter().find(|&(_, best)| in_money(best) == in_money(given)).unwrap_or(readings[0]);
        self.is_in = best.is_some();
        self.note(What::Bet { count, given: if in_money(best) == in_money(given) { best } else { given }, best });
        Ok((given.map_or(0, |stake| stake.hands.clamp(1, most).into()), best.map_or(1.0, |stake| stake.units)))
    }

    fn take_play(&mut self, turn: Turn, units: f64) -> Result<Action, Pause> {
        let view = self.table.view(turn).ok_or(Pause::Refused)?;
        let position = Situation::new(&view, &self.seen.unseen).position();
        let ranks = view.hand.cards().iter().map(|card| card.rank().label()).collect::<Vec<_>>().join(" ");
        let (upcard, free) = (view.upcard.rank().label(), view.free());
        let token = if view.stake == HandStake::TOKEN { ", on a free hand" } else { "" };
        let question = Question {
            text: format!(
                "{ranks} against {upcard}{token}: {}?{}",
                turn.actions,
                terms(turn.actions, free, view.stake)
            ),
            free,
            stake: view.stake,
            cards: view.hand.cards().to_vec(),
            upcard: Some(view.upcard),
            actions: turn.actions,
            ..Question::default()
        };
        let Answer::Play(given) = self.ask(question, Some(turn))? else { return Err(Pause::Refused) };
        let readings = self.readings(false);
        let agreeing = readings.into_iter().find(|&count| self.counting.play(&position, count) == given);
        let (position, count) = (Box::new(position), agreeing.unwrap_or(readings[0]));
        self.note(What::Play { position, count, units, given, is_right: agreeing.is_some() });
        Ok(given)
    }

    /// The count by the cards unseen, and by the tray alone. Either is right.
    fn readings(&self, is_for_bet: bool) -> [f64; 2] {
        let (method, count) = (self.counting.method(), &self.seen.count);
        [count.shown() as u16, self.tray().discards].map(|shown| method.judging(count, shown, is_for_bet))
    }

    fn tray(&self) -> Tray {
        let (rules, step) = (self.table.rules(), self.counting.tray_step());
        let left = (rules.shoe_size().saturating_sub(self.discards) + step / 2) / step * step;
        Tray { discards: rules.shoe_size() - left, decks: rules.decks(), deck_size: rules.deck_size() }
    }

    fn ask_number(&mut self, asked: Asked, text: &str) -> Result<f64, Pause> {
        match self.ask(Question { text: text.into(), asks: Some(asked), ..Question::default() }, None)? {
            Answer::Number(number) => Ok(number),
            Answer::Play(_) => Err(Pause::Refused),
        }
    }

    fn ask(&mut self, question: Question, turn: Option<Turn>) -> Result<Answer, Pause> {
        let first_own = self.own.first().map_or(u8::MAX, |(_, seat)| seat.get());
        let (mut table, dealt) = self.seen.felt.show(first_own, turn.map(|turn| (turn.seat.get(), turn.hand)));
        let news = std::mem::take(&mut self.seen.news);
        if let Some(&answer) = self.answers.next() {
            return Ok(answer);
        }
        // A round's cards are swept away once they have been seen.
        table.retain(|_| turn.is_some() || !dealt.is_empty());
        Err(Pause::Ask(Box::new(Question {
            number: self.exam.answers.len() as u32 + 1,
            text: format!("{news}{}", question.text),
            lesson: Some(news.trim().to_owned()).filter(|news| !news.is_empty()),
            millis: Some(self.exam.millis),
            tray: Some(self.tray()),
            table,
            dealt,
            ..question
        })))
    }

    fn note(&mut self, what: What) {
        self.answered.push(Answered { round: self.round, what });
    }
}
