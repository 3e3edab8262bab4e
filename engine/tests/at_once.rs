//! A round is the same whether its turns are answered at once or later.

use blackjack_engine::{Action, BetLimits, Chips, Event, HashShuffler, Purse, SeatNo, Shuffler, Sink, Table, View};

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

/// Answers at random, and notes all that it is shown.
struct Diarist {
    random: HashShuffler,
    seen: Vec<String>,
    answers_at_once: bool,
    slips: HashShuffler,
    /// After a slip, the other seats leave an offer open too, so that it is answered in order.
    is_quick: bool,
}

impl Sink for Diarist {
    fn emit(&mut self, event: Event<'_>) {
        self.seen.push(format!("{event:?}"));
    }

    /// One answer in ten is a slip, which leaves the turn open.
    fn answer(&mut self, _: SeatNo, view: &View) -> Option<Action> {
        self.is_quick = self.answers_at_once && (self.is_quick || view.actions.contains(Action::Stand));
        self.is_quick &= self.slips.pick(10) > 0;
        if self.is_quick {
            Some(self.choose(view))
        } else {
            Action::ALL.into_iter().find(|&it| !view.actions.contains(it))
        }
    }
}

impl Diarist {
    fn choose(&mut self, view: &View) -> Action {
        self.seen.push(format!("{:?} {:?} {} {} {}", view.hand, view.actions, view.upcard, view.hands, view.bet));
        view.actions.iter().cycle().nth(self.random.pick(840) as usize).unwrap()
    }
}

fn finish(table: &mut Table<Batched>, diarist: &mut Diarist) {
    while let Some(turn) = table.turn() {
        let action = diarist.choose(&table.view(turn).unwrap());
        table.act(turn.seat, action, diarist).unwrap();
    }
    table.settle(diarist).unwrap();
}

fn diary(rules: &str, batch: usize, answers_at_once: bool) -> Vec<String> {
    let shuffler = Batched(HashShuffler::from_number(1), batch);
    let mut table =
        Table::new(rules.parse().unwrap(), BetLimits::default(), 3, shuffler, vec!["8".parse().unwrap(); 3]);
    let [(other, _), (player, seat)] = [(); 2].map(|()| table.sit(Purse::new(Chips::whole(100_000)), None).unwrap());
    let [random, slips] = [2, 3].map(HashShuffler::from_number);
    let diarist = &mut Diarist { random, slips, seen: Vec::new(), answers_at_once, is_quick: false };
    for round in 0..3000 {
        // Now and then the purse cannot cover a double, or there is another bet.
        table.replace_purse(player, Purse::new(Chips::whole(12 + round % 50))).unwrap();
        if round % 11 == 0 {
            table.bet(other, None, 5, diarist).unwrap();
        }
        diarist.is_quick = true;
        if !answers_at_once {
            table.bet(player, Some(seat), 10, diarist).unwrap();
            table.deal(diarist).unwrap();
            finish(&mut table, diarist);
        } else if table.bet_and_play(seat, 10, diarist).is_err() {
            finish(&mut table, diarist);
        }
    }
    std::mem::take(&mut diarist.seen)
}

#[test]
fn every_event_and_turn_is_the_same() {
    let mut seen = String::new();
    for (rules, batch) in [
        ("casino", 80),
        ("casino decks=1 penetration=90 resplit_aces=true", 1),
        ("casino decks=1 penetration=0 early_surrender=any double_after_hit=true", 7),
        ("european surrender=true early_surrender=ten original_bets_only=true charlie=5", 3),
        ("classic", 52),
        ("free-bet", 80),
        ("spanish-21 redouble=true", 80),
    ] {
        let (by_turns, at_once) = (diary(rules, batch, false), diary(rules, batch, true));
        assert_eq!(by_turns.iter().zip(&at_once).find(|(a, b)| a != b), None, "{rules}");
        assert_eq!(by_turns.len(), at_once.len());
        seen += &at_once.concat();
    }
    for case in ["action: Split", "action: Insure", "action: Double", "outcome: Surrender", "discards: true"] {
        assert!(seen.contains(case), "{case}");
    }
}
