//! `odds`: the exact value of each choice for one hand.

use std::collections::BTreeMap;
use std::io::Write;

use anyhow::ensure;
use blackjack_engine::{Action, BadCard, HandStake, Rank, Unseen, WantedCard};
use blackjack_protocol::words::rules_in_full;
use blackjack_strategy::Situation;
use clap::builder::styling::Style;
use serde_json::json;

use crate::options::{Common, count};
use crate::output::{self, BOLD};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The player's cards: T,6. Where suits matter, as in Spanish 21: 6s,8s
    #[arg(long, value_name = "CARDS", value_parser = hand)]
    hand: Box<[WantedCard]>,
    /// The dealer's upcard
    #[arg(long, value_name = "CARD", value_parser = rank)]
    up: Rank,
    /// Ten counts, aces first, from before the hand and upcard are taken out [default: a full shoe]
    #[arg(long, value_name = "A,2,...,T", value_parser = shoe, allow_hyphen_values = true)]
    shoe: Option<[u16; 10]>,
    /// The hand has a free-bet token on it, from a free split
    #[arg(long)]
    free: bool,
    /// The hand has doubled, and holds the card that it drew for that
    #[arg(long, conflicts_with = "free")]
    doubled: bool,
    #[command(flatten)]
    common: Common,
}

fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| letter == ',' || letter.is_whitespace()).filter(|item| !item.is_empty())
}

fn rank(text: &str) -> Result<Rank, BadCard> {
    text.parse().map(WantedCard::rank)
}

fn hand(text: &str) -> Result<Box<[WantedCard]>, BadCard> {
    items(text).map(str::parse).collect()
}

pub(crate) fn shoe(text: &str) -> Result<[u16; 10], String> {
    let counts: Result<Vec<_>, _> = items(text).map(|item| count(0..=5000)(item).map(|count| count as u16)).collect();
    let counts = counts.map_err(|reason| format!("as for each count, {reason}"))?;
    let given = counts.len();
    counts.try_into().map_err(|_| format!("it takes ten counts, from aces to ten-value cards, and has {given}"))
}

pub(crate) fn run(Args { hand, up, shoe, free, doubled, common: Common { rules, json } }: Args) -> anyhow::Result<()> {
    let shoe = shoe.unwrap_or(Unseen::of(&rules).counts());
    ensure!(!free || rules.free_splits(), "These rules have no free splits. Try --rules free-bet.");
    ensure!(
        !doubled || rules.has_turn_after_double(),
        "Under these rules a doubled hand has no choice. Try --rules spanish-21."
    );
    ensure!(!doubled || hand.len() > 2, "A hand that has doubled has at least three cards.");
    let stake = if free {
        HandStake::TOKEN
    } else if doubled {
        HandStake::BET.doubled(false)
    } else {
        HandStake::BET
    };
    let values = Situation::dealt(&rules, &hand, up, shoe)?.staked(stake).values();
    if json {
        let by_action: BTreeMap<_, _> = values.iter().collect();
        return output::json(&json!({ "rules": rules.to_string(), "best": values.best(), "values": by_action }));
    }

    let mut out = output::stdout();
    let cards: Vec<_> = hand.iter().map(|card| card.rank().label()).collect();
    let size: u16 = shoe.iter().sum();
    writeln!(out, "Rules: {}.\n", rules_in_full(&rules))?;
    writeln!(out, "{} against {}, from a shoe of {size} cards:\n", cards.join(" "), up.label())?;
    let mut ranked: Vec<_> = values.iter().collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    for (action, value) in ranked {
        let (style, mark) = if action == values.best() { (BOLD, "  best") } else { (Style::new(), "") };
        writeln!(out, "  {style}{action:<10}{value:+.6}{mark}{style:#}")?;
    }
    let given = match rules.peek() && matches!(up.value(), 1 | 10) {
        true if rules.surrenders_early(up) && !doubled && values.get(Action::Surrender).is_some() => {
            ", before the dealer peeks"
        }
        true => ", given that the dealer has no natural",
        false => "",
    };
    Ok(writeln!(out, "\nEach is the expected return per opening bet{given}.")?)
}
