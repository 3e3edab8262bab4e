//! The blackjack server.
