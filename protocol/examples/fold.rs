//! Reads a server's messages, one a line, and prints the picture after each as a line of JSON.
//! The page's tests hold its own fold to this one.

use std::error::Error;
use std::io::{self, BufWriter, Write};

use blackjack_protocol::{Picture, Place};
use serde_json::{Value, json};

fn main() -> Result<(), Box<dyn Error>> {
    let mut output = BufWriter::new(io::stdout().lock());
    let mut picture = Picture::default();
    for line in io::stdin().lines() {
        picture.apply(&serde_json::from_str(&line?)?);
        writeln!(output, "{}", describe(&picture))?;
    }
    Ok(output.flush()?)
}

fn describe(picture: &Picture) -> Value {
    let place = match &picture.place {
        Place::Lobby => Value::Null,
        Place::Table(table) => {
            let seats = || table.seats.iter();
            json!({
                "table": table,
                "results": seats().flat_map(|seat| &seat.hands).map(|hand| hand.result).collect::<Vec<_>>(),
                "side_results": seats().flat_map(|seat| &seat.side_results).collect::<Vec<_>>(),
            })
        }
        Place::TwentyOne(game) => json!({
            "round": game.round,
            "score": game.score,
            "cards": game.cards,
            "total": game.total,
            "bust": game.bust,
            "rank": game.rank,
            "played": game.rounds,
        }),
    };
    json!({
        "name": picture.name,
        "account": picture.account,
        "balance": picture.balance,
        "place": place,
        "tournament": picture.tournament(),
    })
}
