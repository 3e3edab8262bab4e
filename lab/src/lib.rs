//! Blackjack odds, simulation, shoe verification and load tests from the command line.
