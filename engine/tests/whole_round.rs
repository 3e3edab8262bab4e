//! A round played in one call is the round that is played turn by turn.

use blackjack_engine::{
    Action, BetLimits, Chips, Event, HashShuffler, Players, Purse, SeatNo, Shuffler, Sink, Table, View,
};

/// Picks several cards at a time, as the simulator's shuffler does.
struct Batched(HashShuffler, usize);

impl Shuffler for Batched {
    fn pick(&mut self, count: u32) -> u32 {
        self.0.pick(count)
    }

    fn batch(&self) -> usize {
        self.1
    }
}

/// Answers at random, now and then with what is not allowed, and notes all that it is shown.
struct Diarist {
    random: HashShuffler,
    seen: Vec<String>,
}

impl Sink for Diarist {
    fn emit(&mut self, event: Event<'_>) {
        self.seen.push(format!("{event:?}"));
    }
}

impl Players for Diarist {
    fn act(&mut self, seat: SeatNo, view: &View) -> Action {
        self.seen
            .push(format!("{seat:?} {:?} {:?} {} {} {}", view.hand, view.actions, view.upcard, view.hands, view.bet));
        let (pick, is_slip) = (self.random.pick(840) as usize, self.random.pick(30) == 0);
        if is_slip { Action::ALL[pick % Action::ALL.len()] } else { view.actions.iter().cycle().nth(pick).unwrap() }
    }
}

fn finish(table: &mut Table<Batched>, diarist: &mut Diarist) {
    while let Some(turn) = table.turn() {
        let action = diarist.act(turn.seat, &table.view(turn).unwrap());
        if let Err(refusal) = table.act(turn.seat, action, diarist) {
            diarist.seen.push(refusal.to_string());
        }
    }
    table.settle(diarist).unwrap();
}

fn diary(rules: &str, batch: usize, in_one_call: bool) -> Vec<String> {
    let shuffler = Batched(HashShuffler::from_number(1), batch);
    let mut table =
        Table::new(rules.parse().unwrap(), BetLimits::default(), 3, shuffler, vec!["8".parse().unwrap(); 3]);
    let [(other, _), (player, seat)] = [(); 2].map(|()| table.sit(Purse::new(Chips::whole(100_000)), None).unwrap());
    let diarist = &mut Diarist { random: HashShuffler::from_number(2), seen: Vec::new() };
    for round in 0..3000 {
        // Now and then the purse cannot cover a double, or there is another bet.
        table.replace_purse(player, Purse::new(Chips::whole(12 + round % 50))).unwrap();
        if round % 11 == 0 {
            table.bet(other, None, 5, diarist).unwrap();
        }
        if !in_one_call {
            table.bet(player, Some(seat), 10, diarist).unwrap();
            table.deal(diarist).unwrap();
            finish(&mut table, diarist);
        } else if let Err(refusal) = table.bet_and_play(seat, 10, diarist) {
            diarist.seen.push(refusal.to_string());
            finish(&mut table, diarist);
        }
    }
    std::mem::take(&mut diarist.seen)
}

#[test]
fn every_event_turn_and_refusal_is_the_same() {
    let mut seen = String::new();
    for (rules, batch) in [
        ("casino", 80),
        ("casino decks=1 penetration=90 resplit_aces=true", 1),
        ("casino decks=1 penetration=0 early_surrender=any double_after_hit=true", 7),
        ("european surrender=true early_surrender=ten original_bets_only=true charlie=5", 3),
        ("classic", 52),
    ] {
        let (by_turns, at_once) = (diary(rules, batch, false), diary(rules, batch, true));
        assert_eq!(by_turns.iter().zip(&at_once).find(|(a, b)| a != b), None, "{rules}");
        assert_eq!(by_turns.len(), at_once.len());
        seen += &at_once.concat();
    }
    for case in ["action: Split", "action: Insure", "action: Double", "outcome: Surrender", "discards: true", "cannot"]
    {
        assert!(seen.contains(case), "{case}");
    }
}
