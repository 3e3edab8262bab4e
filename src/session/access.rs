//! Who may play here, and at which tables: bans, the host's `access`, and clubs.

use blackjack_protocol::request::AskClub;
use blackjack_protocol::{Code, Error, Message, Name, Request};

use super::at_table;
use super::context::Context;
use crate::config::Access;
use crate::model::{Move, Origin, Spec, Timestamp, stored};

/// Whoever is shut out can still log in, look after their account, and go.
pub(super) async fn admit_request(cx: &mut Context, request: &Request) -> Result<(), Error> {
    match request {
        Request::Mode { .. } | Request::Hello { .. } | Request::Help { .. } | Request::Ping {} | Request::Me {} => {
            Ok(())
        }
        Request::Login { .. } | Request::Resume { .. } | Request::Logout {} | Request::Leave {} | Request::Quit {} => {
            Ok(())
        }
        Request::Password { .. } | Request::Keys { .. } | Request::DeleteAccount { .. } => Ok(()),
        Request::Register { .. } => {
            require_address(cx, Timestamp::NEVER).await?;
            require_invitation(cx).await
        }
        Request::Name { name } => admit_name(cx, name).await,
        Request::Club(AskClub { invitation: Some(_), .. }) if cx.services().access == Access::Invited => vet(cx).await,
        _ => admit(cx).await,
    }
}

pub(super) async fn admit(cx: &mut Context) -> Result<(), Error> {
    vet(cx).await?;
    if cx.services().access == Access::Accounts && !cx.player().is_account() {
        let closed = Error::new(Code::NotAllowed, "This server is for accounts only, so log in or register.");
        return Err(closed.advise("register NAME PASSWORD", "make an account"));
    }
    require_invitation(cx).await
}

async fn require_invitation(cx: &mut Context) -> Result<(), Error> {
    if cx.services().access != Access::Invited
        || cx.player().marks().admin
        || cx.meanwhile(cx.store().is_member(cx.player().id(), None)).await?
    {
        return Ok(());
    }
    let closed = "This server is for members of its clubs only. Use your club's invitation, or log in.";
    Err(Error::new(Code::NotAllowed, closed).advise("club join CODE", "come in"))
}

/// Where a club's invitation opens the server, whoever could make one could never be put out.
pub(super) async fn admit_new_club(cx: &mut Context) -> Result<(), Error> {
    if cx.services().access == Access::Invited && !is_admin(cx).await? {
        return Err(Error::new(Code::NotAllowed, "On this server, only an admin can make a club."));
    }
    Ok(())
}

/// Someone who is shut out may choose a name to come in with, but not take one from a guest who is away.
async fn admit_name(cx: &mut Context, name: &Name) -> Result<(), Error> {
    vet(cx).await?;
    let Err(shut_out) = admit(cx).await else { return Ok(()) };
    match cx.meanwhile(cx.store().holder_of(name.clone())).await? {
        Some(holder) if holder != cx.player().id() => Err(shut_out),
        _ => Ok(()),
    }
}

/// Refuses a guest who first came after someone at their address was banned.
async fn vet(cx: &mut Context) -> Result<(), Error> {
    // Nobody can play while the store is down, and they are asked again once it is up.
    if !cx.player().is_vetted() && cx.store().is_up() {
        require_address(cx, cx.player().identity().origin.born).await?;
        cx.player_mut().note_vetted();
    }
    Ok(())
}

async fn require_address(cx: &mut Context, born: Timestamp) -> Result<(), Error> {
    let (origin, now) = (Origin { address: cx.address(), born }, cx.parts().clock.timestamp());
    let Some(until) = cx.meanwhile(cx.store().barred_until(origin, now)).await? else { return Ok(()) };
    let wait = until.wait_from(now);
    let message = format!(
        "Someone at your address has been banned, so it takes no new guest or account{wait}. If you have an account, \
         you can still log in."
    );
    Err(Error::new(Code::NotAllowed, message))
}

pub(super) async fn require_no_ban(cx: &mut Context, player: &stored::Player) -> Result<(), Error> {
    let (Some(ban), now) = (&player.ban, cx.parts().clock.timestamp()) else { return Ok(()) };
    if ban.until <= now {
        return Ok(cx.meanwhile(cx.store().end_bans(now)).await?);
    }
    let reason = ban.reason.as_ref().map_or(".".to_owned(), |reason| format!(": {reason}"));
    Err(Error::new(Code::NotAllowed, format!("{} is banned{}{reason}", player.profile.name, ban.until.wait_from(now))))
}

pub(super) async fn require_member(cx: &mut Context, spec: &Spec) -> Result<(), Error> {
    let Some(club) = &spec.club else { return Ok(()) };
    if cx.meanwhile(cx.store().is_member(cx.player().id(), Some(club.id))).await? {
        return Ok(());
    }
    let closed =
        Error::new(Code::NotAllowed, format!("{} is for the members of a club, and you are not one.", spec.name))
            .table(&spec.name);
    Err(closed.advise("club join CODE", "join it with its invitation"))
}

/// Sends the player to the lobby if they may not be where they are, after a change in who they are.
pub(super) async fn enforce(cx: &mut Context) {
    let Ok(table) = cx.table() else { return };
    let is_refusal = |error: &Error| error.code == Code::NotAllowed;
    let shut_out = admit(cx).await.err().filter(is_refusal);
    let no_member = require_member(cx, table.spec()).await.err().filter(is_refusal);
    if no_member.is_some() && table.spec().is_tournament() {
        // Someone who only leaves is told that their seat plays on until they join again.
        let _ = at_table::make_move(cx, Move::Withdraw).await;
    }
    if let Some(refusal) = shut_out.or(no_member) {
        let _ = at_table::make_move(cx, Move::Leave { to_lobby: true }).await;
        cx.notice(refusal.message);
    }
}

/// Reads whether the player is an admin, which the host can change at any time.
pub(super) async fn is_admin(cx: &mut Context) -> Result<bool, Error> {
    let admin = cx.player().is_account()
        && cx.meanwhile(cx.store().player(cx.player().id())).await?.is_some_and(|player| player.is_admin);
    if std::mem::replace(&mut cx.player_mut().marks_mut().admin, admin) != admin {
        cx.tell(Message::Admin { admin });
        at_table::introduce(cx).await;
    }
    Ok(admin)
}
