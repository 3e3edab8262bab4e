//! The terminal client for the blackjack server.
