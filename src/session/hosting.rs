//! Making a table or a tournament, and asking others to it.

use blackjack_protocol::message::{Invited, Occasion};
use blackjack_protocol::request::{Create, CreateTournament};
use blackjack_protocol::{Code, Error, Message, Name};

use super::at_table::{ask, move_at};
use super::context::Context;
use super::leaving::{is_overdue, require_free_to_go};
use super::travel::{arrive, first_reply, open_named};
use super::{chat, clubs, lobby};
use crate::model::{Audience, Command, Kind, Move, Spec};
use crate::table::TableHandle;

pub(super) async fn create(cx: &mut Context, create: &Create) -> Result<Message, Error> {
    require_free_to_go(cx).await?;
    make(cx, create, |name| Spec::new(name, Kind::Made, create), None).await
}

pub(super) async fn create_tournament(cx: &mut Context, mut create: CreateTournament) -> Result<Message, Error> {
    require_free_to_go(cx).await?;
    let from = (create.everyone == Some(true)).then(|| cx.table()).transpose()?;
    if let Some(spec) = from.as_ref().map(TableHandle::spec) {
        if spec.is_tournament() {
            return Err(Error::new(Code::NotAllowed, "Only an ordinary table can be asked to a tournament."));
        }
        create.club = create.club.or(spec.club_name());
        create.private = create.private.or((spec.settings.private && create.club.is_none()).then_some(true));
        if create.preset.is_none() && create.rules.is_none() && spec.rules.betting() {
            create.preset = Some(spec.rules.to_string());
        }
    }
    let plan = create.plan()?;
    make(cx, plan.table(), |name| Ok(Spec::of_tournament(name, &plan, None)), from).await
}

/// Everyone at the table that it comes `from` is asked along, and so is everyone in its club.
async fn make(
    cx: &mut Context,
    create: &Create,
    spec: impl Fn(Name) -> Result<Spec, Error>,
    from: Option<TableHandle>,
) -> Result<Message, Error> {
    create.table.iter().try_for_each(Name::check_chosen)?;
    let club = match create.club.clone() {
        Some(name) => Some(clubs::own(cx, Some(name)).await?),
        None => None,
    };
    let may_ask = (club.is_some() || from.is_some()) && chat::require_voice(cx).await.is_ok();
    let spec = |name| Ok(Spec { club: club.as_ref().map(|club| club.to_ref()), ..spec(name)? });
    let opened = match (open_named(cx, create, &spec, None).await, &create.table) {
        (Err(taken), Some(name)) if taken.code == Code::NameTaken => {
            displace(cx, name).await.ok_or(taken)?;
            open_named(cx, create, &spec, None).await?
        }
        (opened, _) => opened?,
    };
    let taken = first_reply(cx, opened).await?;
    let made = taken.0.spec();
    if let Some(from) = from.as_ref().filter(|_| may_ask) {
        let _ = move_at(cx, from, Move::Invite(Box::new(invitation(cx, made, Occasion::Table)))).await;
    }
    if let Some(club) = club.as_ref().filter(|_| may_ask) {
        let left = from.as_ref().map(|from| &from.spec().name);
        let others = club.members().iter().filter(|it| it.is_online && (left.is_none() || it.table.as_ref() != left));
        let invited = Message::Invited(invitation(cx, made, Occasion::Club));
        cx.broadcast(others.map(|member| member.id).collect(), Audience::Except(cx.player().id()), invited).await;
    }
    arrive(cx, taken).await
}

pub(super) fn invitation(cx: &Context, to: &Spec, reason: Occasion) -> Invited {
    let (from, table) = (cx.player().name().clone(), to.name.clone());
    let kind = if to.is_tournament() { "tournament" } else { "table" };
    let message = match (reason, to.club_name()) {
        (Occasion::Rematch, _) => format!("{from} has opened the rematch, {table}."),
        (Occasion::Club, Some(club)) => format!("{from} has opened the {kind} {table} for {club}."),
        _ => format!("{from} asks everyone here to the {kind} {table}."),
    };
    Invited { table, from, reason, message }
}

/// Closes a table that waits for nobody but this player, as it does when a script starts over.
async fn displace(cx: &mut Context, name: &Name) -> Option<()> {
    let table = lobby::look_up(cx, name, false).await.ok()?;
    if cx.is_at(&table) && !is_overdue(cx) {
        return None;
    }
    ask(cx, &table, Command::Displace(cx.player().id())).await.ok().map(drop)
}
