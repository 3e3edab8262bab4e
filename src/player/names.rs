//! The names that a player may choose.

use std::sync::LazyLock;

use blackjack_protocol::{Code, Error, Name};

use crate::model::{BotKind, PlayerId};

pub(crate) fn name_taken(name: &Name) -> Error {
    Error::new(Code::NameTaken, format!("The name {name} is taken. Choose another, or log in if it is yours."))
        .name(name)
}

/// Refuses a name that looks like one that the server gives out, or that would mislead others.
pub(crate) fn check_name(name: &Name, is_admin: bool) -> Result<(), Error> {
    static WHOLE: LazyLock<Vec<String>> = LazyLock::new(|| likenesses(["dealer".into(), "you".into()]));
    static NUMBERED: LazyLock<Vec<String>> = LazyLock::new(|| {
        let bots = BotKind::all(true).map(|bot| format!("{}-bot", bot.name()));
        likenesses(bots.chain([PlayerId::GUEST_PREFIX.into()]))
    });
    name.check_chosen()?;
    let key = name.key();
    let stem = key.trim_end_matches(char::is_numeric);
    let is_numbered = stem != key && looks_like(stem, &NUMBERED);
    if (is_official(name) && !is_admin) || looks_like(name.as_str(), &WHOLE) || is_numbered {
        return Err(
            Error::new(Code::NameTaken, format!("The name {name} is kept for the server. Choose another.")).name(name)
        );
    }
    Ok(())
}

/// Whether it is one of the names that are kept for admins.
pub(crate) fn is_official(name: &Name) -> bool {
    static OFFICIAL: LazyLock<Vec<String>> =
        LazyLock::new(|| likenesses(["admin", "host", "moderator", "server"].map(str::to_owned)));
    looks_like(name.as_str(), &OFFICIAL)
}

fn looks_like(text: &str, kept: &[String]) -> bool {
    likenesses([text.into()]).iter().any(|it| kept.contains(it))
}

fn likenesses(names: impl IntoIterator<Item = String>) -> Vec<String> {
    names.into_iter().filter_map(|name| name.parse::<Name>().ok()).flat_map(|name| name.likenesses()).collect()
}
