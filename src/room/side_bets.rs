//! A person's side bets, and the odds that everyone is shown before making one.

use blackjack_engine::{Refusal, SeatNo, SideBet};
use blackjack_protocol::message::{SideBets, SideOffer, SideStake};
use blackjack_protocol::request::{Amount, PlaceSideBet};
use blackjack_protocol::{Code, Error};
use blackjack_strategy::side_bets::{return_percent, return_percent_from};

use super::game::Game;
use super::outbox::Outbox;
use super::person::Person;
use crate::model::Spec;

pub(super) fn place(person: &Person, asked: &PlaceSideBet, game: &mut Game, out: &mut Outbox) -> Result<(), Error> {
    let bet = asked.name.parse::<SideBet>().map_err(|unknown| Error::new(Code::BadBet, unknown.to_string()))?;
    let seat = asked.seat.map(|seat| SeatNo::new(seat).ok_or(Refusal::NotSeated)).transpose()?;
    let max = game.table().limits().max();
    let chips = match &asked.amount {
        Amount::Number(number) => number.as_f64().filter(|it| *it >= 0.0 && it.fract() == 0.0).map(|it| it as u32),
        Amount::Word(word) if word.trim().eq_ignore_ascii_case("min") => Some(1),
        Amount::Word(word) => word.trim().eq_ignore_ascii_case("max").then_some(max),
    };
    let chips = chips.ok_or(Refusal::SideBetOutOfRange { max })?;
    Ok(game.run(out, |table, sink| table.side_bet(person.slot(), seat, bet, chips, sink))?)
}

/// Those that a person has down: the seat, the name and the chips.
pub(super) fn of(person: &Person, game: &Game) -> Vec<(u8, String, u32)> {
    let on_seat = |seat: SeatNo| {
        game.table().side_bets_on(seat).map(move |(bet, stake)| (seat.get(), bet.name().into(), stake.to_f64() as u32))
    };
    game.table().seats_of(person.slot()).flat_map(on_seat).collect()
}

pub(super) fn put_down(
    person: &Person,
    side_bets: &[(u8, String, u32)],
    game: &mut Game,
    out: &mut Outbox,
) -> Result<(), Error> {
    side_bets.iter().cloned().try_for_each(|(seat, name, chips)| {
        place(person, &PlaceSideBet { name, amount: chips.into(), seat: Some(seat) }, game, out)
    })
}

/// `None` at a table with no side bets. The cards left are a count, so with hints off they are not used.
pub(super) fn describe(spec: &Spec, game: &Game) -> Option<SideBets> {
    let (table, rules) = (game.table(), &spec.rules);
    SideBet::offered(rules).next()?;
    let cards = table.unseen_cards().filter(|_| spec.settings.hints);
    let offers = SideBet::offered(rules).map(|bet| {
        let returns = cards.map_or_else(|| return_percent(bet, rules), |cards| return_percent_from(bet, rules, &cards));
        SideOffer::new(bet, rules, -(returns * 1e8).round() / 1e8)
    });
    let on_seat =
        |seat: SeatNo| table.side_bets_on(seat).map(move |(bet, stake)| SideStake::new(seat.get(), bet, stake));
    let placed = table.taken_seats().flat_map(on_seat);
    Some(SideBets { offers: offers.collect(), off_the_top: cards.is_none(), placed: placed.collect() })
}
