//! Saying things, and choosing not to hear someone.

use blackjack_protocol::{Code, Error, MAX_CHAT, Message, Name, printable};

use super::Session;

const MOST_MUTED: usize = 100;

impl Session {
    pub(super) async fn say(&mut self, text: &str) -> Result<Message, Error> {
        let text = printable(text).trim().to_owned();
        if !(1..=MAX_CHAT).contains(&text.chars().count()) {
            return Err(Error::new(Code::BadRequest, format!("Say 1 to {MAX_CHAT} characters, as in: say good luck")));
        }
        let (table, who) = (self.current_table()?, self.me.clone());
        self.connection()?.chat.take("chat messages")?;
        self.ask(&table, move |room, _| room.say(&who, text)).await?;
        Ok(Message::OK)
    }

    pub(super) fn mute(&mut self, name: &Name) -> Result<Message, Error> {
        if !self.muted.contains(&name.key()) {
            if self.muted.len() == MOST_MUTED {
                return Err(Error::new(
                    Code::NotAllowed,
                    format!("You can mute {MOST_MUTED} names. Unmute one first."),
                ));
            }
            self.muted.push(name.key());
        }
        Ok(Message::done(format!("You will not see what {name} says. To undo that, type unmute {name}.")))
    }

    pub(super) fn unmute(&mut self, name: &Name) -> Message {
        self.muted.retain(|muted| *muted != name.key());
        Message::done(format!("You will see what {name} says."))
    }
}
