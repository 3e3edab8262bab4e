//! The page's files, compiled in.

macro_rules! files {
    ($($content_type:literal => [$($name:literal,)*])*) => {
        &[
            ("/", "text/html; charset=utf-8", include_str!("../../web/page/index.html")),
            $($((concat!("/", $name), $content_type, include_str!(concat!("../../web/page/", $name))),)*)*
        ]
    };
}

/// Each file's path, content type and text.
pub(super) const FILES: &[(&str, &str, &str)] = files! {
    "image/svg+xml" => [
        "icon.svg",
    ]
    "text/css; charset=utf-8" => [
        "base.css",
        "cards.css",
        "dialogs.css",
        "felt-small.css",
        "felt.css",
        "panels.css",
    ]
    "text/javascript; charset=utf-8" => [
        "cards.js",
        "company.js",
        "controls.js",
        "dom.js",
        "format.js",
        "forms.js",
        "keys.js",
        "link.js",
        "lobby.js",
        "main.js",
        "narrate.js",
        "pace.js",
        "picture.js",
        "preferences.js",
        "record.js",
        "review.js",
        "rules.js",
        "saved.js",
        "screen.js",
        "session.js",
        "sheet.js",
        "table.js",
        "talk.js",
        "transcript.js",
        "twentyone.js",
        "wager.js",
    ]
};

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    #[test]
    fn every_file_of_the_page_is_served() {
        let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/web/page")).unwrap();
        let names = folder.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let on_disk: BTreeSet<_> = names
            .filter(|name| !name.starts_with('.'))
            .map(|name| format!("/{name}").replace("index.html", ""))
            .collect();
        let served: BTreeSet<_> = super::FILES.iter().map(|&(path, ..)| path.to_owned()).collect();
        assert_eq!(served, on_disk);
    }
}
