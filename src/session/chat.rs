//! Saying things, and choosing not to hear someone.

use blackjack_protocol::{Code, Error, MAX_CHAT, Message, Name, printable};

use super::Session;
use crate::model::{Move, Mutes, PlayerId};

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

    pub(super) async fn mute(&mut self, name: &Name) -> Result<Message, Error> {
        self.change_mutes(name, |mutes, holder| mutes.add(name, holder)).await??;
        Ok(Message::done(format!("You will not see what {name} says, until you unmute {name}.")))
    }

    pub(super) async fn unmute(&mut self, name: &Name) -> Result<Message, Error> {
        self.change_mutes(name, |mutes, holder| mutes.remove(name, holder)).await?;
        Ok(Message::done(format!("You will see what {name} says.")))
    }

    async fn change_mutes<T>(
        &mut self,
        name: &Name,
        change: impl FnOnce(&mut Mutes, Option<PlayerId>) -> T,
    ) -> Result<T, Error> {
        self.client.take_costly()?;
        let holder = self.holder_of(name).await;
        let outcome = self.me().change_mutes(|mutes| change(mutes, holder));
        // If the disk is full, the mute holds meanwhile and is written later.
        let _ = self.client.meanwhile(self.services.store.flush()).await;
        Ok(outcome)
    }

    async fn holder_of(&mut self, name: &Name) -> Option<PlayerId> {
        if let Some(holder) = self.services.players.named(name) {
            return Some(holder);
        }
        self.client.meanwhile(self.services.club.as_ref()?.store().holder_of(name.clone())).await.ok()?
    }
}
