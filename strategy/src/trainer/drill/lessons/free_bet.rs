//! The guided hands of Free Bet.

use blackjack_engine::Action::{Double, Hit, Split, Stand};
use blackjack_engine::Preset;

use super::Course;

pub(super) const COURSE: Course = Course {
    game: Preset::FreeBet,
    lessons: &[
        (
            "Free doubles",
            "6d 7s 4h Tc 9d",
            &[(
                Double,
                "Free Bet is blackjack: end nearer to 21 than the dealer, without going over. To double is to take \
                 exactly one more card for a second bet. On two cards that make a hard 9, 10 or 11, the house puts \
                 up that bet as a token, which wins as chips do. So double.",
            )],
        ),
        (
            "A token loses nothing",
            "5c Ks 4d Qh 8s",
            &[(
                Double,
                "In ordinary blackjack you would never double 9 against a 10. Here a loss takes only your own bet, \
                 and a win pays two. Take every free double, whatever the dealer shows.",
            )],
        ),
        (
            "Free splits",
            "4s 9d 4h Tc 7d Kh Ts 6c",
            &[
                (
                    Split,
                    "Any pair but tens splits into two hands for free. The first keeps your bet, and the second gets \
                     a token. Take every free split, except of 5s, which have a free double. Split.",
                ),
                (Double, "The first hand makes 11. Doubles are free after a split too, so double."),
                (Hit, "This is the free hand, with only a token on it. A 14 will not often beat a 9, so hit."),
                (Stand, "That makes 20. Stand."),
            ],
        ),
        (
            "Play a free hand to win",
            "7s 7d 7h Tc Ks Td 3c",
            &[
                (Split, "Another free split. Take it."),
                (Stand, "Your own chips are on this 17. A tie, called a push, would give them back, so stand."),
                (
                    Hit,
                    "The same 17, but on a token, which gains nothing from a push and loses nothing by a bust. Only \
                     a win counts, and a 17 seldom wins against a 7. So hit.",
                ),
                (Stand, "Now you have 20. Stand."),
            ],
        ),
        (
            "The dealer's 22",
            "Kd 6s Qh Tc 6h",
            &[(
                Stand,
                "Tens do not split for free, and 20 is too good to break up. Stand, and see what pays for all the \
                 free bets: a dealer who ends on exactly 22 has not lost, but pushes with every hand still standing.",
            )],
        ),
        (
            "Fewer busts to wait for",
            "Th 2s 3c Td 6h 6d",
            &[
                (
                    Hit,
                    "In ordinary blackjack you would stand on 13 against a 2, and hope for a bust. Here the commonest \
                     bust, 22, only pushes, so hit.",
                ),
                (Stand, "That makes 19. Stand."),
            ],
        ),
        (
            "Doubles that cost chips",
            "As 4d 4h Tc 5s 4c",
            &[
                (
                    Hit,
                    "An ace counts 11 or 1, so this is a soft 15. Other hands than a hard 9 to 11 may double too, but \
                     with your own chips, and the dealer's 22 makes that seldom worth it. Hit.",
                ),
                (Stand, "A soft 20. Stand."),
            ],
        ),
    ],
    farewell: "That is Free Bet: take the free doubles and splits, play a token to win, and expect the 22. The drill \
               teaches the rest of both charts, starting with what matters most.",
};
