//! Whether a player is connected.

use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use tokio::sync::OwnedSemaphorePermit;
use tokio::time::{Sleep, sleep};

use crate::link::{Heard, Link};

pub(super) enum Line {
    Open(Box<Link>),
    /// Dropped, and waited for.
    Held {
        until: Pin<Box<Sleep>>,
        _room: Option<OwnedSemaphorePermit>,
    },
    /// Not waited for. The session ends once no table has a stake of theirs.
    Closed,
}

impl Line {
    pub(super) fn held_for(time: Duration, room: Option<OwnedSemaphorePermit>) -> Line {
        Line::Held { until: Box::pin(sleep(time)), _room: room }
    }

    pub(super) fn link(&self) -> Option<&Link> {
        if let Line::Open(link) = self { Some(link) } else { None }
    }

    pub(super) fn link_mut(&mut self) -> Option<&mut Link> {
        if let Line::Open(link) = self { Some(link) } else { None }
    }

    /// Closes the line, and returns its link if it had one.
    pub(super) fn take(&mut self) -> Option<Box<Link>> {
        if let Line::Open(link) = std::mem::replace(self, Line::Closed) { Some(link) } else { None }
    }

    /// `None` once a dropped player has been waited for long enough.
    pub(super) fn poll_next(&mut self, cx: &mut Context<'_>) -> Poll<Option<Heard>> {
        match self {
            Line::Open(link) => link.poll_next(cx).map(Some),
            Line::Held { until, .. } => until.as_mut().poll(cx).map(|()| None),
            Line::Closed => Poll::Pending,
        }
    }
}
