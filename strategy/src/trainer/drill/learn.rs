//! The guided hands, played at a real table so that what they tell is true.

use std::cmp::Ordering;

use blackjack_engine::{Action, BetLimits, Chips, Hand, HashShuffler, Purse, Rules, Table, Unseen};

use super::lessons::{Course, Lesson};
use super::{Answer, Grade, Question, Showdown};
use crate::trainer::words::{doing, price};
use crate::trainer::{Coach, Level};
use crate::{Playbook, Situation};

const BET: u32 = 10;

/// One play of one lesson.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    course: &'static Course,
    lesson: usize,
    play: usize,
}

impl Step {
    pub(super) fn first(rules: &Rules) -> Step {
        Step { course: Course::nearest(rules), lesson: 0, play: 0 }
    }

    fn lesson(self) -> Lesson {
        self.course.lessons[self.lesson]
    }

    pub(super) fn next(self) -> Option<Step> {
        let in_lesson = self.play + 1 < self.lesson().2.len();
        let next = if in_lesson {
            Step { play: self.play + 1, ..self }
        } else {
            Step { lesson: self.lesson + 1, play: 0, ..self }
        };
        (next.lesson < self.course.lessons.len()).then_some(next)
    }

    pub(super) fn ask(self) -> Option<Question> {
        let ((title, _, plays), table) = (self.lesson(), self.table_after(self.play)?);
        let view = table.view(table.turn()?)?;
        let (hand, upcard) = (cards(view.hand), view.upcard.rank().label());
        Some(Question {
            text: format!("You have {hand} against the dealer's {upcard}. {}", plays[self.play].1),
            cards: view.hand.cards().to_vec(),
            upcard: Some(view.upcard),
            actions: view.actions,
            free: view.free(),
            stake: view.stake,
            title: Some(title),
            lesson: Some(plays[self.play].1.into()),
            ..Question::default()
        })
    }

    pub(super) fn grade(self, book: &Playbook, taken: Action) -> Grade {
        let best = self.lesson().2[self.play].0;
        if taken != best {
            let cost = self.cost(book, taken).unwrap_or_default();
            let has_doubled = self.lesson().2[..self.play].iter().any(|&(played, _)| played == Action::Double);
            let play = if has_doubled && best == Action::Surrender { "rescue" } else { best.name() };
            let text = format!("Not this time: {} would cost {} on average. Try {play}.", doing(taken), price(cost));
            return Grade::new(false, Answer::Play(best), cost, text);
        }
        let showdown = self.showdown();
        let told = [
            Some("Right.".into()),
            showdown.as_ref().map(|it| tell(it, &self.course.game.rules())),
            self.next().is_none().then(|| self.course.farewell.into()),
        ];
        let text = told.into_iter().flatten().collect::<Vec<_>>().join(" ");
        Grade { showdown, ..Grade::new(true, Answer::Play(best), 0.0, text) }
    }

    pub(super) fn situation(self) -> Option<Situation> {
        let table = self.table_after(self.play)?;
        Some(Situation::new(&table.view(table.turn()?)?, &Unseen::of(table.rules())))
    }

    fn cost(self, book: &Playbook, taken: Action) -> Option<f64> {
        Some(Coach::new(book, Level::Basic).judge(&self.situation()?, taken).cost)
    }

    /// How the round ends, if this play ends it.
    fn showdown(self) -> Option<Showdown> {
        let (table, mut net) = (self.table_after(self.play + 1)?, Chips::ZERO);
        table.results(|result| net += result.net).ok()?;
        let hands = table.hands(table.first_seat()).iter().map(|held| held.hand().clone()).collect();
        Some(Showdown { hands, dealer: table.dealer().clone(), net })
    }

    fn table_after(self, plays: usize) -> Option<Table<HashShuffler>> {
        let (_, cards, script) = self.lesson();
        let cards = cards.split(' ').map(str::parse).collect::<Result<_, _>>().ok()?;
        let mut table =
            Table::new(self.course.game.rules(), BetLimits::default(), 1, HashShuffler::from_number(0), cards);
        let (player, seat) = table.sit(Purse::new(Chips::whole(10 * BET)), None).ok()?;
        table.bet(player, None, BET, &mut ()).and_then(|()| table.deal(&mut ())).ok()?;
        script[..plays].iter().try_for_each(|&(action, _)| table.act(seat, action, &mut ())).ok()?;
        Some(table)
    }
}

fn tell(Showdown { hands, dealer, net }: &Showdown, rules: &Rules) -> String {
    let bust = match dealer.total() {
        22 if rules.push_22() => ", a push",
        22.. => ", a bust",
        _ => "",
    };
    let result = match net.cmp(&Chips::ZERO) {
        Ordering::Less => format!("lose {}", -*net),
        Ordering::Equal => "win and lose nothing".into(),
        Ordering::Greater => format!("win {net}"),
    };
    let (hands, dealer) = (hands.iter().map(cards).collect::<Vec<_>>().join(" and "), cards(dealer));
    format!("You end with {hands}, and the dealer with {dealer}{bust}. On a bet of {BET}, you {result}.")
}

/// `9 2 10 (21)`.
fn cards(hand: &Hand) -> String {
    let ranks: Vec<_> = hand.cards().iter().map(|card| card.rank().label()).collect();
    format!("{} ({})", ranks.join(" "), hand.total())
}
