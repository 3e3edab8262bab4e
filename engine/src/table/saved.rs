//! A table as plain data, so that it can outlast a process.

use serde::{Deserialize, Serialize};

use super::{Stage, Table};
use crate::seat::Seats;
use crate::shoe::SavedShoe;
use crate::{Actions, Card, Chips, Hand, HandStake, PlayerHand, Purse, SeatNo, Shuffler, SideBet, Turn};

/// All that has happened at a [`Table`], but for its shuffler's state.
///
/// It holds the face-down card, so no player may see it. What one release serialises, every later one reads.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedTable {
    shoe: SavedShoe,
    players: Vec<SavedPlayer>,
    dealer: Vec<Card>,
    stage: SavedStage,
    round: u64,
    turns_asked: u64,
    /// The seat from which play starts, if it is not seat 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    first: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SavedStage {
    Betting,
    EarlySurrender { hole: Card },
    Insurance { hole: Card },
    Playing { hole: Card, turn: u64, seat: u8, hand: u8, actions: Actions },
    Over,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedPlayer {
    balance: Chips,
    staked: Chips,
    seats: Vec<SavedSeat>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedSeat {
    seat: u8,
    bet: Option<Chips>,
    hands: Vec<SavedHand>,
    /// The number of the turn that asks about early surrender or insurance, while it is open.
    asked: Option<u64>,
    insured: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    side_bets: Option<SavedSideBets>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedSideBets {
    stakes: Vec<(String, Chips)>,
    opening: [Card; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedHand {
    cards: Vec<Card>,
    stake: Chips,
    /// The first release kept only the chips.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    bets: Option<HandStake>,
    from_split: bool,
    surrendered: bool,
}

impl<S: Shuffler> Table<S> {
    pub fn save(&self) -> SavedTable {
        let players = self.players.iter().filter(|player| !player.seats.is_empty()).map(|player| SavedPlayer {
            balance: player.purse.balance(),
            staked: player.purse.staked(),
            seats: player.seats.map(|seat| self.save_seat(seat)).collect(),
        });
        SavedTable {
            shoe: self.shoe.save(),
            players: players.collect(),
            dealer: self.dealer.cards().to_vec(),
            stage: match self.stage {
                Stage::Betting => SavedStage::Betting,
                Stage::Offering { hole, actions: Actions::INSURANCE } => SavedStage::Insurance { hole },
                Stage::Offering { hole, .. } => SavedStage::EarlySurrender { hole },
                Stage::Playing { hole, turn: Turn { number, seat, hand, actions } } => {
                    SavedStage::Playing { hole, turn: number, seat: seat.get(), hand, actions }
                }
                Stage::Over => SavedStage::Over,
            },
            round: self.round,
            turns_asked: self.turns_asked,
            first: (self.first != SeatNo::LOWEST).then(|| self.first.get()),
        }
    }

    fn save_seat(&self, seat: SeatNo) -> SavedSeat {
        let spot = &self.spots[seat.index()];
        let hands = spot.hands().iter().map(|held| SavedHand {
            cards: held.hand.cards().to_vec(),
            stake: held.stake(),
            bets: (held.stake != HandStake::BET).then_some(held.stake),
            from_split: held.from_split,
            surrendered: held.surrendered,
        });
        SavedSeat {
            seat: seat.get(),
            bet: self.bet_on(seat),
            hands: hands.collect(),
            asked: self.undecided.contains(seat).then_some(spot.asked),
            insured: spot.is_insured,
            side_bets: self.on_side.contains(seat).then(|| SavedSideBets {
                stakes: self.side_bets_on(seat).map(|(bet, stake)| (bet.name().into(), stake)).collect(),
                opening: spot.opening,
            }),
        }
    }

    /// Makes a new table, with the saved one's rules and shuffler, go on where that one was.
    /// Players get new ids: find them with [`Table::player_in`]. `None` if what was saved does not fit.
    pub fn restore(mut self, saved: SavedTable) -> Option<Table<S>> {
        self.shoe.restore(saved.shoe)?;
        self.start_from(SeatNo::new(saved.first.unwrap_or(1))?).ok()?;
        for player in saved.players {
            let chips = player.balance.tenths().checked_add(player.staked.tenths())?;
            let mut purse = Purse::new(Chips::from_tenths(chips));
            purse.hold(player.staked);
            let (id, _) = self.sit(purse, Some(player.seats.first()?.seat)).ok()?;
            for saved in &player.seats[1..] {
                self.take_seat(id, Some(saved.seat)).ok()?;
            }
            player.seats.into_iter().try_for_each(|saved| self.restore_seat(saved))?;
        }
        self.dealer = Hand::of(&saved.dealer)?;
        self.stage = match saved.stage {
            SavedStage::Betting => Stage::Betting,
            SavedStage::EarlySurrender { hole } => Stage::Offering { hole, actions: Actions::EARLY_SURRENDER },
            SavedStage::Insurance { hole } => Stage::Offering { hole, actions: Actions::INSURANCE },
            SavedStage::Playing { hole, turn, seat, hand, actions } => {
                let seat = SeatNo::new(seat).filter(|&seat| usize::from(hand) < self.hands(seat).len())?;
                Stage::Playing { hole, turn: Turn { number: turn, seat, hand, actions } }
            }
            SavedStage::Over => Stage::Over,
        };
        Some(self.numbered_from(saved.round, saved.turns_asked))
    }

    fn restore_seat(&mut self, saved: SavedSeat) -> Option<()> {
        let seat = SeatNo::new(saved.seat)?;
        let spot = &mut self.spots[seat.index()];
        let bet = saved.bet.unwrap_or_default();
        for SavedHand { cards, stake, bets, from_split, surrendered } in saved.hands {
            let stake = bets.unwrap_or(if stake > bet { HandStake::BET.doubled(false) } else { HandStake::BET });
            spot.add(PlayerHand { hand: Hand::of(&cards)?, bet, stake, from_split, surrendered })?;
        }
        if let Some(amount) = saved.bet {
            spot.bet = amount;
            self.in_play.add(Seats::only(seat));
        }
        if let Some(turn) = saved.asked {
            spot.asked = turn;
            self.undecided.add(Seats::only(seat));
        }
        spot.is_insured = saved.insured;
        if let Some(SavedSideBets { stakes, opening }) = saved.side_bets {
            for (name, stake) in stakes {
                spot.side_bets[name.parse::<SideBet>().ok()?.index()] = stake;
            }
            spot.opening = opening;
            self.on_side.add(Seats::only(seat));
        }
        Some(())
    }

    /// Makes a new table take bets for `round`, and number its turns on from `turns_asked`.
    pub fn numbered_from(self, round: u64, turns_asked: u64) -> Table<S> {
        Table { round, turns_asked, ..self }
    }

    /// The number of the latest turn.
    pub fn turns_asked(&self) -> u64 {
        self.turns_asked
    }
}
