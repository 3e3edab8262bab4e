//! The coach's reason, with its chances drawn as bars.

use blackjack_protocol::message::Why;
use blackjack_protocol::printable;

/// With its labels, a bar fits the narrowest window.
const BAR: f64 = 18.0;

pub(super) fn drawn(why: &Why) -> String {
    let past = why.taken.map(|taken| format!("You chose to {taken}. ")).unwrap_or_default();
    let mut lines = vec![printable(&format!("{past}{}", why.text)), String::new()];
    for (action, chances) in &why.chances {
        let (win, unbeaten) = (cells(chances.win), cells(chances.win + chances.push));
        let bar = "█".repeat(win) + &"▒".repeat(unbeaten.saturating_sub(win)) + &"░".repeat(cells(1.0) - unbeaten);
        let [win, push, lose] = [chances.win, chances.push, chances.lose].map(|chance| 100.0 * chance);
        let mark = if *action == why.best { '►' } else { ' ' };
        lines.push(format!("{mark}{:10}{bar} win {win:2.0}% push {push:2.0}% lose {lose:2.0}%", action.name()));
    }
    lines.push(bar("A hit busts", why.bust));
    let endings = why.dealer.iter().filter(|(_, chance)| **chance > 0.0);
    lines.extend(endings.map(|(ending, &chance)| bar(&format!("Dealer {ending}"), chance)));
    lines.join("\n")
}

fn bar(label: &str, chance: f64) -> String {
    format!(" {label:17}{:3.0}% {}", 100.0 * chance, "█".repeat(cells(chance)))
}

fn cells(chance: f64) -> usize {
    (BAR * chance.clamp(0.0, 1.0)).round() as usize
}
