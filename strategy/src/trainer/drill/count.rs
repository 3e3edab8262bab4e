//! Keeping a running count.

use blackjack_engine::{Card, Chips, Event, HashShuffler, Purse, Refusal, Rules, Suit, Table, shoe_order};
use rand::RngExt;

use super::{Answer, Asked, CannotDrill, Flash, Grade, Grouping, Question, Random};
use crate::odds::value_of;
use crate::trainer::counting::tags_in_words;
use crate::trainer::words::signed;
use crate::{Playbook, System};

/// How many players a whole round is dealt to.
const PLAYERS: u8 = 2;
/// How many deals are tried for one whose count is whole. Some tags hardly ever give one.
const TRIES: usize = 30;

#[derive(Clone, Copy, Debug)]
pub(super) struct Key {
    /// What the low cards add and the high cards take away.
    low: f64,
    high: f64,
    is_one_each: bool,
    cards: usize,
}

/// Were the whole shoe shown, the answer would always be the same, and whole rounds stop at the deepest cut card.
pub(super) fn check(book: &Playbook, flash: Flash) -> Result<(), CannotDrill> {
    let full = u32::from(book.rules().shoe_size());
    let most = if flash.grouping() == Grouping::Rounds { full * 9 / 10 } else { full - 1 };
    if flash.cards() <= most { Ok(()) } else { Err(CannotDrill::ShoeTooSmall(most)) }
}

pub(super) fn ask(book: &Playbook, system: &System, flash: Flash, random: &mut Random) -> (Question, Key) {
    let system = &system.in_game(book.rules());
    let tag = |&card: &Card| system.tag(value_of(card), matches!(card.suit(), Suit::Hearts | Suit::Diamonds));
    // An answer is a whole number, even in a system that counts halves on the way.
    let mut deals = std::iter::repeat_with(|| deal(book, flash, random));
    let whole = deals.by_ref().take(TRIES).find(|groups| groups.iter().flatten().map(tag).sum::<f64>().fract() == 0.0);
    let groups = whole.or_else(|| deals.next()).unwrap_or_default();
    let cards = groups.concat();
    let sum = |sign: f64| cards.iter().map(|card| (sign * tag(card)).max(0.0)).fold(0.0, |sum, tag| sum + tag);
    let sum = |sign: f64| (1000.0 * sum(sign)).round() / 1000.0;
    let is_one_each = cards.iter().map(tag).all(|tag| tag == 0.0 || tag.abs() == 1.0);
    let (key, tags) = (Key { low: sum(1.0), high: sum(-1.0), is_one_each, cards: cards.len() }, tags_in_words(system));
    let question = Question {
        text: format!("Starting from 0, what is the running count of these {} cards? {tags}.", cards.len()),
        asks: Some(Asked::RunningCount),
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
    let wanted = flash.cards() as usize;
    match flash.grouping() {
        Grouping::Rounds => rounds(book, shuffler, wanted).unwrap_or_default(),
        grouping => {
            let (shoe, size) = (
                shoe_order(rules.decks(), &rules.left_out(), shuffler).unwrap_or_default(),
                1 + usize::from(grouping == Grouping::Pairs),
            );
            shoe[..wanted.min(shoe.len())].chunks(size).map(<[Card]>::to_vec).collect()
        }
    }
}

/// The cards of whole rounds played by the chart, with the last cut short at `wanted` cards.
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
        shown.truncate(wanted - rounds.iter().map(Vec::len).sum::<usize>());
        rounds.push(shown);
    }
    Ok(rounds)
}

impl Key {
    pub(super) fn grade(&self, answer: f64, seconds: f64) -> Grade {
        let Key { low, high, is_one_each, cards } = *self;
        let running = low - high;
        let is_right = (answer - running).abs() <= 0.05;
        let parts = match is_one_each {
            true => format!("{low} low and {high} high"),
            false => format!("{low} for the low cards, less {high} for the high"),
        };
        let (start, count) = (if is_right { "Right, the" } else { "The" }, signed(running));
        let pace = 52.0 * seconds / cards.max(1) as f64;
        let text = format!(
            "{start} count is {count}: {parts}. \
             That took {seconds:.1} seconds, or {pace:.0} for a deck."
        );
        Grade::new(is_right, Answer::Number(running), 0.0, text)
    }
}
