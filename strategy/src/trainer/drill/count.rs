//! Keeping a running count.

use blackjack_engine::{Card, Chips, Event, HashShuffler, Purse, Refusal, Rules, Table, shoe_order};
use rand::RngExt;

use super::{Answer, Dice, Flash, Grade, Grouping, Question};
use crate::odds::value_of;
use crate::trainer::words::signed;
use crate::{Playbook, System};

const TAGS: &str = "2 to 6 count +1, 7 to 9 count 0, and tens and aces count -1";
/// How many players a whole round is dealt to.
const PLAYERS: u8 = 2;

#[derive(Clone, Copy, Debug)]
pub(super) struct Key {
    low: u32,
    high: u32,
    cards: usize,
}

pub(super) fn ask(book: &Playbook, flash: Flash, dice: &mut Dice) -> (Question, Key) {
    let (decks, shuffler) = (book.rules().decks(), HashShuffler::from_number(dice.random()));
    // Were the whole shoe shown, the answer would always be 0.
    let wanted = (flash.cards() as usize).min(26 * usize::from(decks));
    let groups = match flash.grouping() {
        Grouping::Rounds => rounds(book, shuffler, wanted).unwrap_or_default(),
        grouping => {
            let (shoe, size) =
                (shoe_order(decks, &[], shuffler).unwrap_or_default(), 1 + usize::from(grouping == Grouping::Pairs));
            shoe.chunks(size).take(wanted.div_ceil(size)).map(<[Card]>::to_vec).collect()
        }
    };
    let (cards, tags) = (groups.concat(), System::hi_lo().tags());
    let tagged = |tag: f64| cards.iter().filter(|&&card| tags[value_of(card)] == tag).count() as u32;
    let key = Key { low: tagged(1.0), high: tagged(-1.0), cards: cards.len() };
    let question = Question {
        text: format!("Starting from 0, what is the running count of these {} cards? {TAGS}.", cards.len()),
        groups: groups.iter().map(Vec::len).collect(),
        cards,
        millis: Some(flash.millis()),
        ..Question::default()
    };
    (question, key)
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
        let Key { low, high, cards } = *self;
        let running = f64::from(low) - f64::from(high);
        let (start, count) = (if answer == running { "Right, the" } else { "The" }, signed(running));
        let pace = 52.0 * seconds / cards.max(1) as f64;
        let text = format!(
            "{start} count is {count}: {low} low and {high} high. \
             That took {seconds:.1} seconds, or {pace:.0} for a deck."
        );
        Grade::new(answer == running, Answer::Number(running), 0.0, text)
    }
}
