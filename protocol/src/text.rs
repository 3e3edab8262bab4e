//! Keeping users' text harmless on other people's screens.

/// The text without control characters, or characters that break a line or change its direction.
/// Those that were white space become a space.
pub fn printable(text: &str) -> String {
    let is_unsafe = |c: char| {
        c.is_control()
            || matches!(c, '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{206F}')
            || matches!(c, '\u{200B}' | '\u{FEFF}' | '\u{FFF9}'..='\u{FFFB}')
    };
    text.chars().filter_map(|c| if is_unsafe(c) { c.is_whitespace().then_some(' ') } else { Some(c) }).collect()
}
