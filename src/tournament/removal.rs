//! The maker or an admin sending someone away, and letting them back.

use blackjack_protocol::{Code, Error, Message, Name};

use super::context::{Context, not_allowed};
use crate::model::{Identity, Kick, PlayerId, Reply};

/// Bars someone, and returns who must now leave.
pub(super) fn bar(cx: &mut Context<'_>, has_started: bool, by: PlayerId, kick: &Kick) -> Result<Identity, Error> {
    if !kick.by_admin {
        cx.require_maker(by, "remove someone")?;
    }
    let (name, key) = (&kick.name, kick.name.key());
    let visitor = cx.visitors.all().map(|(_, visitor)| visitor.who()).find(|who| who.name.key() == key).cloned();
    let entrant = cx.entrants.all().iter().rfind(|it| it.name.key() == key || it.bot.as_ref() == Some(&key));
    let nobody = || Error::new(Code::NoSuchPlayer, format!("Nobody here is called {name}.")).name(name);
    let who = visitor.or(entrant.map(|entrant| entrant.identity())).ok_or_else(nobody)?;
    if who.id == by {
        return Err(Error::new(Code::NotAllowed, "You cannot remove yourself.").advise("leave", "go"));
    } else if has_started && cx.entrants.is_in(who.id) && !kick.by_admin {
        return not_allowed("Only an admin can remove someone who is still in the tournament.");
    }
    if cx.entrants.get(who.id).is_none_or(|entrant| entrant.bot.is_none()) {
        cx.visitors.barred_mut().add(&who, kick)?;
    }
    Ok(who)
}

pub(super) fn unkick(cx: &mut Context<'_>, by: PlayerId, name: &Name, by_admin: bool) -> Result<Reply, Error> {
    if !by_admin {
        cx.require_maker(by, "let someone back")?;
    }
    cx.visitors.barred_mut().remove(name, by_admin)?;
    cx.out.changed();
    Ok(Reply::Message(Message::done(format!("{name} may come back."))))
}

/// Tells the maker or an admin, in the reply to `who`, who has been removed.
pub(super) fn add_names(cx: &Context<'_>, asker: PlayerId, mut reply: Reply) -> Reply {
    if let Reply::Message(Message::Who { removed, .. }) = &mut reply
        && (cx.maker().is_some_and(|(maker, _)| maker == asker)
            || cx.visitors.get(asker).is_ok_and(|visitor| visitor.who().marks.admin))
    {
        *removed = cx.visitors.barred().names();
    }
    reply
}
