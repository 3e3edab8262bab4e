//! Keeping a running count.

use blackjack_engine::{Card, Chips, Event, HashShuffler, Purse, Refusal, Rules, Suit, Table, shoe_order};
use rand::RngExt;

use super::{Answer, Flash, Grade, Grouping, Question, Random};
use crate::odds::value_of;
use crate::trainer::counting::tags_in_words;
use crate::trainer::words::signed;
use crate::{Playbook, System};

/// How many players a whole round is dealt to.
const PLAYERS: u8 = 2;

#[derive(Clone, Copy, Debug)]
pub(super) struct Key {
    /// What the low cards add and the high cards take away.
    low: f64,
    high: f64,
    is_one_each: bool,
    cards: usize,
}

pub(super) fn ask(book: &Playbook, system: &System, flash: Flash, random: &mut Random) -> (Question, Key) {
    let system = &system.in_game(book.rules());
    let tag = |&card: &Card| system.tag(value_of(card), matches!(card.suit(), Suit::Hearts | Suit::Diamonds));
    // An answer is a whole number, even in a system that counts halves on the way.
    let groups = loop {
        let groups = deal(book, flash, random);
        if groups.iter().flatten().map(tag).sum::<f64>().fract() == 0.0 {
            break groups;
        }
    };
    let cards = groups.concat();
    let sum = |sign: f64| cards.iter().map(|card| (sign * tag(card)).max(0.0)).fold(0.0, |sum, tag| sum + tag);
    let is_one_each = cards.iter().map(tag).all(|tag| tag == 0.0 || tag.abs() == 1.0);
    let (key, tags) = (Key { low: sum(1.0), high: sum(-1.0), is_one_each, cards: cards.len() }, tags_in_words(system));
    let question = Question {
        text: format!("Starting from 0, what is the running count of these {} cards? {tags}.", cards.len()),
        groups: groups.iter().map(Vec::len).collect(),
        cards,
        millis: Some(flash.millis()),
        lesson: Some(format!("Start from 0. {tags}.")),
        ..Question::default()
    };
    (question, key)
}

fn deal(book: &Playbook, flash: Flash, random: &mut Random) -> Vec<Vec<Card>> {
    let (rules, shuffler) = (book.rules(), HashShuffler::from_number(random.random()));
    // Were the whole shoe shown, the answer would always be 0.
    let wanted = (flash.cards() as usize).min(usize::from(rules.shoe_size() / 2));
    match flash.grouping() {
        Grouping::Rounds => rounds(book, shuffler, wanted).unwrap_or_default(),
        grouping => {
            let (shoe, size) = (
                shoe_order(rules.decks(), &rules.left_out(), shuffler).unwrap_or_default(),
                1 + usize::from(grouping == Grouping::Pairs),
            );
            shoe.chunks(size).take(wanted.div_ceil(size)).map(<[Card]>::to_vec).collect()
        }
    }
}

/// The cards of whole rounds played by the chart, until at least `wanted` have been shown.
fn rounds(book: &Playbook, shuffler: HashShuffler, wanted: usize) -> Result<Vec<Vec<Card>>, Refusal> {
    // A shuffle would start the count again.
    let rules: Rules = book.rules().with([("penetration", "90")]).unwrap_or(*book.rules());
    let mut table = Table::new(rules, Default::default(), PLAYERS, shuffler, Vec::new());
    let (player, _) = table.sit(Purse::new(Chips::whole(100_000)), None).map_err(|(refusal, _)| refusal)?;
    (1..PLAYERS).try_for_each(|_| table.take_seat(player, None).map(drop))?;
    let mut rounds: Vec<Vec<Card>> = Vec::new();
    while rounds.iter().map(Vec::len).sum::<usize>() < wanted {
        let mut shown = Vec::new();
        let sink = &mut |event: Event<'_>| {
            if let Event::Card { card, .. } | Event::DealerCard { card, .. } | Event::Reveal { card, .. } = event {
                shown.push(card);
            }
        };
        table.bet(player, None, table.limits().min(), sink)?;
        table.deal(sink)?;
        while let Some((turn, view)) = table.turn().and_then(|turn| Some((turn, table.view(turn)?))) {
            table.act(turn.seat, book.analysis().chart().action(&view), sink)?;
        }
        table.settle(sink)?;
        rounds.push(shown);
    }
    Ok(rounds)
}

impl Key {
    pub(super) fn grade(&self, answer: f64, seconds: f64) -> Grade {
        let Key { low, high, is_one_each, cards } = *self;
        let running = low - high;
        let parts = match is_one_each {
            true => format!("{low} low and {high} high"),
            false => format!("{low} for the low cards, less {high} for the high"),
        };
        let (start, count) = (if answer == running { "Right, the" } else { "The" }, signed(running));
        let pace = 52.0 * seconds / cards.max(1) as f64;
        let text = format!(
            "{start} count is {count}: {parts}. \
             That took {seconds:.1} seconds, or {pace:.0} for a deck."
        );
        Grade::new(answer == running, Answer::Number(running), 0.0, text)
    }
}
