//! The guided hands of Spanish 21.

use blackjack_engine::Action::{Double, Hit, Stand, Surrender};
use blackjack_engine::Preset;

use super::Course;

pub(super) const COURSE: Course = Course {
    game: Preset::Spanish21,
    lessons: &[
        (
            "No 10s",
            "Kh 4s 2c Qd 7h 4d",
            &[
                (
                    Hit,
                    "Spanish 21 is blackjack without the 10s, though jacks, queens and kings still count 10. You and \
                     the dealer both bust less often, so hit a 12 against any card.",
                ),
                (Stand, "That makes 19. Stand."),
            ],
        ),
        (
            "Your 21 always wins",
            "9s Kd 5h Qc 7d",
            &[(Hit, "A 21 of yours wins at once, whatever the dealer has or would draw. Your 14 is weak, so hit.")],
        ),
        (
            "Doubling late",
            "2d 6s 3h Kc 6c 9d Qs",
            &[
                (Hit, "No card can bust a 5, so hit."),
                (Double, "Here you may double on any number of cards. You have 11 against a weak 6, so double."),
                (Stand, "After a double you have one more choice: stand, or give the hand up. Stand on 20."),
            ],
        ),
        (
            "Rescue",
            "7c 9s 4d Kh 3s",
            &[
                (Double, "Double your 11."),
                (
                    Surrender,
                    "A 14 will usually lose both bets to a 9. You may rescue a doubled hand, which ends it and gives \
                     back half of its stake. That is a kind of surrender. Rescue it.",
                ),
            ],
        ),
        (
            "Long 21s",
            "2s 2d 3h Kc 4c 6d 6h",
            &[
                (
                    Hit,
                    "A 21 of five cards pays 3 to 2, of six 2 to 1, and of seven 3 to 1, unless it was doubled. Hit.",
                ),
                (Hit, "You have 9. Hit again."),
                (Hit, "With two cards you would stand on 15 against a 2. With four, a 6 would earn the bonus, so hit."),
            ],
        ),
        (
            "6-7-8 and 7-7-7",
            "6s 4d 8s Qh 7s",
            &[(
                Hit,
                "These two hands pay 3 to 2, or 2 to 1 in one suit, or 3 to 1 in spades. Another 14 would stand against \
                 a 4, but yours is a 7 away from the bonus. Hit.",
            )],
        ),
    ],
    farewell: "That is Spanish 21: hit more, double late, rescue a bad double, and count your cards. The drill teaches \
               the rest of the chart, starting with what matters most.",
};
