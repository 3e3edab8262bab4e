//! The commands for clubs, and the words for their replies.

use super::arguments::Arguments;
use super::page::{Page, counted, date, listed, marked, ordinal};
use super::{replies, tournament};
use crate::message::{ClubInfo, ClubView, Member, Role, Season};
use crate::request::{AskClub, AskSeason, ClubAction};
use crate::{Code, Error, Name, Picture, Request};

const ACTIONS: &[(&str, ClubAction)] = &[
    ("show", ClubAction::Show),
    ("leave", ClubAction::Leave),
    ("new_invitation", ClubAction::NewInvitation),
    ("new-invitation", ClubAction::NewInvitation),
    ("remove", ClubAction::Remove),
    ("kick", ClubAction::Remove),
    ("promote", ClubAction::Promote),
    ("demote", ClubAction::Demote),
    ("hand_over", ClubAction::HandOver),
    ("hand-over", ClubAction::HandOver),
    ("delete", ClubAction::Delete),
];
/// How many lines of chat, and how many results, are worth reading out.
const LATEST: usize = 10;

pub(super) const HELP: &str = "\
A club is a lasting private group, with its own tables, chat and seasons.
  club NAME               make one, which takes an account; or see yours
  club join CODE          join one with its invitation; guests can too
  clubs                   list yours
  tell CLUB TEXT          talk to every member who is online
  create club=NAME        open a table for members; also tournament club=NAME
  season [CLUB] [NUMBER]  who leads: a point for each person beaten
  club NAME leave
Its owner and moderators:
  club NAME remove MEMBER, club NAME new-invitation
Its owner:
  club NAME promote MEMBER, to make a moderator; demote undoes it
  season CLUB close, club NAME hand-over MEMBER, club NAME delete";

fn action(word: &str) -> Option<ClubAction> {
    ACTIONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(word)).map(|&(_, action)| action)
}

/// What follows `club`.
pub(super) fn read(given: &mut Arguments) -> Result<Request, Error> {
    let command = given.command();
    let is_link = given.words().iter().any(|word| word.contains("club="));
    if given.take_word("join") || is_link {
        let invitation = Some(given.take_all().join("-")).filter(|code| !code.is_empty());
        let invitation = invitation.ok_or_else(|| command.misused("Which invitation?"))?;
        return Ok(Request::Club(AskClub { invitation: Some(invitation), ..AskClub::default() }));
    }
    let _ = given.take_word("create") || given.take_word("make");
    let mut words = given.take_all();
    if words.is_empty() {
        return Ok(Request::Clubs {});
    }
    let rest = words.split_off(words.iter().position(|word| action(word).is_some()).unwrap_or(words.len()));
    // A mistyped action must not become part of a new club's name.
    let unclear = || Error::new(Code::BadRequest, "A club's name is one word, and one action may follow it.");
    if words.len() > 1 {
        return Err(unclear().advise("help club", "see them"));
    }
    let name = words.first().map(|name| name.parse::<Name>()).transpose()?;
    let (action, member) = match &rest[..] {
        [] => (None, None),
        [word] if action(word) == Some(ClubAction::Delete) => {
            let typed = name.map_or("club".to_owned(), |name| format!("club {name}"));
            let warning = Error::new(Code::BadRequest, "A deleted club's seasons are gone for good.");
            return Err(warning.advise(format!("{typed} delete forever"), "go ahead"));
        }
        [word, sure] if action(word) == Some(ClubAction::Delete) && sure.eq_ignore_ascii_case("forever") => {
            (action(word), None)
        }
        [word] => (action(word), None),
        [word, member] if action(word) != Some(ClubAction::Delete) => (action(word), Some(member.parse()?)),
        _ => return Err(unclear().advise("help club", "see them")),
    };
    Ok(Request::Club(AskClub { name, invitation: None, action, member }))
}

/// What follows `season`.
pub(super) fn read_season(given: &mut Arguments) -> Result<Request, Error> {
    let close = given.take_word("close").then_some(true);
    let number = given.words().pop_if(|word| word.parse::<u32>().is_ok()).and_then(|word| word.parse().ok());
    let club = match given.take_keyed("club") {
        Some(club) => Some(club.parse()?),
        None => given.table()?,
    };
    Ok(Request::Season(AskSeason { club, number, close }))
}

pub(super) fn list(page: &mut Page, clubs: &[ClubInfo]) {
    if clubs.is_empty() {
        return page.say("You are in no club. Type club NAME to make one. With an invitation, type club join CODE.");
    }
    let row =
        |it: &ClubInfo| [it.name.to_string(), it.members.to_string(), it.online.to_string(), it.role.name().into()];
    page.columns(
        [["Club", "Members", "Online", "You are"].map(str::to_owned)].into_iter().chain(clubs.iter().map(row)),
    );
    page.say("Type club NAME to see one. Type help club for more.");
}

pub(super) fn show(page: &mut Page, club: &ClubView, picture: &Picture) {
    let name = &club.name;
    page.say(format!("Club {name}, with {}.", counted(club.members.len(), "member")));
    let row = |member: &Member| {
        let place = match (&member.table, member.online) {
            (Some(table), true) => format!("at {table}"),
            (None, true) => "online".to_owned(),
            (_, false) => "away".to_owned(),
        };
        let role = Some(member.role.name()).filter(|_| member.role != Role::Member);
        let notes = [picture.is_me(&member.name).then_some("you"), role, (!member.account).then_some("guest")];
        [marked(&member.name, member.admin), place, notes.into_iter().flatten().collect::<Vec<_>>().join(", ")]
    };
    page.columns(club.members.iter().map(row));
    if !club.tournaments.is_empty() {
        tournament::list(page, &club.tournaments);
    }
    if !club.tables.is_empty() {
        replies::lobby(page, &club.tables, club.tables.len(), None);
    }
    club.chat[club.chat.len().saturating_sub(LATEST)..].iter().for_each(|line| page.chat(line));
    page.say(format!("Friends join with: club join {}", club.invitation));
    page.say(format!("Type tournament club={name} to play. For a table, type create club={name}."));
    page.say(format!("Type tell {name} TEXT to talk. Type season {name} for who leads. Type help club for more."));
}

fn called(name: &Option<Name>, admin: bool) -> String {
    name.as_ref().map_or("(deleted)".to_owned(), |name| marked(name, admin))
}

/// Who leads a season, or has won it.
pub fn season_verdict(season: &Season) -> String {
    let Season { club, number, players, .. } = season;
    let first = players.iter().filter(|player| player.place == 1);
    let first: Vec<_> = first.map(|player| called(&player.name, false)).collect();
    let verdict = match (season.closed, first.len()) {
        (_, 0) => format!("No tournament has counted yet. Make one with: tournament club={club}"),
        (true, 1) => format!("It is over, and {} is the champion.", listed(&first)),
        (true, _) => format!("It is over, and {} are the champions.", listed(&first)),
        (false, 1) => format!("{} leads.", listed(&first)),
        (false, _) => format!("{} lead.", listed(&first)),
    };
    format!("Season {number} of {club}. {verdict}")
}

pub(super) fn season(page: &mut Page, season: &Season) {
    let Season { club, number, players, results, .. } = season;
    page.say(season_verdict(season));
    if !players.is_empty() {
        let heading = ["", "Player", "Points", "Played", "Wins"].map(str::to_owned);
        page.columns([heading].into_iter().chain(players.iter().map(|it| {
            let [points, played, wins] = [it.points, it.played, it.wins].map(|count| count.to_string());
            [ordinal(it.place), called(&it.name, it.admin), points, played, wins]
        })));
        page.say("A point is a person beaten. The latest tournaments:");
    }
    page.columns(results[results.len().saturating_sub(LATEST)..].iter().map(|result| {
        let best =
            result.places.iter().take(3).map(|it| format!("{} {}", ordinal(it.place), called(&it.name, it.admin)));
        [date(result.time), result.name.to_string(), best.collect::<Vec<_>>().join(", ")]
    }));
    if *number > 1 {
        page.say(format!("For the one before, type: season {club} {}", number - 1));
    }
}
