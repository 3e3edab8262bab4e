//! Who goes by which name. Names that look alike count as one.

use std::collections::HashMap;
use std::sync::LazyLock;

use blackjack_protocol::{Code, Error, Name};

use crate::model::{BotKind, PlayerId};

/// The players in memory, by their names' likenesses. The store knows the other accounts'.
#[derive(Default)]
pub(super) struct Names(HashMap<String, PlayerId>);

impl Names {
    pub(super) fn holders(&self, name: &Name) -> Vec<PlayerId> {
        name.likenesses().iter().filter_map(|likeness| self.0.get(likeness).copied()).collect()
    }

    /// Takes whichever of a name's likenesses are free.
    pub(super) fn add(&mut self, name: &Name, player: PlayerId) {
        name.likenesses().into_iter().for_each(|likeness| _ = self.0.entry(likeness).or_insert(player));
    }

    pub(super) fn remove(&mut self, name: &Name, player: PlayerId) {
        for likeness in name.likenesses() {
            if self.0.get(&likeness) == Some(&player) {
                self.0.remove(&likeness);
            }
        }
    }
}

pub(crate) fn name_taken(name: &Name) -> Error {
    Error::new(Code::NameTaken, format!("The name {name} is taken. Choose another, or log in if it is yours."))
        .name(name)
}

/// Refuses a name that looks like one that the server gives out, or that would make the dealer's words misleading.
pub(super) fn check_unreserved(name: &Name) -> Result<(), Error> {
    static WHOLE: LazyLock<Vec<String>> = LazyLock::new(|| likenesses(["dealer".into(), "you".into()]));
    static NUMBERED: LazyLock<Vec<String>> = LazyLock::new(|| {
        let bots = BotKind::all(true).map(|bot| format!("{}-bot", bot.name()));
        likenesses(bots.chain([PlayerId::GUEST_PREFIX.into()]))
    });
    let key = name.key();
    let stem = key.trim_end_matches(char::is_numeric);
    let looks_like = |text: &str, kept: &[String]| likenesses([text.into()]).iter().any(|it| kept.contains(it));
    if looks_like(name.as_str(), &WHOLE) || (stem != key && looks_like(stem, &NUMBERED)) {
        return Err(
            Error::new(Code::NameTaken, format!("The name {name} is kept for the server. Choose another.")).name(name)
        );
    }
    Ok(())
}

fn likenesses(names: impl IntoIterator<Item = String>) -> Vec<String> {
    names.into_iter().filter_map(|name| name.parse::<Name>().ok()).flat_map(|name| name.likenesses()).collect()
}
