//! Packets that only the servers of one cluster can read or make. Their key is in the database.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use ring::aead::{Aad, CHACHA20_POLY1305, LessSafeKey, NONCE_LEN, Nonce};
use ring::hkdf::{HKDF_SHA256, Prk};

use crate::model::ServerId;

/// A packet begins with its sender's id and its count of packets.
const HEADER: usize = 16;

pub(crate) struct Seal {
    secret: Prk,
    me: ServerId,
    own_key: LessSafeKey,
    sealed: AtomicU64,
}

/// Each server has a key of its own, and no id is used twice, so a count never repeats a nonce.
fn key_of(secret: &Prk, ServerId(server): ServerId) -> LessSafeKey {
    let info = [&b"blackjack bus"[..], &server.to_be_bytes()];
    LessSafeKey::new(secret.expand(&info, &CHACHA20_POLY1305).expect("a key is short enough for HKDF").into())
}

fn nonce(count: [u8; 8]) -> Nonce {
    let mut nonce = [0; NONCE_LEN];
    nonce[..count.len()].copy_from_slice(&count);
    Nonce::assume_unique_for_key(nonce)
}

impl Seal {
    pub(crate) fn new(secret: &[u8; 32], me: ServerId) -> Seal {
        let secret = Prk::new_less_safe(HKDF_SHA256, secret);
        Seal { own_key: key_of(&secret, me), secret, me, sealed: AtomicU64::new(0) }
    }

    pub(crate) fn close(&self, to: ServerId, message: &[u8]) -> Vec<u8> {
        let count = self.sealed.fetch_add(1, Relaxed).to_be_bytes();
        let mut packet = Vec::with_capacity(HEADER + message.len() + CHACHA20_POLY1305.tag_len());
        packet.extend(self.me.0.to_be_bytes().iter().chain(&count).chain(message));
        let tag =
            self.own_key.seal_in_place_separate_tag(nonce(count), Aad::from(to.0.to_be_bytes()), &mut packet[HEADER..]);
        packet.extend(tag.expect("a packet is far under the cipher's limit").as_ref());
        packet
    }

    /// Its sender and its message. `None` unless a server of this cluster made it for this one.
    pub(crate) fn open(&self, mut packet: Vec<u8>) -> Option<(ServerId, Vec<u8>)> {
        let (&from, rest) = packet.split_first_chunk()?;
        let (from, count) = (ServerId(i64::from_be_bytes(from)), *rest.first_chunk()?);
        let to = Aad::from(self.me.0.to_be_bytes());
        let length = key_of(&self.secret, from).open_within(nonce(count), to, &mut packet, HEADER..).ok()?.len();
        packet.truncate(length);
        Some((from, packet))
    }
}

#[test]
fn only_its_receiver_opens_a_packet_and_only_as_it_was_sent() {
    let [ann, bob, cy] = [1, 2, 3].map(|id| Seal::new(&[7; 32], ServerId(id)));
    let packet = ann.close(ServerId(2), b"good luck");
    assert!(!packet.windows(4).any(|bytes| bytes == b"luck") && packet != ann.close(ServerId(2), b"good luck"));
    assert_eq!(bob.open(packet.clone()), Some((ServerId(1), b"good luck".to_vec())));
    assert_eq!([cy, Seal::new(&[8; 32], ServerId(2))].map(|other| other.open(packet.clone())), [None, None]);
    for index in 0..packet.len() {
        let mut changed = packet.clone();
        changed[index] ^= 1;
        assert_eq!([bob.open(changed), bob.open(packet[..index].to_vec())], [None, None]);
    }
}
