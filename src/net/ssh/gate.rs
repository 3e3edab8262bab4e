//! Who is let in, and what they may ask for. Whatever is not here is refused, forwarding of every kind included.

use russh::keys::ssh_key::public::KeyData;
use russh::keys::{Certificate, HashAlg};
use russh::server::{Auth, ChannelOpenHandle, Handler, Msg, Response, Session, VerifiedPublicKey};
use russh::{Channel, ChannelId, Error, Pty};
use tokio::sync::oneshot;

use crate::model::SshKey;

/// A connection's one channel, and the key that signed for it.
pub(super) type Opened = (Channel<Msg>, Option<SshKey>);

pub(super) struct Gate {
    key: Option<SshKey>,
    opened: Option<oneshot::Sender<Opened>>,
}

impl Gate {
    pub(super) fn new(opened: oneshot::Sender<Opened>) -> Gate {
        Gate { key: None, opened: Some(opened) }
    }

    fn accept(&mut self, signer: Option<&KeyData>) -> Result<Auth, Error> {
        self.key = signer.and_then(|key| key.fingerprint(HashAlg::Sha256).sha256()).map(SshKey);
        Ok(Auth::Accept)
    }
}

// The `none` method stays refused, since a client that got in with it would never offer its keys.
impl Handler for Gate {
    type Error = Error;

    async fn auth_publickey(&mut self, _: &str, key: VerifiedPublicKey<'_>) -> Result<Auth, Error> {
        self.accept(Some(key.public_key.key_data()))
    }

    async fn auth_openssh_certificate(&mut self, _: &str, certificate: &Certificate) -> Result<Auth, Error> {
        self.accept(Some(certificate.public_key()))
    }

    /// This is how someone with no key gets in. It asks them nothing.
    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        _: &str,
        _: &str,
        _: Option<Response<'a>>,
    ) -> Result<Auth, Error> {
        self.accept(None)
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        if let Some(opened) = self.opened.take() {
            reply.accept().await;
            let _ = opened.send((channel, self.key));
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        id: ChannelId,
        _: &str,
        _: u32,
        _: u32,
        _: u32,
        _: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_success(id)
    }

    async fn env_request(&mut self, id: ChannelId, _: &str, _: &str, session: &mut Session) -> Result<(), Error> {
        session.channel_success(id)
    }

    async fn shell_request(&mut self, id: ChannelId, session: &mut Session) -> Result<(), Error> {
        session.channel_success(id)
    }

    async fn exec_request(&mut self, id: ChannelId, _: &[u8], session: &mut Session) -> Result<(), Error> {
        session.channel_success(id)
    }

    async fn subsystem_request(&mut self, id: ChannelId, _: &str, session: &mut Session) -> Result<(), Error> {
        session.channel_failure(id)
    }

    async fn x11_request(
        &mut self,
        id: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(id)
    }
}
