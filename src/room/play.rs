//! A seated person's bets and plays.

use blackjack_engine::{Action, Chips, Purse, Refusal, SeatNo, Turn};
use blackjack_protocol::message::ShortOfChips;
use blackjack_protocol::request::Amount;
use blackjack_protocol::{Code, Error, Message};
use blackjack_strategy::trainer::{self, Decision};

use super::bet_turns::BetTurns;
use super::game::Game;
use super::outbox::{Draft, Outbox};
use super::people::{People, note_attention, tell_of_seats};
use super::person::Person;
use super::side_bets;
use crate::model::{Audience, Policy, Spec, Wager, check_rebuy};

/// The least that a practice table's rebuy lends.
const LEAST_LENT: Chips = Chips::whole(5);

/// The chips that `amount` stands for. `most` is all that the player could put on the seat.
fn chips_in(amount: &Amount, most: Chips, game: &Game) -> Result<u32, Error> {
    if !game.table().rules().betting() {
        return Err(Error::new(Code::BadBet, "There is no betting at this table.").advise("deal", "play"));
    }
    let (min, max) = (game.table().limits().min(), game.table().limits().max());
    let chips = match amount {
        Amount::Number(number) => number.as_f64().filter(|chips| chips.fract() == 0.0).map(|chips| chips as u32),
        Amount::Word(word) if word.trim().eq_ignore_ascii_case("min") => Some(min),
        Amount::Word(word) if word.trim().eq_ignore_ascii_case("max") => Some((most.to_f64() as u32).clamp(min, max)),
        Amount::Word(_) => None,
    };
    Ok(chips.ok_or(Refusal::BetOutOfRange { min, max })?)
}

/// An even share, for each of these seats, of what the player has free or has on them.
fn share(person: &Person, seat: Option<SeatNo>, game: &Game) -> Chips {
    let table = game.table();
    let seats = || table.seats_of(person.slot()).filter(|&own| seat.is_none_or(|seat| seat == own));
    let chips = table.balance(person.slot()) + seats().filter_map(|seat| table.bet_on(seat)).sum();
    Chips::from_tenths(chips.tenths() / seats().count().max(1) as i64)
}

/// The chips for each of the person's seats that a wager covers.
fn read_wager(person: &Person, wager: &Wager, game: &Game) -> Result<Vec<u32>, Error> {
    match wager {
        Wager::Same { amount, seat } => {
            let seat = seat.map(|seat| SeatNo::new(seat).ok_or(Refusal::NotSeated)).transpose()?;
            Ok(vec![chips_in(amount, share(person, seat, game), game)?])
        }
        Wager::Each(amounts) => {
            amounts.iter().map(|amount| chips_in(amount, share(person, None, game), game)).collect()
        }
        Wager::Repeat | Wager::RepeatWithSideBets => {
            let lowest = game.table().limits().min();
            // A tournament's lowest bet may have risen since.
            let raised = |chips: u32| if chips == 0 { 0 } else { chips.max(lowest) };
            let last: Vec<_> =
                game.seats_of(person.slot()).map(|seat| person.last_bet(seat).map_or(lowest, raised)).collect();
            // They have given up the seats that they did not skip.
            Ok(if last.iter().all(|&chips| chips == 0) { vec![lowest; last.len()] } else { last })
        }
    }
}

/// Puts last time's side bets down again, if there are chips for them and for the main bets that must follow.
pub(super) fn repeat_side_bets(person: &Person, game: &mut Game, out: &mut Outbox) -> Result<(), Error> {
    let bets: Vec<_> = game.seats_of(person.slot()).zip(read_wager(person, &Wager::Repeat, game)?).collect();
    let is_played = |seat| bets.iter().any(|&(own, chips)| own == seat && chips > 0);
    let side_bets: Vec<_> = person.last_side_bets().iter().filter(|(seat, ..)| is_played(*seat)).cloned().collect();
    require_chips(person, bets.iter().map(|&(_, chips)| chips).chain(side_bets.iter().map(|it| it.2)), game)?;
    withdraw(person, game, out)?;
    side_bets::put_down(person, &side_bets, game, out)
}

fn require_chips(person: &Person, stakes: impl Iterator<Item = u32>, game: &Game) -> Result<(), Refusal> {
    let (needed, available) = (stakes.map(Chips::whole).sum(), game.stack(person.slot()));
    if needed > available { Err(Refusal::NotEnoughChips { needed, available }) } else { Ok(()) }
}

/// Takes back the bets and side bets that are down.
pub(super) fn withdraw(person: &Person, game: &mut Game, out: &mut Outbox) -> Result<(), Error> {
    let table = game.table();
    let seats: Vec<_> = table.seats_of(person.slot()).filter(|&seat| table.bet_on(seat).is_some()).collect();
    if game.is_betting() {
        seats.into_iter().for_each(|seat| out.tell_all(Message::Cleared { seat: seat.get() }));
    }
    Ok(game.run(out, |table, sink| table.withdraw_bets(person.slot(), sink))?)
}

pub(super) fn bet(person: &mut Person, wager: &Wager, game: &mut Game, out: &mut Outbox) -> Result<(), Error> {
    let chips = read_wager(person, wager, game)?;
    let (&Wager::Same { seat, .. }, &[chips]) = (wager, &chips[..]) else {
        return place_each(person, &chips, game, out);
    };
    game.run(out, |table, sink| table.bet(person.slot(), seat.and_then(SeatNo::new), chips, sink))?;
    game.seats_of(person.slot())
        .filter(|&own| seat.is_none_or(|it| it == own))
        .for_each(|own| person.note_bet(own, chips));
    note_attention(person, game, out, Person::wake);
    Ok(())
}

/// Checks a tournament's bet now, as the engine will when its turn comes.
pub(super) fn bet_in_turn(person: &mut Person, wager: &Wager, turns: &mut BetTurns, game: &Game) -> Result<(), Error> {
    let (table, limits) = (game.table(), game.table().limits());
    let is_meant = |own: &SeatNo| !matches!(wager, Wager::Same { seat: Some(seat), .. } if *seat != own.get());
    let seat = table.seats_of(person.slot()).find(is_meant).ok_or(Refusal::NotSeated)?;
    let [chips] = read_wager(person, wager, game)?[..] else {
        return Err(Refusal::BetsNotForEachSeat { seats: 1 }.into());
    };
    let free = table.balance(person.slot()) + table.bet_on(seat).unwrap_or_default();
    let (needed, available) = (Chips::whole(chips.min(limits.max())), free);
    if !game.is_betting() {
        return Err(Refusal::RoundInProgress.into());
    } else if !(limits.min()..=limits.max()).contains(&chips) {
        return Err(Refusal::BetOutOfRange { min: limits.min(), max: limits.max() }.into());
    } else if needed > available {
        return Err(Refusal::NotEnoughChips { needed, available }.into());
    }
    turns.hold(seat, chips, game)?;
    person.note_bet(seat.get(), chips);
    Ok(())
}

fn place_each(person: &mut Person, chips: &[u32], game: &mut Game, out: &mut Outbox) -> Result<(), Error> {
    if game.table().rules().betting() && chips.contains(&0) && chips.iter().any(|&chips| chips > 0) {
        place_on_some(person, chips, game, out)?;
    } else {
        game.run(out, |table, sink| table.bet_each(person.slot(), chips, sink))?;
    }
    game.seats_of(person.slot()).zip(chips).for_each(|(seat, &chips)| person.note_bet(seat, chips));
    note_attention(person, game, out, Person::wake);
    Ok(())
}

/// Bets on the seats that have more than 0, and leaves nothing on the others. All is checked before anything changes.
fn place_on_some(person: &Person, chips: &[u32], game: &mut Game, out: &mut Outbox) -> Result<(), Error> {
    let (seats, limits): (Vec<_>, _) = (game.table().seats_of(person.slot()).collect(), game.table().limits());
    let bets: Vec<_> = seats.iter().copied().zip(chips.iter().copied()).filter(|&(_, chips)| chips > 0).collect();
    if seats.len() != chips.len() {
        return Err(Refusal::BetsNotForEachSeat { seats: seats.len() as u8 }.into());
    } else if bets.iter().any(|(_, chips)| !(limits.min()..=limits.max()).contains(chips)) {
        return Err(Refusal::BetOutOfRange { min: limits.min(), max: limits.max() }.into());
    }
    let mut side_bets = side_bets::of(person, game);
    let is_played = |(seat, ..): &(u8, String, u32)| bets.iter().any(|(own, _)| own.get() == *seat);
    let starts_over = game.table().has_bet(person.slot()) || !side_bets.iter().all(is_played);
    side_bets.retain(is_played);
    require_chips(person, chips.iter().copied().chain(side_bets.iter().map(|it| it.2)), game)?;
    if starts_over {
        withdraw(person, game, out)?;
        side_bets::put_down(person, &side_bets, game, out)?;
    }
    for (seat, chips) in bets {
        game.run(out, |table, sink| table.bet(person.slot(), Some(seat), chips, sink))?;
    }
    Ok(())
}

pub(super) fn pass(person: &mut Person, game: &mut Game, out: &mut Outbox) -> Result<(), Error> {
    game.run(out, |table, sink| table.withdraw_bets(person.slot(), sink))?;
    person.pass();
    tell_of_seats(person, game, out, Audience::All, |seat| Message::Passed { seat });
    Ok(())
}

/// The open turn with this number if it is the person's, or else their first.
pub(super) fn turn_for(person: &Person, number: Option<u64>, people: &People, game: &Game) -> Result<Turn, Error> {
    let meant = || game.table().turns().filter(|turn| number.is_none_or(|number| number == turn.number));
    meant().find(|turn| game.table().player_in(turn.seat) == Some(person.slot())).ok_or_else(|| {
        match (meant().find_map(|turn| people.in_seat(turn.seat, game)), number) {
            (Some(other), _) => Error::new(Code::NotYourTurn, format!("It is {}'s turn.", other.name())),
            (None, Some(number)) => Error::new(Code::StaleTurn, format!("Turn {number} is not open.")),
            (None, None) => Error::new(Code::NotYourTurn, "The cards have not been dealt yet."),
        }
    })
}

pub(super) fn situation(turn: Turn, game: &Game) -> Result<Decision, Refusal> {
    let view = game.table().view(turn).ok_or(Refusal::NotYourTurn)?;
    Ok(Decision::new(&view, game.unseen(), view.actions.iter().next().ok_or(Refusal::NotYourTurn)?))
}

pub(super) fn act(
    person: &mut Person,
    turn: Turn,
    action: Action,
    game: &mut Game,
    out: &mut Outbox,
) -> Result<Decision, Error> {
    let decision = Decision::new(&game.table().view(turn).ok_or(Refusal::NotYourTurn)?, game.unseen(), action);
    game.run(out, |table, sink| table.act(turn.seat, action, sink))?;
    person.note_decision(decision.clone());
    note_attention(person, game, out, Person::wake);
    Ok(decision)
}

/// The largest bet that a person has down, as the coach judges it.
pub(super) fn wagered(person: &Person, game: &Game) -> Option<trainer::Wager> {
    let (table, slot) = (game.table(), person.slot());
    let bet = table.seats_of(slot).filter_map(|seat| table.bet_on(seat)).max()?;
    Some(trainer::Wager::new(bet.to_f64() as u32, table.balance(slot) + bet, table.limits(), game.unseen()))
}

/// Brings what a person has at the table, stakes included, to `chips`. Says whether that is a change.
pub(super) fn set_chips(person: &Person, chips: Chips, game: &mut Game, out: &mut Outbox) -> bool {
    let slot = person.slot();
    let more = chips - game.stack(slot);
    if more != Chips::ZERO && game.table_mut().replace_purse(slot, Purse::new(chips)).is_ok() {
        out.draft(Draft::Balance(slot, chips));
    } else {
        game.run(out, |table, sink| table.add_chips(slot, more, sink));
    }
    more != Chips::ZERO
}

/// What a rebuy at this table brings a balance to.
fn fresh_chips(spec: &Spec, policy: &Policy) -> Chips {
    spec.lent.as_ref().map_or(policy.starting_chips, |lent| lent.chips.max(LEAST_LENT))
}

pub(super) fn rebuy_lent(
    person: &Person,
    (spec, policy): (&Spec, &Policy),
    game: &mut Game,
    out: &mut Outbox,
) -> Result<(), Error> {
    let fresh = fresh_chips(spec, policy);
    if game.table().has_stake(person.slot()) {
        return Err(Refusal::RoundInProgress.into());
    }
    check_rebuy(game.table().balance(person.slot()), fresh, spec.lowest_stake())?;
    set_chips(person, fresh, game, out);
    Ok(())
}

/// What to tell a person who cannot cover the lowest bet while bets are open.
pub(super) fn shortage(person: &Person, (spec, policy): (&Spec, &Policy), game: &Game) -> Option<ShortOfChips> {
    let (balance, lowest, fresh) =
        (game.table().balance(person.slot()), spec.lowest_stake(), fresh_chips(spec, policy));
    if balance >= lowest || spec.is_tournament() || !game.is_betting() || game.table().has_stake(person.slot()) {
        return None;
    }
    let is_waiting = person.has_stake_elsewhere() && !spec.lends_chips();
    let advice = match (lowest <= fresh, is_waiting) {
        (_, true) => "The round that you left at another table must end first.".into(),
        (true, false) => format!("A rebuy brings you back to {fresh}."),
        (false, false) => format!("A rebuy gives only {fresh}, so find a table with lower bets."),
    };
    let message = format!("You have {balance} chips, and the lowest bet here is {lowest}. {advice}");
    Some(ShortOfChips { rebuy: lowest <= fresh && !is_waiting, message })
}
