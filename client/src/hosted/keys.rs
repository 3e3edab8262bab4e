//! A terminal's bytes, as keys and pastes.

use blackjack_protocol::MAX_LINE;
use crossterm::event::Event;

const CONTROL_SEQUENCE: &[u8] = b"\x1b[";
const PASTE: &[u8] = b"\x1b[200~";
const LONGEST_KEY: usize = 32;
/// What is kept of a longer paste is still too long for a line, so it is refused and never taken for the whole.
const LONGEST_PASTE: usize = MAX_LINE + LONGEST_KEY;

#[derive(Default)]
pub(super) struct Keys {
    unfinished: Vec<u8>,
}

impl Keys {
    pub(super) fn read(&mut self, bytes: &[u8]) -> impl Iterator<Item = Event> {
        bytes.iter().zip(1..).filter_map(move |(&byte, count)| self.push(byte, count == bytes.len()))
    }

    /// An escape is the Esc key only if it `is_last` of the bytes that came together.
    fn push(&mut self, byte: u8, is_last: bool) -> Option<Event> {
        let (bytes, is_paste) = (self.unfinished.len(), self.unfinished.starts_with(PASTE));
        if bytes == LONGEST_PASTE {
            // The latest bytes are kept, to find the paste's end.
            self.unfinished.remove(bytes - PASTE.len());
        }
        self.unfinished.push(byte);
        if self.unfinished == b"\x1b" && !is_last {
            return None;
        }
        // The mouse is never turned on, and the parser trusts the numbers in its reports.
        let is_mouse = self.unfinished.starts_with(CONTROL_SEQUENCE) && byte.eq_ignore_ascii_case(&b'm');
        let is_junk = !is_paste && (is_mouse || bytes == LONGEST_KEY);
        let event = if is_junk { None } else { terminput::Event::parse_from(&self.unfinished).transpose()?.ok() };
        self.unfinished = Vec::new();
        terminput_crossterm::to_crossterm(event?).ok().filter(|event| !event.is_key_release())
    }
}

#[cfg(test)]
mod tests {
    use crossterm::event::KeyCode;
    use rand::SeedableRng;
    use rand::rngs::ChaCha8Rng;
    use rand::seq::IndexedRandom;

    use super::*;

    fn events(packets: &[&[u8]]) -> Vec<Event> {
        let mut keys = Keys::default();
        packets.iter().flat_map(|bytes| keys.read(bytes).collect::<Vec<_>>()).collect()
    }

    #[test]
    fn keys_and_pastes_may_be_cut_across_packets() {
        let keys = [KeyCode::Char('é'), KeyCode::Up, KeyCode::Esc, KeyCode::Enter].map(|key| Event::Key(key.into()));
        assert_eq!(events(&[b"\xc3", b"\xa9\x1b[", b"A\x1b", b"\r"]), keys);
        assert_eq!(events(&[b"\x1b[200~hm\x1b", b"[201~"]), [Event::Paste("hm".into())]);
    }

    #[test]
    fn no_part_of_an_endless_paste_is_played_as_keys() {
        let read = events(&[PASTE, &[b'h'; 100_000], b"\x1b[201~"]);
        assert!(matches!(&read[..], [Event::Paste(text)] if (MAX_LINE + 1..LONGEST_PASTE).contains(&text.len())));
    }

    #[test]
    fn nonsense_costs_neither_a_panic_nor_memory() {
        let pieces: Vec<_> =
            b"\x1b \x1b[ \x1b[ 0 0; 1 ; : 65535 255 < ? M m u ~ O A [ \xf0 \x80 \0".split(|&it| it == b' ').collect();
        let (mut keys, mut random) = (Keys::default(), ChaCha8Rng::seed_from_u64(1));
        for _ in 0..300_000 {
            keys.read(pieces.choose(&mut random).unwrap()).count();
            assert!(keys.unfinished.len() <= LONGEST_KEY);
        }
    }
}
