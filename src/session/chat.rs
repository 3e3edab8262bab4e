//! Saying things, and choosing not to hear someone.

use blackjack_protocol::{Code, Error, MAX_CHAT, Message, Name, printable};

use super::Session;
use crate::model::Move;

impl Session {
    pub(super) async fn say(&mut self, text: &str) -> Result<Message, Error> {
        let text = printable(text).trim().to_owned();
        if !(1..=MAX_CHAT).contains(&text.chars().count()) {
            return Err(Error::new(Code::BadRequest, format!("Say 1 to {MAX_CHAT} characters, as in: say good luck")));
        }
        self.table()?;
        self.client.take_chat("chat messages")?;
        self.make_move(Move::Say(text)).await
    }

    pub(super) fn mute(&self, name: &Name) -> Result<Message, Error> {
        let holder = self.services.players.named(name);
        self.me().with_mutes(|mutes| mutes.add(name, holder))?;
        Ok(Message::done(format!("You will not see what {name} says. To undo that, type unmute {name}.")))
    }

    pub(super) fn unmute(&self, name: &Name) -> Message {
        let holder = self.services.players.named(name);
        self.me().with_mutes(|mutes| mutes.remove(name, holder));
        Message::done(format!("You will see what {name} says."))
    }
}
