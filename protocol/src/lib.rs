//! The blackjack server's requests and events, in JSON and in words.
