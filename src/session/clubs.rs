//! Making, joining and running a club. The store has all of it, so every server of a cluster sees the same.

use blackjack_protocol::message::{ClubView, Member, Role};
use blackjack_protocol::request::{AskClub, AskSeason, ClubAction};
use blackjack_protocol::words::season_verdict;
use blackjack_protocol::{Code, Error, Message, Name};

use super::context::Context;
use super::{access, account, lobby, record, token};
use crate::club::{self, Change, Club, Command};
use crate::mail::Mail;
use crate::model::stored::Totals;
use crate::model::{Audience, ClubId, ClubRef};
use crate::player::code_from;
use crate::store::ClubKey;

/// The player's club of this name or, with none, their only one.
pub(super) async fn own(cx: &mut Context, name: Option<Name>) -> Result<Club, Error> {
    let name = name_or_only(cx, name).await?;
    // Who has just gone offline is written without waiting.
    record::flush(cx).await;
    let club = cx.meanwhile(cx.store().club(ClubKey::Name(name))).await??;
    club.role_of(cx.player().id()).map(|_| club)
}

async fn name_or_only(cx: &mut Context, name: Option<Name>) -> Result<Name, Error> {
    cx.take_costly()?;
    if let Some(name) = name {
        return Ok(name);
    }
    match &lobby::clubs(cx).await?[..] {
        [(_, only)] => Ok(only.name.clone()),
        [] => {
            Err(Error::new(Code::NoSuchClub, "You are in no club.").advise("help club", "see how to make or join one"))
        }
        _ => Err(Error::new(Code::BadRequest, "You are in several clubs, so name one.").advise("clubs", "see them")),
    }
}

pub(super) async fn list(cx: &mut Context) -> Result<Message, Error> {
    cx.take_costly()?;
    record::flush(cx).await;
    Ok(Message::Clubs { clubs: lobby::clubs(cx).await?.into_iter().map(|(_, info)| info).collect() })
}

pub(super) async fn answer(
    cx: &mut Context,
    AskClub { name, invitation, action, member }: AskClub,
) -> Result<Message, Error> {
    let bad_request = |message| Error::new(Code::BadRequest, message);
    let member = || member.clone().ok_or_else(|| bad_request("Which member?"));
    let command = match (action, invitation) {
        (None, Some(typed)) => return join(cx, &typed).await,
        (Some(_), Some(_)) => return Err(bad_request("Give an invitation or an action, and not both.")),
        (None, _) if member().is_ok() => return Err(bad_request("Say what to do with that member, in the action.")),
        (None | Some(ClubAction::Show), _) => {
            return match (own(cx, name.clone()).await, name.filter(|_| action.is_none())) {
                (Err(missing), Some(name)) if missing.code == Code::NoSuchClub => make(cx, name).await,
                (club, _) => show(cx, club?).await,
            };
        }
        (Some(ClubAction::Leave), _) => Command::Leave,
        (Some(ClubAction::NewInvitation), _) => Command::NewInvitation(new_invitation(cx)),
        (Some(ClubAction::Remove), _) => Command::Remove(member()?, new_invitation(cx)),
        (Some(ClubAction::Promote), _) => Command::SetRole(member()?, Role::Moderator),
        (Some(ClubAction::Demote), _) => Command::SetRole(member()?, Role::Member),
        (Some(ClubAction::HandOver), _) => Command::SetRole(member()?, Role::Owner),
        (Some(ClubAction::Delete), _) => Command::Delete,
    };
    let name = name_or_only(cx, name).await?;
    let name = change(cx, ClubKey::Name(name), command).await?.name().clone();
    match action {
        Some(ClubAction::Leave) => Ok(Message::done(format!("You have left the club {name}."))),
        Some(ClubAction::Delete) => Ok(Message::done(format!("The club {name} is deleted."))),
        _ => show_named(cx, name).await,
    }
}

fn new_invitation(cx: &Context) -> String {
    code_from(cx.parts().random.draw()).expose().to_owned()
}

/// The code in what someone has typed or pasted, spelled as it was given out.
fn invitation_in(typed: &str) -> String {
    let typed = typed.to_lowercase().split_whitespace().collect::<String>();
    let code = typed.rsplit("club=").next().and_then(|rest| rest.rsplit("clubjoin").next()).unwrap_or_default();
    let symbols: Vec<_> = code.chars().filter(char::is_ascii_alphanumeric).collect();
    symbols.chunks(4).map(String::from_iter).collect::<Vec<_>>().join("-")
}

async fn make(cx: &mut Context, name: Name) -> Result<Message, Error> {
    let message =
        format!("You are in no club called {name}. If you were, resume or log in. It takes an account to make one.");
    let owner = account::require_account(cx).map_err(|refusal| Error { message, ..refusal })?;
    access::admit_new_club(cx).await?;
    name.check_chosen()?;
    cx.parts().limits.tables.take(cx.address())?;
    let club = ClubRef { id: ClubId(cx.parts().random.draw()), name: name.clone() };
    cx.meanwhile(cx.store().add_club(club, new_invitation(cx), owner)).await??;
    cx.notice(format!("You have made the club {name}."));
    show_named(cx, name).await
}

async fn join(cx: &mut Context, typed: &str) -> Result<Message, Error> {
    cx.take_costly()?;
    let key = ClubKey::Invitation(invitation_in(typed));
    // Asked first, so that a wrong guess stores nothing.
    cx.meanwhile(cx.store().club(key.clone())).await??;
    cx.save_player(Totals::default()).await?;
    let name = change(cx, key, Command::Join).await?.name().clone();
    token::offer_code(cx).await;
    show_named(cx, name).await
}

/// Tells the members what came of it, and returns the club as it was.
async fn change(cx: &mut Context, key: ClubKey, command: Command) -> Result<Club, Error> {
    cx.take_chat("changes to clubs")?;
    let (club, changes) = cx.meanwhile(cx.store().change_club(key, cx.player().id(), command)).await??;
    let (name, me) = (club.name(), cx.player().identity());
    let called = |id| club.members().iter().find(|member| member.id == id).map_or(&me.name, |member| &member.name);
    for change in &changes {
        let (message, shut_out) = match *change {
            Change::Joined(_) => (format!("{} has joined the club {name}.", me.name), Vec::new()),
            Change::Left(id) if id == me.id => (format!("{} has left the club {name}.", me.name), vec![id]),
            Change::Left(id) => (format!("{} has removed {} from the club {name}.", me.name, called(id)), vec![id]),
            Change::Role(id, Role::Owner) => (format!("{} now owns the club {name}.", called(id)), Vec::new()),
            Change::Role(id, role) => (format!("{} is now a {} of {name}.", called(id), role.name()), Vec::new()),
            Change::Invitation(_) => {
                cx.notice(format!("The old invitation to {name} no longer works."));
                continue;
            }
            // It is told with its champion.
            Change::NextSeason => continue,
            Change::Deleted => (format!("{} has deleted the club {name}.", me.name), club.online().collect()),
        };
        cx.broadcast(club.online().collect(), Audience::Except(me.id), Message::Notice { message }).await;
        // The store has this too, for those who are away, but is read only once a second.
        shut_out.into_iter().for_each(|id| cx.parts().online.tell(id, Mail::Refresh(id)));
    }
    Ok(club)
}

async fn show_named(cx: &mut Context, name: Name) -> Result<Message, Error> {
    let club = cx.meanwhile(cx.store().club(ClubKey::Name(name))).await??;
    show(cx, club).await
}

async fn show(cx: &mut Context, club: Club) -> Result<Message, Error> {
    let (role, tables) = (club.role_of(cx.player().id())?, cx.tables().clone());
    let open = cx.meanwhile(tables.of_club(club.id())).await?;
    let mut chat = cx.meanwhile(cx.store().club_chat(club.id())).await?;
    chat.retain(|(from, line)| cx.hears(*from, line));
    let describe = |member: &club::Member| Member {
        name: member.name.clone(),
        role: member.role,
        account: member.is_account,
        admin: member.is_admin,
        online: member.is_online,
        table: member.table.clone().filter(|_| member.is_online),
    };
    Ok(Message::Club(Box::new(ClubView {
        name: club.name().clone(),
        invitation: club.invitation().to_owned(),
        role,
        season: club.season(),
        members: club.members().iter().map(describe).collect(),
        tables: lobby::with_edges(cx, open.tables).await,
        tournaments: open.tournaments,
        chat: chat.into_iter().map(|(_, line)| line).collect(),
    })))
}

pub(super) async fn season(cx: &mut Context, AskSeason { club, number, close }: AskSeason) -> Result<Message, Error> {
    let mut club = own(cx, club).await?;
    let (present, closes) = (club.season(), close == Some(true));
    let number = number.unwrap_or(present);
    if !(1..=present).contains(&number) || (closes && number != present) {
        return Err(Error::new(Code::BadRequest, format!("{} is in season {present}.", club.name())));
    }
    let mut tournaments = cx.meanwhile(cx.store().season(club.id(), number)).await?;
    if closes && tournaments.is_empty() {
        return Err(Error::new(Code::NotAllowed, "No tournament has counted yet, so the season has no champion."));
    } else if closes {
        let key = ClubKey::Name(club.name().clone());
        change(cx, key.clone(), Command::CloseSeason).await?;
        club = cx.meanwhile(cx.store().club(key)).await??;
        tournaments = cx.meanwhile(cx.store().season(club.id(), number)).await?;
    }
    let season = Box::new(club::tally(&club, number, tournaments));
    if closes {
        let news = Message::Notice { message: season_verdict(&season) };
        cx.broadcast(club.online().collect(), Audience::Except(cx.player().id()), news).await;
    }
    Ok(Message::Season(season))
}
