//! Waiting for a table, the store or a worker, while events keep flowing.

use std::future::poll_fn;
use std::pin::pin;
use std::task::Poll;

use blackjack_protocol::Error;
use rusqlite::Connection;
use tokio::sync::oneshot;

use super::{Place, Session};
use crate::mail::Mail;
use crate::players::SessionId;
use crate::table::{Room, TableHandle};

impl Session {
    /// Runs a command on a table's task. On return, every event before its reply has been queued,
    /// and none after it.
    pub(super) async fn ask<T: Send + 'static>(
        &mut self,
        table: &TableHandle,
        command: impl FnOnce(&mut Room, SessionId) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Error> {
        let (me, (reply, mut outcome)) = (self.me.session, oneshot::channel());
        table.send(me, self.mailbox.clone(), Box::new(move |room| drop(reply.send(command(room, me))))).await;
        loop {
            match poll_fn(|cx| self.poll_mail(cx)).await {
                Mail::Answered => return outcome.try_recv().unwrap_or_else(|_| Err(table.closed_error())),
                mail => self.read_mail(mail),
            }
        }
    }

    /// Queues every event that the player's table has produced so far.
    pub(super) async fn catch_up(&mut self) {
        match &self.place {
            // A table holds events back from a crowd of watchers until one of them asks something.
            Place::Watching(table) => drop(self.ask(&table.clone(), |_, _| Ok(())).await),
            _ => self.meanwhile(std::future::ready(())).await,
        }
    }

    pub(super) async fn meanwhile<T>(&mut self, work: impl Future<Output = T>) -> T {
        let mut work = pin!(work);
        poll_fn(|cx| {
            let outcome = work.as_mut().poll(cx);
            while let Poll::Ready(mail) = self.poll_mail(cx) {
                self.read_mail(mail);
            }
            if let (Poll::Pending, Some(link)) = (&outcome, self.line.link_mut()) {
                link.flush(cx);
            }
            outcome
        })
        .await
    }

    pub(super) async fn read<T: Send + 'static>(
        &mut self,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, Error> {
        let store = self.server.store.clone();
        Ok(self.meanwhile(store.read(query)).await?)
    }

    pub(super) async fn write<T: Send + 'static>(
        &mut self,
        change: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, Error> {
        let store = self.server.store.clone();
        Ok(self.meanwhile(store.write(change)).await?)
    }
}
