//! Reading settings as people type them.

/// Splits text into words, closing up spare spaces around `=` and `,`.
pub fn words(text: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match words.last_mut() {
            Some(last) if last.ends_with(['=', ',']) || word.starts_with(['=', ',']) => last.push_str(word),
            _ => words.push(word.to_owned()),
        }
    }
    words
}

/// Reads `true` or `false`, or another common spelling of either.
pub fn switch(text: &str) -> Option<bool> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "yes" | "on" => Some(true),
        "false" | "no" | "off" => Some(false),
        _ => None,
    }
}

/// The known word that `typed` most resembles; the earliest of equals.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = typed.chars().take(32).flat_map(char::to_lowercase).collect();
    known.into_iter().min_by_key(|word| {
        let completes_it = typed.len() >= 3 && word.starts_with(&typed);
        if completes_it { 1 } else { strsim::osa_distance(&typed, word) }
    })
}

/// The known word that `typed` was surely meant for: a slip or two away, its start, or its initials.
pub fn near_miss<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = typed.chars().take(32).flat_map(char::to_lowercase).collect();
    let slips = match typed.chars().count() {
        0..3 => return None,
        3..7 => 1,
        _ => 2,
    };
    let is_near = |word: &&str| {
        let initials = word.split('_').filter_map(|part| part.chars().next());
        word.starts_with(&typed) || initials.eq(typed.chars()) || strsim::osa_distance(&typed, word) <= slips
    };
    nearest(&typed, known.into_iter().filter(is_near))
}

/// The start of some typed text, fit to be repeated in a message.
pub fn excerpt(typed: &str) -> String {
    let mut shown: String = typed.chars().take(24).flat_map(char::escape_debug).collect();
    if typed.chars().nth(24).is_some() {
        shown.push_str("...");
    }
    shown
}
