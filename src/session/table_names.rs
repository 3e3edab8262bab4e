//! Names for tables that were given none, and the endings of private ones, made of words that a friend can repeat.

use blackjack_protocol::Name;

const ADJECTIVES: [&str; 64] = [
    "able", "airy", "big", "blue", "bold", "busy", "calm", "cool", "cozy", "dark", "deep", "dry", "easy", "epic",
    "even", "fair", "fast", "fine", "firm", "fond", "free", "full", "glad", "gold", "good", "high", "huge", "icy",
    "idle", "jade", "keen", "kind", "late", "lazy", "long", "loud", "mild", "neat", "new", "nice", "odd", "old",
    "open", "pink", "pure", "rare", "red", "rich", "ripe", "rosy", "safe", "shy", "slow", "sly", "snug", "soft",
    "tall", "tidy", "tiny", "true", "warm", "wide", "wild", "wise",
];

const NOUNS: [&str; 192] = [
    "ace", "ant", "arch", "bag", "ball", "band", "barn", "bat", "bay", "bean", "bed", "bell", "belt", "bike", "bird",
    "boat", "book", "boot", "bowl", "box", "bus", "cab", "cake", "camp", "cape", "card", "cart", "cat", "cave", "chef",
    "chip", "city", "clam", "clay", "club", "coat", "cod", "coin", "cook", "cork", "corn", "cove", "cow", "crab",
    "crow", "cub", "cube", "cup", "dawn", "deck", "desk", "dice", "dish", "dock", "dog", "dome", "door", "dove",
    "drum", "duck", "dune", "dusk", "eel", "egg", "elf", "elk", "elm", "emu", "fan", "farm", "fern", "fig", "film",
    "fire", "fish", "flag", "foam", "fog", "fork", "fort", "fox", "frog", "game", "gem", "gift", "goat", "golf",
    "gull", "harp", "hat", "hawk", "hen", "hill", "hive", "home", "hook", "horn", "hut", "ink", "iron", "ivy", "jam",
    "jar", "jazz", "jet", "jug", "key", "king", "kite", "kiwi", "lake", "lamb", "lamp", "lane", "lark", "lava", "leaf",
    "lily", "lime", "lion", "loaf", "lock", "log", "map", "mask", "milk", "mill", "mint", "mole", "moon", "moss",
    "moth", "mug", "mule", "nest", "net", "noon", "note", "nut", "oak", "oven", "owl", "palm", "park", "path", "pen",
    "pine", "pipe", "plum", "poem", "pond", "pony", "pool", "port", "puma", "quiz", "raft", "reef", "rice", "ring",
    "robe", "rock", "roof", "rope", "ruby", "rug", "salt", "sand", "seal", "ship", "shop", "silk", "sky", "snow",
    "sock", "sofa", "song", "soup", "star", "swan", "taxi", "tent", "town", "toy", "tree", "tuba", "tuna", "van",
    "vase", "wind", "wolf", "yak",
];

/// A public table's is short, unless that was taken. A private table's name is all that keeps strangers out, so it is
/// long: 32 random bits.
pub(super) fn table_name(random: [u8; 4], is_long: bool) -> Name {
    let word = |byte: u8| *ADJECTIVES.iter().chain(&NOUNS).nth(byte.into()).expect("there are 256 words");
    let pick = |words: &[&'static str], byte: u8| words[usize::from(byte) % words.len()];
    let name = if is_long {
        random.map(word).join("-")
    } else {
        [pick(&ADJECTIVES, random[0]), pick(&NOUNS, random[1])].join("-")
    };
    name.parse().expect("four words of four letters make a name")
}

/// `friends-calm-frog-oak-pine`.
pub(super) fn with_ending(stem: &Name, random: [u8; 4]) -> Name {
    let stem: String = stem.as_str().chars().take(Name::LONGEST_CHOSEN).collect();
    format!("{stem}-{}", table_name(random, true)).parse().expect("a name has room for an ending")
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_byte_has_a_word_of_its_own_and_any_four_fit_in_a_name() {
        assert_eq!((0..=255).map(|byte| table_name([byte; 4], true)).collect::<HashSet<_>>().len(), 256);
        assert_eq!(table_name([6, 81, 0, 0], false).as_str(), "calm-frog");
    }
}
