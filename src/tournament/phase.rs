//! What each command does in the waiting room, and once the tournament has started.

use std::collections::BTreeSet;

use blackjack_protocol::message::Departure;
use blackjack_protocol::{Code, Error, Message};

use super::context::{Context, not_allowed};
use super::removal;
use super::stage::Stage;
use super::waiting_room::WaitingRoom;
use crate::model::{Absence, Command, Identity, Kick, Listening, Move, PlayerId, Reply, Status};

pub(super) enum Phase {
    Entering(WaitingRoom),
    Playing(Stage),
    Closed,
}

pub(super) fn apply(cx: &mut Context<'_>, phase: &mut Phase, command: Command) -> Result<Reply, Error> {
    match (command, &mut *phase) {
        (_, Phase::Closed) | (Command::Fund(..) | Command::Direct(_), _) => {}
        (Command::Move(id, Move::Kick(kick)), _) => return self::kick(cx, phase, id, &kick),
        (Command::Move(id, Move::Unkick { name, by_admin }), _) => return removal::unkick(cx, id, &name, by_admin),
        (Command::Move(id, Move::Withdraw), _) if cx.entrants.is_in(id) => {
            withdraw(cx, phase, id, (Departure::Left, format!("You have withdrawn from {}.", cx.spec.name)));
        }
        (Command::Move(id, made), _) => return make_move(cx, phase, id, made),
        (Command::Sit { who, .. }, Phase::Entering(room)) => {
            return cx.visitors.admit(&who, true).and_then(|()| room.enter(cx, &who));
        }
        (Command::Sit { who, .. }, Phase::Playing(stage)) => {
            cx.visitors.admit(&who, true)?;
            return if cx.entrants.get(who.id).is_some() { stage.sit(cx, &who) } else { stage.enter_late(cx, &who) };
        }
        (Command::Watch { who, .. }, Phase::Entering(room)) => {
            cx.visitors.admit(&who, false).and_then(|()| room.watch(cx, &who))?;
        }
        (Command::Watch { who, table }, Phase::Playing(stage)) => {
            cx.visitors.admit(&who, false).and_then(|()| stage.watch(cx, &who, &table))?;
        }
        (Command::Become { was, who, .. }, _) => identify(cx, phase, was, &who)?,
        (Command::Graded(costs), Phase::Playing(stage)) => {
            costs.into_iter().for_each(|(id, cost)| stage.add_mistakes(cx, id, cost))
        }
        (Command::Displace(by), _) => {
            let is_theirs = cx.entrants.people().all(|person| person.id == by);
            if !is_theirs || cx.visitors.all().any(|(id, _)| id != by) || cx.format.schedule.is_some() {
                return Err(Error::new(Code::NameTaken, "That tournament is in use."));
            }
            close(cx, phase, "has closed");
        }
        (Command::Close, Phase::Entering(_)) => close(cx, phase, "has closed"),
        (Command::Close, _) if cx.visitors.deserted_since().is_some() => stop_waiting(cx, phase),
        (Command::Tick, _) => tick(cx, phase),
        (Command::Close | Command::Graded(_), _) => {}
    }
    Ok(Reply::OK)
}

fn make_move(cx: &mut Context<'_>, phase: &mut Phase, id: PlayerId, made: Move) -> Result<Reply, Error> {
    let (name, heat) = (&cx.spec.name, cx.visitors.get(id)?.heat());
    let missed = cx.chat.follow(id, &made);
    match (made, &mut *phase) {
        (Move::Leave { to_lobby }, _) => {
            let message = match matches!(phase, Phase::Playing(_)) && cx.entrants.is_in(id) {
                true if cx.visitors.all().count() == 1 => {
                    format!("You have left {name}. Nobody else is there, so it plays to its end without you.")
                }
                true => format!("You have left {name}. You bet the least and stand until you join it again."),
                false => format!("You have left {name}."),
            };
            leave(cx, phase, id, to_lobby.then_some((Departure::Left, message)));
        }
        (Move::Drop(Absence::Final), _) => leave(cx, phase, id, None),
        (Move::Drop(absence), _) => {
            cx.visitors.drop_out(id, cx.now);
            cx.out.listening(heat, id, Listening::Stops(Vec::new()));
            if let Phase::Playing(stage) = phase {
                stage.step_out(cx, (id, heat), absence);
            }
        }
        (Move::Show { address, is_arrival }, _) => {
            cx.visitors.come_back(id, address);
            show(cx, phase, id, is_arrival);
            cx.out.send(heat, missed);
        }
        (Move::Status, _) => {
            let is_seated = cx.entrants.is_in(id);
            let has_stake = is_seated && matches!(phase, Phase::Playing(_));
            return Ok(Reply::Status(Status { is_seated, has_stake, balance: None }));
        }
        (Move::Say(text), _) => {
            let line = cx.chat.say(cx.visitors.get(id)?.who(), text);
            let heats: BTreeSet<_> = cx.visitors.all().map(|(_, visitor)| visitor.heat()).collect();
            heats.into_iter().for_each(|heat| cx.out.send(heat, vec![line.clone()]));
        }
        (Move::Withdraw, _) => return not_allowed("You are not in this tournament."),
        (Move::Pause(pauses), Phase::Playing(stage)) => {
            cx.require_maker(id, if pauses { "pause it" } else { "go on with it" })?;
            if pauses == cx.paused_until.is_some() {
                return not_allowed(if pauses { "It is paused already." } else { "It is not paused." });
            }
            *cx.paused_until = pauses.then(|| cx.now + cx.policy.waiting_time);
            stage.apply_pause(cx);
        }
        (Move::Invite(_), _) => return not_allowed("Only an ordinary table can be asked to a tournament."),
        (Move::TakeSeat(_), _) => return not_allowed("You have entered, and a tournament has one seat each."),
        (Move::ResetStandings, _) => return not_allowed("A tournament's standings cannot be reset."),
        (made, Phase::Entering(room)) => {
            return room.make_move(cx, id, made).map(|it| removal::add_names(cx, id, it));
        }
        (made, Phase::Playing(stage)) => {
            return stage.make_move(cx, id, made).map(|it| removal::add_names(cx, id, it));
        }
        (_, Phase::Closed) => {}
    }
    Ok(Reply::OK)
}

fn kick(cx: &mut Context<'_>, phase: &mut Phase, by: PlayerId, kick: &Kick) -> Result<Reply, Error> {
    let who = removal::bar(cx, matches!(phase, Phase::Playing(_)), by, kick)?;
    withdraw(cx, phase, who.id, (Departure::Removed, format!("You have been removed from {}.", cx.spec.name)));
    Ok(Reply::Message(Message::done(format!("{} is gone.", who.name))))
}

/// After the start, their seat is played for once more, and then they are out.
fn withdraw(cx: &mut Context<'_>, phase: &mut Phase, id: PlayerId, farewell: (Departure, String)) {
    cx.entrants.withdraw(id);
    cx.note_visit(id);
    leave(cx, phase, id, Some(farewell));
}

fn show(cx: &mut Context<'_>, phase: &mut Phase, id: PlayerId, is_arrival: bool) {
    match phase {
        Phase::Entering(room) => room.show(cx, id),
        Phase::Playing(stage) => stage.show(cx, id, is_arrival),
        Phase::Closed => {}
    }
}

/// Before the start, this withdraws an entry. Afterwards their seat plays on.
fn leave(cx: &mut Context<'_>, phase: &mut Phase, id: PlayerId, farewell: Option<(Departure, String)>) {
    let heat = cx.visitors.get(id).ok().and_then(|visitor| visitor.heat());
    cx.see_off(id, farewell);
    match phase {
        Phase::Entering(room) => room.withdraw(cx, id),
        Phase::Playing(stage) => {
            stage.step_out(cx, (id, heat), Absence::Final);
            // Nobody is left who could end a pause.
            if cx.visitors.all().next().is_none() && cx.paused_until.take().is_some() {
                stage.apply_pause(cx);
            }
        }
        Phase::Closed => {}
    }
}

/// A visitor has a new name, or their connection is now another player's. An entry changes hands only before the start.
fn identify(cx: &mut Context<'_>, phase: &mut Phase, was: PlayerId, who: &Identity) -> Result<(), Error> {
    let visitor = cx.visitors.get(was)?;
    let (from, heat) = (visitor.who().name.clone(), visitor.heat());
    let looks_the_same = from == who.name && visitor.who().marks == who.marks;
    if was != who.id {
        cx.out.listening(heat, was, Listening::Stops(Vec::new()));
        cx.out.moved(was);
    } else if looks_the_same && cx.entrants.get(was).is_none_or(|entrant| entrant.is_account == who.is_account) {
        return Ok(());
    }
    cx.visitors.identify(was, who);
    match phase {
        Phase::Entering(room) => {
            cx.entrants.identify(was, who);
            if from != who.name {
                cx.out.tell_all(None, Message::Renamed { from, to: who.name.clone() });
            }
            if !looks_the_same {
                room.note_change(cx);
            }
        }
        Phase::Playing(stage) if was != who.id => {
            stage.step_out(cx, (was, heat), Absence::Final);
            let _ = cx.entrants.get(who.id).is_some().then(|| stage.sit(cx, who));
        }
        Phase::Playing(stage) if !looks_the_same => stage.rename(cx, who),
        _ => cx.entrants.identify(was, who),
    }
    cx.note_visit(who.id);
    if was != who.id {
        show(cx, phase, who.id, true);
    }
    if let Some(refusal) = cx.visitors.admit(who, true).err().filter(|_| was != who.id) {
        leave(cx, phase, who.id, Some((Departure::Removed, refusal.message)));
    }
    Ok(())
}

fn tick(cx: &mut Context<'_>, phase: &mut Phase) {
    if let (Some(_), Phase::Playing(stage)) = (cx.paused_until.take_if(|until| *until <= cx.now), &mut *phase) {
        stage.apply_pause(cx);
    }
    if cx.visitors.deserted_since().is_some_and(|since| since + cx.policy.waiting_time <= cx.now) {
        stop_waiting(cx, phase);
    } else if let (Phase::Playing(stage), None) = (phase, cx.visitors.deserted_since()) {
        stage.tick(cx);
    }
}

/// Gives up on those who have dropped. Their seats play on.
fn stop_waiting(cx: &mut Context<'_>, phase: &mut Phase) {
    for id in cx.visitors.ids(|_| true) {
        leave(cx, phase, id, Some((Departure::Idle, format!("You were away from {} for too long.", cx.spec.name))));
    }
}

/// Ends it with no result.
pub(super) fn close(cx: &mut Context<'_>, phase: &mut Phase, why: &str) {
    let shoes = if let Phase::Playing(stage) = phase { stage.abort() } else { Vec::new() };
    cx.out.keep_seeds(shoes);
    for id in cx.visitors.ids(|_| true) {
        cx.see_off(id, Some((Departure::Closed, format!("The tournament {} {why}.", cx.spec.name))));
    }
    *phase = Phase::Closed;
}
