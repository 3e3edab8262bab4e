//! The script of the guided hands.

use blackjack_engine::Action::{self, Decline, Double, Hit, Split, Stand, Surrender};
use blackjack_engine::{Preset, Rules};

mod free_bet;
mod spanish_21;

/// Its title; its cards in the order dealt (yours, the dealer's, yours, the face-down one, then those drawn);
/// and each play with the words that lead to it.
pub(super) type Lesson = (&'static str, &'static str, &'static [(Action, &'static str)]);

#[derive(Debug)]
pub(super) struct Course {
    pub(super) game: Preset,
    pub(super) lessons: &'static [Lesson],
    pub(super) farewell: &'static str,
}

impl Course {
    pub(super) fn nearest(rules: &Rules) -> &'static Course {
        match Preset::nearest(rules) {
            Preset::FreeBet => &free_bet::COURSE,
            Preset::Spanish21 => &spanish_21::COURSE,
            _ => &Course { game: Preset::Casino, lessons: LESSONS, farewell: FAREWELL },
        }
    }
}

/// The game whose guided hands best teach these rules.
pub fn taught_game(rules: &Rules) -> Preset {
    Course::nearest(rules).game
}

const LESSONS: &[Lesson] = &[
    (
        "Totals",
        "5h 9c 3s 8d Kd",
        &[
            (
                Hit,
                "You win by ending nearer to 21 than the dealer, without going over. Cards count their number, so \
                 your 5 and 3 make 8. That is far from 21, so hit, which takes another card.",
            ),
            (
                Stand,
                "Jacks, queens and kings count 10, so you have 18. Going over 21 is called a bust and loses at \
                 once, so stand, which takes no more cards.",
            ),
        ],
    ),
    (
        "Aces",
        "As 8h 5d Tc 9s 5c",
        &[
            (
                Hit,
                "An ace counts 11, or 1 if 11 would bust you. Your ace and 5 make a soft 16, which no card can \
                 bust, so hit.",
            ),
            (
                Hit,
                "The ace now counts 1, and you have a hard 15. A dealer who shows 7 or more usually ends with at \
                 least 17, so take the risk and hit.",
            ),
            (
                Stand,
                "That makes 20, which is hard to beat. A win pays as much as you bet, and a tie, called a push, \
                 gives the bet back. Stand.",
            ),
        ],
    ),
    (
        "The dealer's rule",
        "Th 6s 3c Qd 9h",
        &[(
            Stand,
            "The dealer has no choices: hit up to 16, and stand on a hard 17 or more. One who shows 2 to 6 must \
             draw and often busts. So stand on your 13, and let the dealer take the risk.",
        )],
    ),
    (
        "Doubling",
        "6d 5s 5h Tc 9d 3h",
        &[(
            Double,
            "On your first two cards you may double the bet and take exactly one more card. You have 11 against a \
             weak 5, and four cards in thirteen would give you 21, so double.",
        )],
    ),
    (
        "Splitting",
        "8s 7d 8h Kc Ts Ad",
        &[
            (
                Split,
                "A pair may be split into two hands, for a second bet. Together your 8s make 16, the worst total, \
                 but each is a fair start, so split.",
            ),
            (Stand, "You play the hands one at a time. The first has 18, so stand."),
            (Stand, "The second has a soft 19, which is good enough. Stand."),
        ],
    ),
    (
        "Surrender",
        "Td Ks 6c Qh",
        &[(
            Surrender,
            "As your first choice you may give up the hand and keep half the bet. A 16 against a 10 loses about \
             three times in four however you play it, so surrender.",
        )],
    ),
    (
        "Insurance",
        "Js Ah 9d 7c",
        &[
            (
                Decline,
                "When the dealer shows an ace you are offered insurance, a side bet that the hidden card counts 10. \
                 It pays 2 to 1, but fewer than one card in three is a ten, so it loses in the long run. Decline.",
            ),
            (
                Stand,
                "The dealer has looked, and has no blackjack, which is 21 in two cards. One of your own would pay \
                 3 chips for every 2 that you bet. Stand on your 19.",
            ),
        ],
    ),
];

const FAREWELL: &str = "Those are all the moves. Each hand has a best one, and the drill teaches them, \
     starting with those that matter most.";
