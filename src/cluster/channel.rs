//! Lines between two servers, in order and once each, over a bus that promises neither. No I/O.
//!
//! Each side numbers the bytes that it sends, and sends again whatever is not acknowledged. A side that gives up starts
//! a new epoch, in which both begin from nothing.

use std::collections::VecDeque;

use crate::model::ServerId;

/// Well under the least that NATS carries.
const LONGEST_BODY: usize = 32 << 10;
const MOST_IN_FLIGHT: usize = 1 << 20;
/// Unacknowledged bytes, or those of one unfinished line.
const MOST_HELD: usize = 32 << 20;

pub(crate) struct Packet<'a> {
    pub(crate) from: ServerId,
    epoch: u64,
    /// Of the body's first byte.
    offset: u64,
    /// How much its sender has received.
    received: u64,
    body: &'a [u8],
}

impl Packet<'_> {
    pub(crate) fn read(bytes: &[u8]) -> Option<Packet<'_>> {
        let (header, body) = bytes.split_first_chunk::<32>()?;
        let word = |index: usize| u64::from_be_bytes(header.as_chunks().0[index]);
        Some(Packet { from: ServerId(word(0).cast_signed()), epoch: word(1), offset: word(2), received: word(3), body })
    }
}

pub(crate) struct Channel {
    me: ServerId,
    epoch: u64,
    unacknowledged: VecDeque<u8>,
    acknowledged: u64,
    /// How much of `unacknowledged` has been sent.
    in_flight: usize,
    received: u64,
    /// `received`, as the other side was last told it.
    reported: u64,
    unread: Vec<u8>,
}

impl Channel {
    pub(crate) fn new(me: ServerId) -> Channel {
        let (unacknowledged, unread) = Default::default();
        Channel { me, epoch: 0, unacknowledged, acknowledged: 0, in_flight: 0, received: 0, reported: 0, unread }
    }

    pub(crate) fn start_afresh(&mut self) {
        *self = Channel { epoch: self.epoch.saturating_add(1), ..Channel::new(self.me) };
    }

    pub(crate) fn is_overfull(&self) -> bool {
        self.unacknowledged.len().max(self.unread.len()) > MOST_HELD
    }

    /// Whole lines.
    pub(crate) fn write(&mut self, lines: &[u8]) {
        self.unacknowledged.extend(lines);
    }

    /// The next that is worth sending now.
    pub(crate) fn next_packet(&mut self) -> Option<Vec<u8>> {
        let length = (self.unacknowledged.len().min(MOST_IN_FLIGHT) - self.in_flight).min(LONGEST_BODY);
        (length > 0 || self.received - self.reported > MOST_IN_FLIGHT as u64 / 4).then(|| self.packet(length))
    }

    /// Says only that this side is there, and what it has received.
    pub(crate) fn heartbeat(&mut self) -> Vec<u8> {
        self.packet(0)
    }

    fn packet(&mut self, length: usize) -> Vec<u8> {
        let offset = self.acknowledged + self.in_flight as u64;
        let mut packet = Vec::with_capacity(32 + length);
        packet.extend(
            [self.me.0.cast_unsigned(), self.epoch, offset, self.received].map(u64::to_be_bytes).as_flattened(),
        );
        packet.extend(self.unacknowledged.range(self.in_flight..self.in_flight + length));
        (self.in_flight, self.reported) = (self.in_flight + length, self.received);
        packet
    }

    pub(crate) fn owes_acknowledgement(&self) -> bool {
        self.received > self.reported
    }

    /// Where the oldest bytes that wait to be acknowledged start.
    pub(crate) fn awaited(&self) -> Option<u64> {
        (self.in_flight > 0).then_some(self.acknowledged)
    }

    pub(crate) fn send_again(&mut self) {
        self.in_flight = 0;
    }

    /// True if the other side has started afresh, which makes void all that came before this packet.
    pub(crate) fn receive(&mut self, packet: &Packet<'_>) -> bool {
        let is_fresh = packet.epoch > self.epoch;
        if is_fresh {
            *self = Channel { epoch: packet.epoch, ..Channel::new(self.me) };
        } else if packet.epoch < self.epoch {
            return false;
        }
        let arrived = packet.received.saturating_sub(self.acknowledged).min(self.unacknowledged.len() as u64);
        self.unacknowledged.drain(..arrived as usize);
        (self.acknowledged, self.in_flight) =
            (self.acknowledged + arrived, self.in_flight.saturating_sub(arrived as usize));
        let seen = self.received.checked_sub(packet.offset).and_then(|seen| usize::try_from(seen).ok());
        let new = seen.and_then(|seen| packet.body.get(seen..)).unwrap_or_default();
        self.unread.extend(new);
        self.received += new.len() as u64;
        is_fresh
    }

    /// Those that have arrived whole.
    pub(crate) fn take_lines(&mut self) -> Vec<u8> {
        let Some(end) = self.unread.iter().rposition(|&byte| byte == b'\n') else { return Vec::new() };
        let rest = self.unread.split_off(end + 1);
        std::mem::replace(&mut self.unread, rest)
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn lines_arrive_once_and_in_order_however_packets_are_lost_repeated_or_late() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let [mut ann, mut bob] = [1, 2].map(|id| Channel::new(ServerId(id)));
        let (mut sent, mut arrived, mut bus) = (Vec::new(), Vec::new(), Vec::new());
        for step in 0..2000 {
            if step < 200 {
                let line = format!("{step}{}\n", " ".repeat(random.random_range(0..20_000)));
                ann.write(line.as_bytes());
                sent.extend(line.bytes());
            }
            if step % 5 == 0 {
                ann.send_again();
            }
            bus.extend(std::iter::from_fn(|| ann.next_packet()).chain([bob.heartbeat()]));
            for packet in std::mem::take(&mut bus) {
                let read = Packet::read(&packet).unwrap();
                if random.random_bool(0.7) {
                    assert!(!if read.from == ServerId(1) { bob.receive(&read) } else { ann.receive(&read) });
                }
                bus.extend(random.random_bool(0.3).then_some(packet));
            }
            arrived.extend(bob.take_lines());
        }
        assert!(arrived == sent && ann.unacknowledged.is_empty());
    }

    #[test]
    fn nothing_from_before_a_fresh_start_is_delivered_after_it() {
        let [mut ann, mut bob] = [1, 2].map(|id| Channel::new(ServerId(id)));
        ann.write(b"old\n");
        let old = ann.next_packet().unwrap();
        ann.start_afresh();
        ann.write(b"new\n");
        assert!(bob.receive(&Packet::read(&ann.next_packet().unwrap()).unwrap()));
        assert!(!bob.receive(&Packet::read(&old).unwrap()));
        assert_eq!(bob.take_lines(), b"new\n");
    }

    #[test]
    fn a_header_with_any_numbers_delivers_only_what_comes_next() {
        for (offset, received) in [0, 1, u64::MAX].into_iter().flat_map(|it| [(it, 0), (it, 2), (it, u64::MAX)]) {
            let mut ann = Channel::new(ServerId(1));
            ann.write(b"line\n");
            ann.receive(&Packet { from: ServerId(2), epoch: 0, offset, received, body: b"x\n" });
            assert_eq!(ann.take_lines().is_empty(), offset != 0);
            assert_eq!(ann.next_packet().is_some(), received < 5);
        }
        assert!(Packet::read(&[0; 31]).is_none());
    }
}
