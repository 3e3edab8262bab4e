//! Numbers the messages between two servers, so that a lost one is noticed. Nothing is sent again. No I/O.
//!
//! After a loss both sides begin a new epoch from nothing, and each session finds its table as it does after a drop.

/// Well under the least that the bus may carry.
const LONGEST_BODY: usize = 32 << 10;

#[derive(Default)]
pub(crate) struct Sequence {
    epoch: u64,
    sent: u64,
    received: u64,
    /// The start of a line that has not all come.
    partial: Vec<u8>,
}

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Received {
    /// All that came before is void.
    pub(crate) is_fresh: bool,
    /// Those that are now whole.
    pub(crate) lines: Vec<u8>,
}

impl Sequence {
    pub(crate) fn start_afresh(&mut self) {
        *self = Sequence { epoch: self.epoch.saturating_add(1), ..Sequence::default() };
    }

    /// It has the next message's number, so it shows that the last ones were lost.
    pub(crate) fn heartbeat(&self) -> Vec<u8> {
        [self.epoch, self.sent].map(u64::to_be_bytes).concat()
    }

    pub(crate) fn messages(&mut self, lines: &[u8]) -> Vec<Vec<u8>> {
        let message = |body| {
            let message = [&self.heartbeat()[..], body].concat();
            self.sent += 1;
            message
        };
        lines.chunks(LONGEST_BODY).map(message).collect()
    }

    /// `None` for a message from the past.
    pub(crate) fn receive(&mut self, message: &[u8]) -> Option<Received> {
        let ((epoch, rest), mut is_fresh) = (message.split_first_chunk()?, false);
        let (epoch, (number, body)) = (u64::from_be_bytes(*epoch), rest.split_first_chunk()?);
        let number = u64::from_be_bytes(*number);
        if (epoch, number) < (self.epoch, self.received) {
            return None;
        } else if epoch > self.epoch {
            (*self, is_fresh) = (Sequence { epoch, ..Sequence::default() }, true);
        }
        if number > self.received {
            self.start_afresh();
            return Some(Received { is_fresh: true, lines: Vec::new() });
        }
        self.received += u64::from(!body.is_empty());
        let whole = body.iter().rposition(|&byte| byte == b'\n').map(|end| self.partial.len() + end + 1);
        self.partial.extend(body);
        let rest = self.partial.split_off(whole.unwrap_or(0));
        Some(Received { is_fresh, lines: std::mem::replace(&mut self.partial, rest) })
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn lines_arrive_once_and_in_order_or_else_both_sides_start_afresh() {
        let (mut random, [mut ann, mut bob]) = (ChaCha8Rng::seed_from_u64(1), <[Sequence; 2]>::default());
        let (mut sent, mut arrived, mut old, mut fresh_starts) = (Vec::new(), Vec::new(), Vec::new(), 0);
        for step in 0..300 {
            let line = format!("{step}{}\n", " ".repeat(random.random_range(0..80_000)));
            sent.extend(line.bytes());
            let mut messages = ann.messages(line.as_bytes());
            old.extend(messages.first().cloned());
            messages.retain(|_| random.random_bool(0.9));
            messages.extend([old[random.random_range(0..old.len())].clone(), ann.heartbeat()]);
            arrived.extend(messages.iter().filter_map(|message| bob.receive(message)).flat_map(|it| it.lines));
            if ann.receive(&bob.heartbeat()).unwrap().is_fresh {
                assert!(sent.starts_with(&arrived));
                (sent, arrived, fresh_starts) = (Vec::new(), Vec::new(), fresh_starts + 1);
            }
            assert!(arrived == sent);
        }
        assert!((10..100).contains(&fresh_starts), "{fresh_starts}");
    }
}
