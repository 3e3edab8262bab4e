//! Random commands at tables with random rules, checked against what an onlooker can work out.

mod onlooker;
mod oracle;

use std::collections::BTreeSet;

use blackjack_engine::{
    Action, BetLimits, Chips, HashShuffler, Phase, PlayerId, Purse, Rank, Refusal, Rules, SeatNo, Shuffler, SideBet,
    Table,
};
use onlooker::Onlooker;

struct Dice(HashShuffler);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0.pick(count as u32) as usize
    }

    fn one_of<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    fn rules(&mut self) -> Rules {
        let values = |key| match key {
            "decks" => vec!["1", "1", "1", "2", "8"],
            "soft17" => vec!["hit", "stand"],
            "blackjack_pays" => vec!["3:2", "6:5", "1:1", "none"],
            "double" => vec!["any", "any", "9-11", "10-11", "none"],
            "split_hands" => vec!["1", "2", "3", "4", "4"],
            "penetration" => vec!["0", "50", "90", "90"],
            "early_surrender" => vec!["none", "ten", "any"],
            "charlie" => vec!["0", "0", "5", "6", "7"],
            "side_pairs_pays" | "side_twenty_pays" => vec!["standard"],
            "side_poker_pays" => vec!["flat", "tiered"],
            "side_match_pays" => vec!["9-4"],
            "free_doubles" | "free_splits" | "push_22" | "rescue" | "redouble" => vec!["true", "false", "false"],
            "player_21_wins" | "bonus_21s" => vec!["true", "false"],
            _ => vec!["true", "true", "false"],
        };
        loop {
            if let Ok(rules) = Rules::default().with(Rules::KEYS.iter().map(|&key| (key, self.one_of(&values(key))))) {
                return rules;
            }
        }
    }
}

/// Picks cards ahead, as the simulator's does.
#[derive(Debug)]
struct Batched(HashShuffler, usize);

impl Shuffler for Batched {
    fn pick(&mut self, count: u32) -> u32 {
        self.0.pick(count)
    }

    fn batch(&self) -> usize {
        self.1
    }
}

struct Game {
    table: Table<Batched>,
    onlooker: Onlooker,
    dice: Dice,
    /// What each seated player should own, stakes included.
    owned: Vec<(PlayerId, Chips)>,
}

impl Game {
    /// Runs a command. If it is refused, nothing may have changed and nothing been said.
    fn attempt<T>(
        &mut self,
        command: impl FnOnce(&mut Table<Batched>, &mut Onlooker) -> Result<T, Refusal>,
    ) -> Option<T> {
        let state = |game: &Game| (format!("{:?}", game.table), game.onlooker.events);
        let before = state(self);
        let outcome = command(&mut self.table, &mut self.onlooker);
        if let Err(refusal) = outcome {
            assert_eq!(state(self), before, "{refusal}");
        }
        outcome.ok()
    }

    fn staked(&self, player: PlayerId) -> Chips {
        let on_seat = |seat| match self.table.hands(seat) {
            [] => self.table.bet_on(seat).unwrap_or_default(),
            hands => self.table.insurance_on(seat).unwrap_or_default() + hands.iter().map(|held| held.stake()).sum(),
        };
        let on_side = |seat| self.table.side_bets_on(seat).map(|(_, stake)| stake);
        self.table.seats_of(player).map(|seat| on_seat(seat) + on_side(seat).sum()).sum()
    }

    fn sit(&mut self, chips: Chips, seat: Option<u8>) {
        let seated = self.attempt(|table, _| {
            table.sit(Purse::new(chips), seat).map_err(|(refusal, purse)| {
                assert_eq!(purse, Purse::new(chips));
                refusal
            })
        });
        if let Some((player, _)) = seated {
            self.owned.push((player, chips));
            self.onlooker.balances.insert(player.index(), chips);
        }
    }

    /// Any command at all, whether or not this is the time for it.
    fn meddle(&mut self) {
        let (number, chips) = (self.dice.below(9) as u8, self.dice.below(13) as u32);
        if self.owned.is_empty() || self.dice.below(4) == 0 {
            let tenths = self.dice.one_of(&[0, 45, 100, 175, 300, 5000]);
            return self.sit(Chips::from_tenths(tenths), Some(number).filter(|_| chips < 6));
        }
        let place = self.dice.below(self.owned.len());
        let (player, owned) = self.owned[place];
        match self.dice.below(16) {
            0 | 1 => {
                let lost = if number < 4 { Chips::ZERO } else { self.staked(player) };
                let left =
                    self.attempt(|table, _| if number < 4 { table.leave(player) } else { table.forfeit(player) });
                if let Some(purse) = left {
                    assert_eq!(purse, Purse::new(owned - lost));
                    self.owned.remove(place);
                }
            }
            2..=4 => _ = self.attempt(|table, _| table.take_seat(player, Some(number).filter(|_| chips < 6))),
            5 => _ = self.attempt(|table, sink| table.withdraw_bets(player, sink)),
            7 => _ = self.attempt(|table, sink| table.deal(sink)),
            6 | 8 => self.settle(),
            9..=12 => {
                let bet = self.dice.one_of(&Vec::from_iter(SideBet::all()));
                self.attempt(|table, sink| table.side_bet(player, SeatNo::new(number / 2), bet, chips, sink));
            }
            _ => _ = self.attempt(|table, sink| table.bet(player, SeatNo::new(number), chips, sink)),
        }
    }

    fn settle(&mut self) {
        let expected = oracle::settlements(&self.table, &self.onlooker.surrendered, &self.onlooker.stakes);
        let on_side: Vec<_> = self.table.side_results().collect();
        if self.attempt(|table, sink| table.settle(sink)).is_some() {
            assert_eq!(std::mem::take(&mut self.onlooker.side_results), on_side);
            assert_eq!(std::mem::take(&mut self.onlooker.results), expected);
            for (player, owned) in &mut self.owned {
                *owned += expected.iter().filter(|result| result.player == *player).map(|result| result.net).sum();
                *owned += on_side.iter().filter(|result| result.player == *player).map(|result| result.net).sum();
            }
        }
    }

    /// Tries something that was not offered, and then something that was.
    fn answer(&mut self, greedy: bool) {
        let turns: Vec<_> = self.table.turns().collect();
        let turn = self.dice.one_of(&turns);
        assert_eq!(self.table.turn(), turns.first().copied());
        assert_eq!(turn.actions, oracle::actions(&self.table, turn, &self.onlooker.declined, &self.onlooker.stakes));
        let other =
            SeatNo::new(1 + self.dice.below(7) as u8).filter(|seat| turns.iter().all(|open| open.seat != *seat));
        self.attempt(|table, sink| {
            for action in Action::ALL {
                assert!(other.is_none_or(|seat| table.act(seat, action, sink) == Err(Refusal::NotYourTurn)));
                assert!(turn.actions.contains(action) || table.act(turn.seat, action, sink).is_err());
            }
            Err::<(), _>(Refusal::NotYourTurn)
        });
        let offered: Vec<_> = turn.actions.iter().collect();
        let eager = [Action::Split, Action::Hit].into_iter().find(|&action| greedy && turn.actions.contains(action));
        let action = eager.unwrap_or_else(|| self.dice.one_of(&offered));
        self.table.act(turn.seat, action, &mut self.onlooker).unwrap();
    }

    fn step(&mut self, greedy: bool) {
        match self.table.phase() {
            _ if self.owned.is_empty() || (!greedy && self.dice.below(4) == 0) => self.meddle(),
            Phase::Betting => {
                for (player, _) in self.owned.clone() {
                    _ = self.table.bet(player, None, 2 + self.dice.below(9) as u32, &mut self.onlooker);
                }
                _ = self.table.deal(&mut self.onlooker);
            }
            Phase::Insurance | Phase::Playing => self.answer(greedy),
            Phase::Over => self.settle(),
        }
        for &(player, owned) in &self.owned {
            assert!(self.table.balance(player) >= Chips::ZERO);
            assert_eq!(self.table.balance(player), self.onlooker.balances[&player.index()]);
            assert_eq!(self.table.balance(player) + self.staked(player), owned);
        }
        self.onlooker.check_shoe(self.table.cards_left());
    }
}

/// A greedy table is dealt seven pairs, and splits and hits until one round has used a whole deck.
fn play(seed: u64, greedy: bool) -> BTreeSet<String> {
    let mut dice = Dice(HashShuffler::new(&[1; 32], &[seed.to_string()]));
    let rules = dice.rules();
    let pairs = Rank::ALL[..8].iter().chain(&Rank::ALL[..7]).map(|&rank| rank.into());
    let wanted = if greedy { pairs.collect() } else { Vec::new() };
    let shuffler = Batched(HashShuffler::from_number(seed), dice.one_of(&[1, 1, 9, 500]));
    let seats = if greedy { 7 } else { dice.one_of(&[1, 3, 7, 7]) };
    let table = Table::new(rules, BetLimits::new(2, 10).unwrap(), seats, shuffler, wanted);
    let mut game = Game { table, onlooker: Onlooker::new(&rules), dice, owned: Vec::new() };
    (0..if greedy { 7 } else { 0 }).for_each(|_| game.sit(Chips::whole(200), None));
    (0..300).for_each(|_| game.step(greedy));

    let mut purses = game.table.close();
    purses.sort_by_key(|(player, _)| player.index());
    game.owned.sort_by_key(|(player, _)| player.index());
    assert_eq!(purses, game.owned.iter().map(|&(player, owned)| (player, Purse::new(owned))).collect::<Vec<_>>());
    game.onlooker.seen
}

#[test]
fn chips_and_cards_are_conserved_and_offers_are_exact() {
    let mut seen = BTreeSet::new();
    (0..300).for_each(|seed| seen.extend(play(seed, seed % 4 == 0)));
    let actions = "Hit Stand Double Split Surrender Insure Decline";
    let rest = "Blackjack Win Push Lose Bust Insurance discards fresh-shoe side-won side-lost free-double free-split redouble rescue";
    for case in actions.split(' ').chain(rest.split(' ')) {
        assert!(seen.contains(case), "no game came to {case}");
    }
}
