//! Exact blackjack odds, charts, counting and computer players.
