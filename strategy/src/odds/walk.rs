//! How often a player comes to hold each hand.

use blackjack_engine::{Action, Actions, HandStake};

use super::{HandId, Holding, Pool, Solver};

impl Solver<'_> {
    /// Shows `visit` each hand of two cards or more that `start` leads to, in order, with its chance and the cards
    /// left. It says whether to follow that hand through a hit, a double, or both.
    pub(crate) fn walk(&self, start: Holding, chance: f64, mut visit: impl FnMut(Holding, f64, &Pool) -> Actions) {
        let mut chances = vec![[0.0; 1 + HandStake::MOST_DOUBLES as usize]; HandId::all().len()];
        chances[start.hand.index()][usize::from(start.doubles)] = chance;
        for &id in self.hands() {
            for (chance, doubles) in chances[id.index()].into_iter().zip(0..).filter(|&(chance, _)| chance != 0.0) {
                let (hand, left) = (id.get(), self.pool.without(&id.get().cards));
                let mut follow = |holding, chance: f64| {
                    let taken =
                        if hand.size < 2 { Actions::NONE.with(Action::Hit) } else { visit(holding, chance, &left) };
                    for (_, doubles) in [(Action::Hit, doubles), (Action::Double, doubles + 1)]
                        .into_iter()
                        .filter(|it| taken.contains(it.0))
                    {
                        for (value, next) in hand.next.iter().enumerate() {
                            next.inspect(|next| {
                                chances[next.index()][usize::from(doubles)] += chance * left.chance(value)
                            });
                        }
                    }
                };
                if id == start.hand {
                    follow(start, chance);
                } else {
                    let holding = Holding { doubles, ..Holding::new(id, start.terms) };
                    self.by_suit(holding).for_each(|(holding, share)| follow(holding, chance * share));
                }
            }
        }
    }

    /// A holding as it may be dealt, in as many ways as its suits can matter, each with its share.
    pub(crate) fn by_suit(&self, holding: Holding) -> impl Iterator<Item = (Holding, f64)> + use<> {
        let ways = holding.run().map(|run| self.suits.ways(run, None));
        let ways =
            ways.into_iter().flatten().filter(|&(_, share)| share > 0.0).chain(ways.is_none().then_some((None, 1.0)));
        ways.map(move |(suit, share)| (Holding { suit, ..holding }, share))
    }
}
