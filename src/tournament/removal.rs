//! The maker sending someone away, and letting them back.

use blackjack_protocol::{Code, Error, Message, Name};

use super::hall::{Hall, not_allowed};
use crate::model::{PlayerId, Reply};

const MOST_LISTED: usize = 100;

/// Bars someone, and returns who must now leave.
pub(super) fn bar(
    hall: &mut Hall<'_>,
    has_started: bool,
    by: PlayerId,
    name: &Name,
) -> Result<(PlayerId, Name), Error> {
    hall.require_maker(by, "remove someone")?;
    let key = name.key();
    let entrants = hall.entrants.all().iter().map(|it| (it.id, &it.name, it.bot.as_deref()));
    let mut everyone = entrants.rev().chain(hall.visitors.all().map(|(id, visitor)| (id, visitor.name(), None)));
    let found = everyone
        .find(|&(_, name, kind)| name.key() == key || kind == Some(&key))
        .map(|(id, name, _)| (id, name.clone()));
    drop(everyone);
    let (id, name) =
        found.ok_or_else(|| Error::new(Code::NoSuchPlayer, format!("Nobody here is called {name}.")).name(name))?;
    if id == by {
        return Err(Error::new(Code::NotAllowed, "You cannot remove yourself.").advise("leave", "go"));
    } else if has_started && hall.entrants.is_in(id) {
        return not_allowed("Nobody can be removed while they are still in the tournament.");
    }
    if hall.entrants.get(id).is_none_or(|entrant| entrant.bot.is_none()) {
        hall.visitors.bar(id, name.clone());
    }
    Ok((id, name))
}

pub(super) fn unkick(hall: &mut Hall<'_>, by: PlayerId, name: &Name) -> Result<Reply, Error> {
    hall.require_maker(by, "let someone back")?;
    if !hall.visitors.unbar(name) {
        return Err(Error::new(Code::NoSuchPlayer, format!("Nobody called {name} has been removed.")));
    }
    hall.out.changed();
    Ok(Reply::Message(Message::done(format!("{name} may come back."))))
}

/// Tells the maker, in the reply to `who`, who has been removed.
pub(super) fn add_names(hall: &Hall<'_>, asker: PlayerId, mut reply: Reply) -> Reply {
    if let Reply::Message(Message::Who { removed, .. }) = &mut reply
        && hall.maker().is_some_and(|(maker, _)| maker == asker)
    {
        *removed = hall.visitors.barred().iter().take(MOST_LISTED).map(|(_, name)| name.clone()).collect();
    }
    reply
}
