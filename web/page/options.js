// Generated from the server's own descriptions. To remake it: UPDATE_SCHEMA=1 cargo test schema

/**
 * @typedef {string | number | boolean} Value
 * @typedef {{value: Value, label: string, phrase: string}} Choice
 * @typedef {{name: string, label: string, help: string, rules: Record<string, Value>}} Preset
 * @typedef {{name: import('../wire.js').SystemName, title: string}} System
 * @typedef {{heading: string, commands: {usage: string, does: string}[]}} CommandGroup
 *
 * @typedef {object} Option A rule or a setting.
 * @property {string} key
 * @property {string} label
 * @property {string} help A sentence for a newcomer.
 * @property {Value | null} default For a rule, what the first preset has.
 * @property {Choice[]} choices Empty where the value is typed.
 * @property {{min: number, max: number, whole: boolean, phrase: string, min_phrase: string} | null} number
 *   In `phrase`, {} stands for the number.
 * @property {Record<string, Value>} moot_when It makes no difference while any of these keys has that value.
 * @property {boolean} on_felt Whether an unusual value is printed on the felt.
 */

/** @type {Preset[]} */
export const PRESETS = [
  {
    "help": "Beat the dealer for chips, with doubles and splits.",
    "label": "Casino",
    "name": "casino",
    "rules": {
      "betting": true,
      "blackjack_pays": "3:2",
      "bonus_21s": false,
      "bonus_after_split": true,
      "charlie": 0,
      "decks": 6,
      "double": "any",
      "double_after_hit": false,
      "double_after_split": true,
      "early_surrender": "none",
      "free_doubles": false,
      "free_splits": false,
      "hit_split_aces": false,
      "insurance": true,
      "original_bets_only": false,
      "peek": true,
      "penetration": 75,
      "pip_tens": true,
      "player_21_wins": false,
      "push_22": false,
      "redouble": false,
      "rescue": false,
      "resplit_aces": false,
      "side_match": false,
      "side_match_pays": "9-4",
      "side_pairs": false,
      "side_pairs_pays": "25-12-6",
      "side_poker": false,
      "side_poker_pays": "0-0-9-9-9",
      "side_twenty": false,
      "side_twenty_pays": "1000-125-19-9-4",
      "soft17": "hit",
      "split_hands": 4,
      "surrender": true
    }
  },
  {
    "help": "The plain game: just hit or stand, with no betting.",
    "label": "Classic",
    "name": "classic",
    "rules": {
      "betting": false,
      "blackjack_pays": "none",
      "bonus_21s": false,
      "bonus_after_split": true,
      "charlie": 0,
      "decks": 1,
      "double": "none",
      "double_after_hit": false,
      "double_after_split": false,
      "early_surrender": "none",
      "free_doubles": false,
      "free_splits": false,
      "hit_split_aces": false,
      "insurance": false,
      "original_bets_only": false,
      "peek": false,
      "penetration": 0,
      "pip_tens": true,
      "player_21_wins": false,
      "push_22": false,
      "redouble": false,
      "rescue": false,
      "resplit_aces": false,
      "side_match": false,
      "side_match_pays": "9-4",
      "side_pairs": false,
      "side_pairs_pays": "25-12-6",
      "side_poker": false,
      "side_poker_pays": "0-0-9-9-9",
      "side_twenty": false,
      "side_twenty_pays": "1000-125-19-9-4",
      "soft17": "hit",
      "split_hands": 1,
      "surrender": false
    }
  },
  {
    "help": "The casino game from two decks, with no surrender.",
    "label": "Double deck",
    "name": "double-deck",
    "rules": {
      "betting": true,
      "blackjack_pays": "3:2",
      "bonus_21s": false,
      "bonus_after_split": true,
      "charlie": 0,
      "decks": 2,
      "double": "any",
      "double_after_hit": false,
      "double_after_split": true,
      "early_surrender": "none",
      "free_doubles": false,
      "free_splits": false,
      "hit_split_aces": false,
      "insurance": true,
      "original_bets_only": false,
      "peek": true,
      "penetration": 65,
      "pip_tens": true,
      "player_21_wins": false,
      "push_22": false,
      "redouble": false,
      "rescue": false,
      "resplit_aces": false,
      "side_match": false,
      "side_match_pays": "9-4",
      "side_pairs": false,
      "side_pairs_pays": "25-12-6",
      "side_poker": false,
      "side_poker_pays": "0-0-9-9-9",
      "side_twenty": false,
      "side_twenty_pays": "1000-125-19-9-4",
      "soft17": "hit",
      "split_hands": 4,
      "surrender": false
    }
  },
  {
    "help": "Fewer doubles and splits; the dealer does not peek.",
    "label": "European",
    "name": "european",
    "rules": {
      "betting": true,
      "blackjack_pays": "3:2",
      "bonus_21s": false,
      "bonus_after_split": true,
      "charlie": 0,
      "decks": 6,
      "double": "9-11",
      "double_after_hit": false,
      "double_after_split": true,
      "early_surrender": "none",
      "free_doubles": false,
      "free_splits": false,
      "hit_split_aces": false,
      "insurance": true,
      "original_bets_only": false,
      "peek": false,
      "penetration": 75,
      "pip_tens": true,
      "player_21_wins": false,
      "push_22": false,
      "redouble": false,
      "rescue": false,
      "resplit_aces": false,
      "side_match": false,
      "side_match_pays": "9-4",
      "side_pairs": false,
      "side_pairs_pays": "25-12-6",
      "side_poker": false,
      "side_poker_pays": "0-0-9-9-9",
      "side_twenty": false,
      "side_twenty_pays": "1000-125-19-9-4",
      "soft17": "stand",
      "split_hands": 2,
      "surrender": false
    }
  },
  {
    "help": "The dealer stands on soft 17, and aces split again.",
    "label": "Las Vegas Strip",
    "name": "vegas-strip",
    "rules": {
      "betting": true,
      "blackjack_pays": "3:2",
      "bonus_21s": false,
      "bonus_after_split": true,
      "charlie": 0,
      "decks": 6,
      "double": "any",
      "double_after_hit": false,
      "double_after_split": true,
      "early_surrender": "none",
      "free_doubles": false,
      "free_splits": false,
      "hit_split_aces": false,
      "insurance": true,
      "original_bets_only": false,
      "peek": true,
      "penetration": 75,
      "pip_tens": true,
      "player_21_wins": false,
      "push_22": false,
      "redouble": false,
      "rescue": false,
      "resplit_aces": true,
      "side_match": false,
      "side_match_pays": "9-4",
      "side_pairs": false,
      "side_pairs_pays": "25-12-6",
      "side_poker": false,
      "side_poker_pays": "0-0-9-9-9",
      "side_twenty": false,
      "side_twenty_pays": "1000-125-19-9-4",
      "soft17": "stand",
      "split_hands": 4,
      "surrender": true
    }
  },
  {
    "help": "Eight decks, no surrender; the dealer stands on soft 17.",
    "label": "Atlantic City",
    "name": "atlantic-city",
    "rules": {
      "betting": true,
      "blackjack_pays": "3:2",
      "bonus_21s": false,
      "bonus_after_split": true,
      "charlie": 0,
      "decks": 8,
      "double": "any",
      "double_after_hit": false,
      "double_after_split": true,
      "early_surrender": "none",
      "free_doubles": false,
      "free_splits": false,
      "hit_split_aces": false,
      "insurance": true,
      "original_bets_only": false,
      "peek": true,
      "penetration": 75,
      "pip_tens": true,
      "player_21_wins": false,
      "push_22": false,
      "redouble": false,
      "rescue": false,
      "resplit_aces": false,
      "side_match": false,
      "side_match_pays": "9-4",
      "side_pairs": false,
      "side_pairs_pays": "25-12-6",
      "side_poker": false,
      "side_poker_pays": "0-0-9-9-9",
      "side_twenty": false,
      "side_twenty_pays": "1000-125-19-9-4",
      "soft17": "stand",
      "split_hands": 4,
      "surrender": false
    }
  },
  {
    "help": "One deck, but blackjack pays only 6:5.",
    "label": "Single deck 6:5",
    "name": "single-deck",
    "rules": {
      "betting": true,
      "blackjack_pays": "6:5",
      "bonus_21s": false,
      "bonus_after_split": true,
      "charlie": 0,
      "decks": 1,
      "double": "any",
      "double_after_hit": false,
      "double_after_split": true,
      "early_surrender": "none",
      "free_doubles": false,
      "free_splits": false,
      "hit_split_aces": false,
      "insurance": true,
      "original_bets_only": false,
      "peek": true,
      "penetration": 50,
      "pip_tens": true,
      "player_21_wins": false,
      "push_22": false,
      "redouble": false,
      "rescue": false,
      "resplit_aces": false,
      "side_match": false,
      "side_match_pays": "9-4",
      "side_pairs": false,
      "side_pairs_pays": "25-12-6",
      "side_poker": false,
      "side_poker_pays": "0-0-9-9-9",
      "side_twenty": false,
      "side_twenty_pays": "1000-125-19-9-4",
      "soft17": "hit",
      "split_hands": 4,
      "surrender": false
    }
  },
  {
    "help": "The ordinary Strip table: blackjack pays only 6:5.",
    "label": "Six decks 6:5",
    "name": "six-to-five",
    "rules": {
      "betting": true,
      "blackjack_pays": "6:5",
      "bonus_21s": false,
      "bonus_after_split": true,
      "charlie": 0,
      "decks": 6,
      "double": "any",
      "double_after_hit": false,
      "double_after_split": true,
      "early_surrender": "none",
      "free_doubles": false,
      "free_splits": false,
      "hit_split_aces": false,
      "insurance": true,
      "original_bets_only": false,
      "peek": true,
      "penetration": 75,
      "pip_tens": true,
      "player_21_wins": false,
      "push_22": false,
      "redouble": false,
      "rescue": false,
      "resplit_aces": false,
      "side_match": false,
      "side_match_pays": "9-4",
      "side_pairs": false,
      "side_pairs_pays": "25-12-6",
      "side_poker": false,
      "side_poker_pays": "0-0-9-9-9",
      "side_twenty": false,
      "side_twenty_pays": "1000-125-19-9-4",
      "soft17": "hit",
      "split_hands": 4,
      "surrender": false
    }
  },
  {
    "help": "Most doubles and splits are free; a dealer's 22 pushes.",
    "label": "Free Bet",
    "name": "free-bet",
    "rules": {
      "betting": true,
      "blackjack_pays": "3:2",
      "bonus_21s": false,
      "bonus_after_split": true,
      "charlie": 0,
      "decks": 6,
      "double": "any",
      "double_after_hit": false,
      "double_after_split": true,
      "early_surrender": "none",
      "free_doubles": true,
      "free_splits": true,
      "hit_split_aces": false,
      "insurance": true,
      "original_bets_only": false,
      "peek": true,
      "penetration": 75,
      "pip_tens": true,
      "player_21_wins": false,
      "push_22": true,
      "redouble": false,
      "rescue": false,
      "resplit_aces": true,
      "side_match": false,
      "side_match_pays": "9-4",
      "side_pairs": false,
      "side_pairs_pays": "25-12-6",
      "side_poker": false,
      "side_poker_pays": "0-0-9-9-9",
      "side_twenty": false,
      "side_twenty_pays": "1000-125-19-9-4",
      "soft17": "hit",
      "split_hands": 4,
      "surrender": false
    }
  },
  {
    "help": "No 10s, but your 21 always wins and may earn a bonus.",
    "label": "Spanish 21",
    "name": "spanish-21",
    "rules": {
      "betting": true,
      "blackjack_pays": "3:2",
      "bonus_21s": true,
      "bonus_after_split": true,
      "charlie": 0,
      "decks": 6,
      "double": "any",
      "double_after_hit": true,
      "double_after_split": true,
      "early_surrender": "none",
      "free_doubles": false,
      "free_splits": false,
      "hit_split_aces": true,
      "insurance": true,
      "original_bets_only": false,
      "peek": true,
      "penetration": 75,
      "pip_tens": false,
      "player_21_wins": true,
      "push_22": false,
      "redouble": false,
      "rescue": true,
      "resplit_aces": true,
      "side_match": false,
      "side_match_pays": "9-4",
      "side_pairs": false,
      "side_pairs_pays": "25-12-6",
      "side_poker": false,
      "side_poker_pays": "0-0-9-9-9",
      "side_twenty": false,
      "side_twenty_pays": "1000-125-19-9-4",
      "soft17": "hit",
      "split_hands": 4,
      "surrender": true
    }
  }
];

/** @type {Option[]} */
export const RULES = [
  {
    "choices": [
      {
        "label": "1",
        "phrase": "1 deck",
        "value": 1
      },
      {
        "label": "2",
        "phrase": "2 decks",
        "value": 2
      },
      {
        "label": "3",
        "phrase": "3 decks",
        "value": 3
      },
      {
        "label": "4",
        "phrase": "4 decks",
        "value": 4
      },
      {
        "label": "5",
        "phrase": "5 decks",
        "value": 5
      },
      {
        "label": "6",
        "phrase": "6 decks",
        "value": 6
      },
      {
        "label": "7",
        "phrase": "7 decks",
        "value": 7
      },
      {
        "label": "8",
        "phrase": "8 decks",
        "value": 8
      }
    ],
    "default": 6,
    "help": "How many decks are shuffled together.",
    "key": "decks",
    "label": "Decks",
    "moot_when": {},
    "number": {
      "max": 8,
      "min": 1,
      "min_phrase": "1 deck",
      "phrase": "{} decks",
      "whole": true
    },
    "on_felt": false
  },
  {
    "choices": [
      {
        "label": "yes",
        "phrase": "",
        "value": true
      },
      {
        "label": "no",
        "phrase": "48-card decks with no 10s",
        "value": false
      }
    ],
    "default": true,
    "help": "Whether the 10s are in. Jacks, queens and kings always are.",
    "key": "pip_tens",
    "label": "10s in the deck",
    "moot_when": {},
    "number": null,
    "on_felt": true
  },
  {
    "choices": [
      {
        "label": "hits",
        "phrase": "dealer hits soft 17",
        "value": "hit"
      },
      {
        "label": "stands",
        "phrase": "dealer stands on soft 17",
        "value": "stand"
      }
    ],
    "default": "hit",
    "help": "What the dealer does on a 17 in which an ace counts 11.",
    "key": "soft17",
    "label": "Dealer on soft 17",
    "moot_when": {},
    "number": null,
    "on_felt": false
  },
  {
    "choices": [
      {
        "label": "3 to 2",
        "phrase": "blackjack pays 3:2",
        "value": "3:2"
      },
      {
        "label": "6 to 5",
        "phrase": "blackjack pays 6:5",
        "value": "6:5"
      },
      {
        "label": "1 to 1",
        "phrase": "blackjack pays 1:1",
        "value": "1:1"
      },
      {
        "label": "no bonus",
        "phrase": "no bonus for blackjack",
        "value": "none"
      }
    ],
    "default": "3:2",
    "help": "What 21 on the first two cards wins.",
    "key": "blackjack_pays",
    "label": "Blackjack pays",
    "moot_when": {},
    "number": null,
    "on_felt": false
  },
  {
    "choices": [
      {
        "label": "any two",
        "phrase": "double on any two cards",
        "value": "any"
      },
      {
        "label": "9 to 11",
        "phrase": "double on 9 to 11",
        "value": "9-11"
      },
      {
        "label": "10 or 11",
        "phrase": "double on 10 or 11",
        "value": "10-11"
      },
      {
        "label": "nothing",
        "phrase": "no doubling",
        "value": "none"
      }
    ],
    "default": "any",
    "help": "Which hands may double the bet for one more card.",
    "key": "double",
    "label": "Double on",
    "moot_when": {},
    "number": null,
    "on_felt": false
  },
  {
    "choices": [
      {
        "label": "yes",
        "phrase": "double after a split",
        "value": true
      },
      {
        "label": "no",
        "phrase": "no double after a split",
        "value": false
      }
    ],
    "default": true,
    "help": "Whether a hand made by splitting may double.",
    "key": "double_after_split",
    "label": "Double after split",
    "moot_when": {
      "double": "none",
      "split_hands": 1
    },
    "number": null,
    "on_felt": false
  },
  {
    "choices": [
      {
        "label": "yes",
        "phrase": "double after a hit",
        "value": true
      },
      {
        "label": "no",
        "phrase": "",
        "value": false
      }
    ],
    "default": false,
    "help": "Whether a hand of three cards or more may double.",
    "key": "double_after_hit",
    "label": "Double after hit",
    "moot_when": {
      "double": "none"
    },
    "number": null,
    "on_felt": true
  },
  {
    "choices": [
      {
        "label": "1",
        "phrase": "no splitting",
        "value": 1
      },
      {
        "label": "2",
        "phrase": "split to 2 hands",
        "value": 2
      },
      {
        "label": "3",
        "phrase": "split to 3 hands",
        "value": 3
      },
      {
        "label": "4",
        "phrase": "split to 4 hands",
        "value": 4
      }
    ],
    "default": 4,
    "help": "The most hands that splitting pairs may give one seat.",
    "key": "split_hands",
    "label": "Hands by splitting",
    "moot_when": {},
    "number": {
      "max": 4,
      "min": 1,
      "min_phrase": "no splitting",
      "phrase": "split to {} hands",
      "whole": true
    },
    "on_felt": false
  },
  {
    "choices": [
      {
        "label": "yes",
        "phrase": "resplit aces",
        "value": true
      },
      {
        "label": "no",
        "phrase": "no resplitting aces",
        "value": false
      }
    ],
    "default": false,
    "help": "Whether a split ace that draws an ace may split again.",
    "key": "resplit_aces",
    "label": "Split aces again",
    "moot_when": {
      "split_hands": 1
    },
    "number": null,
    "on_felt": false
  },
  {
    "choices": [
      {
        "label": "yes",
        "phrase": "hit split aces",
        "value": true
      },
      {
        "label": "no",
        "phrase": "one card to a split ace",
        "value": false
      }
    ],
    "default": false,
    "help": "Whether a split ace may take more than one card.",
    "key": "hit_split_aces",
    "label": "Hit split aces",
    "moot_when": {
      "split_hands": 1
    },
    "number": null,
    "on_felt": false
  },
  {
    "choices": [
      {
        "label": "yes",
        "phrase": "",
        "value": true
      },
      {
        "label": "no",
        "phrase": "no surrender",
        "value": false
      }
    ],
    "default": true,
    "help": "Whether a player may give up a new hand for half the bet.",
    "key": "surrender",
    "label": "Surrender",
    "moot_when": {},
    "number": null,
    "on_felt": false
  },
  {
    "choices": [
      {
        "label": "no, late",
        "phrase": "late surrender",
        "value": "none"
      },
      {
        "label": "against a ten",
        "phrase": "early surrender against a ten",
        "value": "ten"
      },
      {
        "label": "against any card",
        "phrase": "early surrender",
        "value": "any"
      }
    ],
    "default": "none",
    "help": "Against which cards a surrender also escapes a dealer's blackjack.",
    "key": "early_surrender",
    "label": "Early surrender",
    "moot_when": {
      "surrender": false
    },
    "number": null,
    "on_felt": true
  },
  {
    "choices": [
      {
        "label": "yes",
        "phrase": "insurance",
        "value": true
      },
      {
        "label": "no",
        "phrase": "no insurance",
        "value": false
      }
    ],
    "default": true,
    "help": "Whether players may bet that the dealer's ace hides a blackjack.",
    "key": "insurance",
    "label": "Insurance",
    "moot_when": {
      "blackjack_pays": "none"
    },
    "number": null,
    "on_felt": false
  },
  {
    "choices": [
      {
        "label": "yes",
        "phrase": "dealer peeks for blackjack",
        "value": true
      },
      {
        "label": "no",
        "phrase": "dealer does not peek for blackjack",
        "value": false
      }
    ],
    "default": true,
    "help": "Whether the dealer checks for blackjack before anyone plays.",
    "key": "peek",
    "label": "Dealer peeks",
    "moot_when": {
      "blackjack_pays": "none"
    },
    "number": null,
    "on_felt": true
  },
  {
    "choices": [
      {
        "label": "yes",
        "phrase": "a dealer's blackjack takes only the opening bet",
        "value": true
      },
      {
        "label": "no",
        "phrase": "",
        "value": false
      }
    ],
    "default": false,
    "help": "With no peek, whether a dealer's blackjack takes only the opening bet.",
    "key": "original_bets_only",
    "label": "Original bets only",
    "moot_when": {
      "blackjack_pays": "none",
      "peek": true
    },
    "number": null,
    "on_felt": true
  },
  {
    "choices": [
      {
        "label": "no",
        "phrase": "",
        "value": 0
      },
      {
        "label": "5 cards",
        "phrase": "5 cards without a bust win (Charlie)",
        "value": 5
      },
      {
        "label": "6 cards",
        "phrase": "6 cards without a bust win (Charlie)",
        "value": 6
      },
      {
        "label": "7 cards",
        "phrase": "7 cards without a bust win (Charlie)",
        "value": 7
      }
    ],
    "default": 0,
    "help": "A hand of this many cards that is not bust beats all but a blackjack.",
    "key": "charlie",
    "label": "Charlie",
    "moot_when": {},
    "number": null,
    "on_felt": true
  },
  {
    "choices": [
      {
        "label": "yes",
        "phrase": "free doubles on hard 9 to 11",
        "value": true
      },
      {
        "label": "no",
        "phrase": "",
        "value": false
      }
    ],
    "default": false,
    "help": "Whether the house pays to double two cards of hard 9 to 11.",
    "key": "free_doubles",
    "label": "Free doubles",
    "moot_when": {
      "double": "none"
    },
    "number": null,
    "on_felt": true
  },
  {
    "choices": [
      {
        "label": "yes",
        "phrase": "free splits except tens",
        "value": true
      },
      {
        "label": "no",
        "phrase": "",
        "value": false
      }
    ],
    "default": false,
    "help": "Whether the house pays to split any pair but tens.",
    "key": "free_splits",
    "label": "Free splits",
    "moot_when": {
      "split_hands": 1
    },
    "number": null,
    "on_felt": true
  },
  {
    "choices": [
      {
        "label": "yes",
        "phrase": "a dealer's 22 pushes",
        "value": true
      },
      {
        "label": "no",
        "phrase": "",
        "value": false
      }
    ],
    "default": false,
    "help": "Whether a dealer's 22 ties with every hand still standing.",
    "key": "push_22",
    "label": "Dealer's 22 pushes",
    "moot_when": {},
    "number": null,
    "on_felt": true
  },
  {
    "choices": [
      {
        "label": "yes",
        "phrase": "a player's 21 always wins",
        "value": true
      },
      {
        "label": "no",
        "phrase": "",
        "value": false
      }
    ],
    "default": false,
    "help": "Whether a player's 21 wins, whatever the dealer has.",
    "key": "player_21_wins",
    "label": "21 always wins",
    "moot_when": {},
    "number": null,
    "on_felt": true
  },
  {
    "choices": [
      {
        "label": "yes",
        "phrase": "bonus 21s",
        "value": true
      },
      {
        "label": "no",
        "phrase": "",
        "value": false
      }
    ],
    "default": false,
    "help": "Whether an undoubled 21 pays 3:2, 2:1 or 3:1 for 5, 6 or 7+ cards, and for 6-7-8 or 7-7-7 in mixed suits, one suit or spades.",
    "key": "bonus_21s",
    "label": "Bonus 21s",
    "moot_when": {},
    "number": null,
    "on_felt": true
  },
  {
    "choices": [
      {
        "label": "yes",
        "phrase": "",
        "value": true
      },
      {
        "label": "no",
        "phrase": "no bonus after a split",
        "value": false
      }
    ],
    "default": true,
    "help": "Whether a hand made by splitting may earn a bonus.",
    "key": "bonus_after_split",
    "label": "Bonus after split",
    "moot_when": {
      "bonus_21s": false,
      "split_hands": 1
    },
    "number": null,
    "on_felt": false
  },
  {
    "choices": [
      {
        "label": "yes",
        "phrase": "rescue after a double",
        "value": true
      },
      {
        "label": "no",
        "phrase": "",
        "value": false
      }
    ],
    "default": false,
    "help": "Whether a player may give up a doubled hand for half its stake.",
    "key": "rescue",
    "label": "Rescue",
    "moot_when": {
      "double": "none"
    },
    "number": null,
    "on_felt": false
  },
  {
    "choices": [
      {
        "label": "yes",
        "phrase": "redoubling",
        "value": true
      },
      {
        "label": "no",
        "phrase": "",
        "value": false
      }
    ],
    "default": false,
    "help": "Whether a doubled hand may double twice more.",
    "key": "redouble",
    "label": "Redouble",
    "moot_when": {
      "double": "none"
    },
    "number": null,
    "on_felt": false
  },
  {
    "choices": [],
    "default": 75,
    "help": "How much is dealt before a shuffle; 0 shuffles every round.",
    "key": "penetration",
    "label": "Percent dealt",
    "moot_when": {},
    "number": {
      "max": 97,
      "min": 0,
      "min_phrase": "shuffled every round",
      "phrase": "shuffled after {}% is dealt",
      "whole": true
    },
    "on_felt": false
  },
  {
    "choices": [
      {
        "label": "yes",
        "phrase": "played for chips",
        "value": true
      },
      {
        "label": "no",
        "phrase": "no betting",
        "value": false
      }
    ],
    "default": true,
    "help": "Whether hands are played for chips.",
    "key": "betting",
    "label": "Betting",
    "moot_when": {},
    "number": null,
    "on_felt": false
  },
  {
    "choices": [
      {
        "label": "yes",
        "phrase": "pairs side bet",
        "value": true
      },
      {
        "label": "no",
        "phrase": "",
        "value": false
      }
    ],
    "default": false,
    "help": "A side bet that the first two cards are a pair.",
    "key": "side_pairs",
    "label": "Pairs side bet",
    "moot_when": {
      "betting": false
    },
    "number": null,
    "on_felt": false
  },
  {
    "choices": [
      {
        "label": "standard: 25-12-6",
        "phrase": "",
        "value": "25-12-6"
      },
      {
        "label": "steep: 30-10-5",
        "phrase": "pairs pays 30-10-5",
        "value": "30-10-5"
      },
      {
        "label": "colour: 25-15-5",
        "phrase": "pairs pays 25-15-5",
        "value": "25-15-5"
      }
    ],
    "default": "25-12-6",
    "help": "For a pair in one suit, in one colour, and mixed.",
    "key": "side_pairs_pays",
    "label": "Pairs pays",
    "moot_when": {
      "betting": false,
      "side_pairs": false
    },
    "number": null,
    "on_felt": false
  },
  {
    "choices": [
      {
        "label": "yes",
        "phrase": "poker side bet",
        "value": true
      },
      {
        "label": "no",
        "phrase": "",
        "value": false
      }
    ],
    "default": false,
    "help": "A side bet on a poker hand of two cards and the upcard.",
    "key": "side_poker",
    "label": "Poker side bet",
    "moot_when": {
      "betting": false
    },
    "number": null,
    "on_felt": false
  },
  {
    "choices": [
      {
        "label": "flat: 0-0-9-9-9",
        "phrase": "",
        "value": "0-0-9-9-9"
      },
      {
        "label": "tiered: 100-40-30-10-5",
        "phrase": "poker pays 100-40-30-10-5",
        "value": "100-40-30-10-5"
      },
      {
        "label": "xtreme: 0-30-20-10-5",
        "phrase": "poker pays 0-30-20-10-5",
        "value": "0-30-20-10-5"
      }
    ],
    "default": "0-0-9-9-9",
    "help": "For three of a kind in one suit, a straight flush, three of a kind, a straight, and a flush.",
    "key": "side_poker_pays",
    "label": "Poker pays",
    "moot_when": {
      "betting": false,
      "side_poker": false
    },
    "number": null,
    "on_felt": false
  },
  {
    "choices": [
      {
        "label": "yes",
        "phrase": "twenty side bet",
        "value": true
      },
      {
        "label": "no",
        "phrase": "",
        "value": false
      }
    ],
    "default": false,
    "help": "A side bet that the first two cards total 20.",
    "key": "side_twenty",
    "label": "Twenty side bet",
    "moot_when": {
      "betting": false
    },
    "number": null,
    "on_felt": false
  },
  {
    "choices": [
      {
        "label": "standard: 1000-125-19-9-4",
        "phrase": "",
        "value": "1000-125-19-9-4"
      },
      {
        "label": "liberal: 1000-200-25-10-4",
        "phrase": "twenty pays 1000-200-25-10-4",
        "value": "1000-200-25-10-4"
      }
    ],
    "default": "1000-125-19-9-4",
    "help": "For two queens of hearts with and without a dealer's blackjack, and 20 in identical cards, one suit, or any.",
    "key": "side_twenty_pays",
    "label": "Twenty pays",
    "moot_when": {
      "betting": false,
      "side_twenty": false
    },
    "number": null,
    "on_felt": false
  },
  {
    "choices": [
      {
        "label": "yes",
        "phrase": "match side bet",
        "value": true
      },
      {
        "label": "no",
        "phrase": "",
        "value": false
      }
    ],
    "default": false,
    "help": "A side bet that either card has the upcard's rank.",
    "key": "side_match",
    "label": "Match side bet",
    "moot_when": {
      "betting": false
    },
    "number": null,
    "on_felt": false
  },
  {
    "choices": [
      {
        "label": "spanish: 9-4",
        "phrase": "",
        "value": "9-4"
      },
      {
        "label": "spanish-eight: 12-3",
        "phrase": "match pays 12-3",
        "value": "12-3"
      },
      {
        "label": "six-deck: 11-4",
        "phrase": "match pays 11-4",
        "value": "11-4"
      },
      {
        "label": "eight-deck: 14-3",
        "phrase": "match pays 14-3",
        "value": "14-3"
      }
    ],
    "default": "9-4",
    "help": "For each match in the same suit, and in another.",
    "key": "side_match_pays",
    "label": "Match pays",
    "moot_when": {
      "betting": false,
      "side_match": false
    },
    "number": null,
    "on_felt": false
  }
];

/** @type {Option[]} */
export const SETTINGS = [
  {
    "choices": [],
    "default": 5,
    "help": "The fewest chips that one seat may bet.",
    "key": "min_bet",
    "label": "Lowest bet",
    "moot_when": {},
    "number": {
      "max": 1000000,
      "min": 1,
      "min_phrase": "bets from 1",
      "phrase": "bets from {}",
      "whole": true
    },
    "on_felt": false
  },
  {
    "choices": [],
    "default": 500,
    "help": "The most chips that one seat may bet.",
    "key": "max_bet",
    "label": "Highest bet",
    "moot_when": {},
    "number": {
      "max": 1000000,
      "min": 1,
      "min_phrase": "bets up to 1",
      "phrase": "bets up to {}",
      "whole": true
    },
    "on_felt": false
  },
  {
    "choices": [
      {
        "label": "1",
        "phrase": "1 seat",
        "value": 1
      },
      {
        "label": "2",
        "phrase": "2 seats",
        "value": 2
      },
      {
        "label": "3",
        "phrase": "3 seats",
        "value": 3
      },
      {
        "label": "4",
        "phrase": "4 seats",
        "value": 4
      },
      {
        "label": "5",
        "phrase": "5 seats",
        "value": 5
      },
      {
        "label": "6",
        "phrase": "6 seats",
        "value": 6
      },
      {
        "label": "7",
        "phrase": "7 seats",
        "value": 7
      }
    ],
    "default": 7,
    "help": "How many seats the table has. One person may hold three.",
    "key": "seats",
    "label": "Seats",
    "moot_when": {},
    "number": {
      "max": 7,
      "min": 1,
      "min_phrase": "1 seat",
      "phrase": "{} seats",
      "whole": true
    },
    "on_felt": false
  },
  {
    "choices": [],
    "default": 30,
    "help": "The time to decide, in company; 0 is no clock.",
    "key": "turn_seconds",
    "label": "Seconds a turn",
    "moot_when": {},
    "number": {
      "max": 86400,
      "min": 0,
      "min_phrase": "no clock on turns",
      "phrase": "{} seconds a turn",
      "whole": false
    },
    "on_felt": false
  },
  {
    "choices": [],
    "default": 15,
    "help": "The time left after the first bet; 0 is no clock.",
    "key": "bet_seconds",
    "label": "Seconds to bet",
    "moot_when": {},
    "number": {
      "max": 86400,
      "min": 0,
      "min_phrase": "no clock on bets",
      "phrase": "{} seconds to bet",
      "whole": false
    },
    "on_felt": false
  },
  {
    "choices": [
      {
        "label": "yes",
        "phrase": "private",
        "value": true
      },
      {
        "label": "no",
        "phrase": "public",
        "value": false
      }
    ],
    "default": false,
    "help": "It is not listed, and its name gets a secret ending.",
    "key": "private",
    "label": "Private",
    "moot_when": {},
    "number": null,
    "on_felt": false
  },
  {
    "choices": [
      {
        "label": "yes",
        "phrase": "hints",
        "value": true
      },
      {
        "label": "no",
        "phrase": "no hints",
        "value": false
      }
    ],
    "default": true,
    "help": "Whether players may ask for the best play and the count.",
    "key": "hints",
    "label": "Hints",
    "moot_when": {},
    "number": null,
    "on_felt": false
  }
];

/** @type {Option[]} */
export const PRACTICE = [
  {
    "choices": [],
    "default": null,
    "help": "Lends everyone this many chips, and nothing counts.",
    "key": "chips",
    "label": "Practice chips",
    "moot_when": {},
    "number": {
      "max": 1000000000,
      "min": 1,
      "min_phrase": "1 practice chips",
      "phrase": "{} practice chips",
      "whole": true
    },
    "on_felt": false
  },
  {
    "choices": [],
    "default": null,
    "help": "These are dealt first, as in A,10,7h.",
    "key": "cards",
    "label": "First cards",
    "moot_when": {},
    "number": null,
    "on_felt": false
  },
  {
    "choices": [],
    "default": null,
    "help": "A whole number that fixes every shuffle.",
    "key": "seed",
    "label": "Seed",
    "moot_when": {},
    "number": null,
    "on_felt": false
  }
];

/** @type {Option[]} */
export const FORMAT = [
  {
    "choices": [],
    "default": 15,
    "help": "The most chips after this many rounds wins.",
    "key": "rounds",
    "label": "Rounds",
    "moot_when": {},
    "number": {
      "max": 100,
      "min": 1,
      "min_phrase": "1 round",
      "phrase": "{} rounds",
      "whole": true
    },
    "on_felt": false
  },
  {
    "choices": [],
    "default": 1000,
    "help": "What everyone starts with, apart from their own balance.",
    "key": "chips",
    "label": "Chips",
    "moot_when": {},
    "number": {
      "max": 1000000000,
      "min": 1,
      "min_phrase": "1 chips",
      "phrase": "{} chips",
      "whole": true
    },
    "on_felt": false
  },
  {
    "choices": [],
    "default": null,
    "help": "The lowest stack is out after each of these rounds, as in 5,10.",
    "key": "eliminate",
    "label": "Eliminations",
    "moot_when": {},
    "number": null,
    "on_felt": false
  },
  {
    "choices": [
      {
        "label": "1",
        "phrase": "1 go on",
        "value": 1
      },
      {
        "label": "2",
        "phrase": "2 go on",
        "value": 2
      },
      {
        "label": "3",
        "phrase": "3 go on",
        "value": 3
      },
      {
        "label": "4",
        "phrase": "4 go on",
        "value": 4
      },
      {
        "label": "5",
        "phrase": "5 go on",
        "value": 5
      },
      {
        "label": "6",
        "phrase": "6 go on",
        "value": 6
      }
    ],
    "default": 2,
    "help": "How many go on from each table, if there are several.",
    "key": "advance",
    "label": "Players who go on",
    "moot_when": {},
    "number": {
      "max": 6,
      "min": 1,
      "min_phrase": "1 go on",
      "phrase": "{} go on",
      "whole": true
    },
    "on_felt": false
  },
  {
    "choices": [],
    "default": null,
    "help": "Each is a round and the lowest bet from then on, as in 5:25,10:50.",
    "key": "raise",
    "label": "Rising bets",
    "moot_when": {},
    "number": null,
    "on_felt": false
  },
  {
    "choices": [],
    "default": 0,
    "help": "People may enter until this round ends; 0 is none.",
    "key": "late_entry",
    "label": "Late entry",
    "moot_when": {},
    "number": {
      "max": 99,
      "min": 0,
      "min_phrase": "no late entry",
      "phrase": "entry until round {}",
      "whole": true
    },
    "on_felt": false
  }
];

/** @type {System[]} */
export const SYSTEMS = [
  {
    "name": "hi-lo",
    "title": "Hi-Lo"
  },
  {
    "name": "ko",
    "title": "KO"
  },
  {
    "name": "red-7",
    "title": "Red 7"
  },
  {
    "name": "zen",
    "title": "Zen"
  },
  {
    "name": "omega-2",
    "title": "Omega II"
  },
  {
    "name": "hi-opt-1",
    "title": "Hi-Opt I"
  },
  {
    "name": "hi-opt-2",
    "title": "Hi-Opt II"
  },
  {
    "name": "halves",
    "title": "Halves"
  }
];

/** @type {CommandGroup[]} */
export const COMMANDS = [
  {
    "commands": [
      {
        "does": "sit down at a table; play classic is the plain game",
        "usage": "play [GAME]"
      },
      {
        "does": "play a few guided hands that teach the game; also learn free-bet or learn spanish-21",
        "usage": "learn"
      },
      {
        "does": "play Twenty-One: five quick rounds, alone",
        "usage": "twentyone"
      },
      {
        "does": "explain a command or a topic",
        "usage": "help [TOPIC]"
      },
      {
        "does": "close the connection",
        "usage": "quit"
      }
    ],
    "heading": "Start"
  },
  {
    "commands": [
      {
        "does": "bet whole chips, min or max; two seats: bet 10 50, or 10 0",
        "usage": "bet AMOUNT"
      },
      {
        "does": "play the next round, with the same bet as last time",
        "usage": "deal"
      },
      {
        "does": "make a side bet, before your main bet; see help side",
        "usage": "side NAME AMOUNT"
      },
      {
        "does": "the same, with last time's side bets too",
        "usage": "rebet"
      },
      {
        "does": "take your bet back before the deal",
        "usage": "clear"
      },
      {
        "does": "sit this round out",
        "usage": "pass"
      },
      {
        "does": "play on, after missing two clocks",
        "usage": "back"
      },
      {
        "does": "get fresh chips when you cannot cover the lowest bet",
        "usage": "rebuy"
      }
    ],
    "heading": "Bet"
  },
  {
    "commands": [
      {
        "does": "take another card",
        "usage": "hit"
      },
      {
        "does": "take no more cards",
        "usage": "stand"
      },
      {
        "does": "double your bet, and take exactly one more card",
        "usage": "double"
      },
      {
        "does": "make two hands of a pair, each with its own bet",
        "usage": "split"
      },
      {
        "does": "give up this hand, and lose only half your bet",
        "usage": "surrender"
      },
      {
        "does": "stake half your bet on the dealer having blackjack; pays 2:1",
        "usage": "insure"
      },
      {
        "does": "take no insurance",
        "usage": "decline"
      }
    ],
    "heading": "Play a hand"
  },
  {
    "commands": [
      {
        "does": "the best play for your hand",
        "usage": "hint"
      },
      {
        "does": "the reason for the best play, now or on your last decision",
        "usage": "why"
      },
      {
        "does": "go over your recent decisions",
        "usage": "review [COUNT]"
      },
      {
        "does": "have your mistakes corrected as you play",
        "usage": "coach [SYSTEM]"
      },
      {
        "does": "practise the best play or counting; see help drill",
        "usage": "drill [KIND]"
      },
      {
        "does": "answer a drill; the number alone will do",
        "usage": "answer NUMBER"
      },
      {
        "does": "what your mistakes cost, by day, and your weak spots",
        "usage": "progress"
      },
      {
        "does": "basic strategy for this table, or for any rules",
        "usage": "chart [PRESET]"
      },
      {
        "does": "the odds of any hand, as in: odds A 7 vs 9",
        "usage": "odds HAND vs CARD"
      }
    ],
    "heading": "Get better"
  },
  {
    "commands": [
      {
        "does": "the count of the cards shown, as in: count zen",
        "usage": "count [SYSTEM]"
      },
      {
        "does": "see or set a counter's plan; see help plan",
        "usage": "plan"
      },
      {
        "does": "play whole shoes by your plan, and be marked at the end",
        "usage": "exam"
      }
    ],
    "heading": "Count cards"
  },
  {
    "commands": [
      {
        "does": "list the public tables",
        "usage": "tables [COUNT]"
      },
      {
        "does": "sit at a table; at your own, take one more seat",
        "usage": "join [TABLE] [SEAT]"
      },
      {
        "does": "make a table; help rules lists the keys",
        "usage": "create [TABLE] [PRESET]"
      },
      {
        "does": "watch a table without playing",
        "usage": "watch TABLE"
      },
      {
        "does": "get in line for a seat at a full table",
        "usage": "wait [TABLE]"
      },
      {
        "does": "show the table, its rules and everyone's cards",
        "usage": "look"
      },
      {
        "does": "go back to the lobby",
        "usage": "leave"
      },
      {
        "does": "give an extra seat back",
        "usage": "unseat SEAT"
      },
      {
        "does": "seat a computer player, as in: bot basic",
        "usage": "bot PLAYER"
      },
      {
        "does": "describe the computer players",
        "usage": "bots"
      },
      {
        "does": "leave Twenty-One before your first move, as leave does",
        "usage": "cancel"
      }
    ],
    "heading": "Tables"
  },
  {
    "commands": [
      {
        "does": "talk to the table",
        "usage": "say TEXT"
      },
      {
        "does": "list the people at the table, watchers too",
        "usage": "who"
      },
      {
        "does": "who is ahead at this table; its maker can reset them",
        "usage": "standings [reset]"
      },
      {
        "does": "stop hearing someone",
        "usage": "mute NAME"
      },
      {
        "does": "hear them again",
        "usage": "unmute NAME"
      },
      {
        "does": "tell the admins about someone, with your latest chat",
        "usage": "report NAME [REASON]"
      },
      {
        "does": "send a bot or a person from your table",
        "usage": "kick NAME"
      },
      {
        "does": "let a person come back",
        "usage": "unkick NAME"
      }
    ],
    "heading": "Friends"
  },
  {
    "commands": [
      {
        "does": "make a tournament, and enter it",
        "usage": "tournament [NAME] [PRESET]"
      },
      {
        "does": "list the public tournaments",
        "usage": "tournaments"
      },
      {
        "does": "start the tournament that you made",
        "usage": "start"
      },
      {
        "does": "stop the tournament that you made, until unpause",
        "usage": "pause"
      },
      {
        "does": "go on with it",
        "usage": "unpause"
      },
      {
        "does": "give up your tournament for good",
        "usage": "withdraw"
      },
      {
        "does": "play the last tournament or Twenty-One again",
        "usage": "again"
      }
    ],
    "heading": "Tournaments"
  },
  {
    "commands": [
      {
        "does": "make or see a lasting group of friends; see help club",
        "usage": "club [NAME]"
      },
      {
        "does": "list your clubs",
        "usage": "clubs"
      },
      {
        "does": "talk to every member of your club who is online",
        "usage": "tell CLUB TEXT"
      },
      {
        "does": "who leads your club's season",
        "usage": "season [CLUB]"
      }
    ],
    "heading": "Clubs"
  },
  {
    "commands": [
      {
        "does": "your name, your chips, and your code for resume",
        "usage": "balance"
      },
      {
        "does": "your wins, losses and net chips",
        "usage": "stats"
      },
      {
        "does": "your last rounds",
        "usage": "history [COUNT]"
      },
      {
        "does": "the best players",
        "usage": "leaderboard"
      }
    ],
    "heading": "Your record"
  },
  {
    "commands": [
      {
        "does": "choose another name",
        "usage": "name NAME"
      },
      {
        "does": "make an account, which keeps your chips",
        "usage": "register NAME PASSWORD"
      },
      {
        "does": "return to your account",
        "usage": "login NAME PASSWORD"
      },
      {
        "does": "become a guest again",
        "usage": "logout"
      },
      {
        "does": "change it; with spaces in either, type OLD -> NEW",
        "usage": "password OLD NEW"
      },
      {
        "does": "list your account's SSH keys, or remove one",
        "usage": "keys [remove FINGERPRINT]"
      },
      {
        "does": "delete your account for good",
        "usage": "delete PASSWORD"
      },
      {
        "does": "get your chips and your seat back on a new connection",
        "usage": "resume CODE"
      }
    ],
    "heading": "Account"
  },
  {
    "commands": [
      {
        "does": "stop someone's chat",
        "usage": "silence NAME [MINUTES] [REASON]"
      },
      {
        "does": "shut someone out",
        "usage": "ban NAME [MINUTES] [REASON]"
      },
      {
        "does": "end a ban or a silence",
        "usage": "unban NAME"
      },
      {
        "does": "send everyone a notice",
        "usage": "announce TEXT"
      },
      {
        "does": "list the reports, and all that admins have done",
        "usage": "reports [COUNT]"
      }
    ],
    "heading": "Admins"
  },
  {
    "commands": [
      {
        "does": "add randomness of your own to the next shuffle",
        "usage": "entropy VALUE"
      },
      {
        "does": "the seed of a finished shoe; look shows the hash",
        "usage": "shoe HASH"
      },
      {
        "does": "switch between words and JSON",
        "usage": "mode"
      },
      {
        "does": "check that the server is there",
        "usage": "ping"
      }
    ],
    "heading": "Checks"
  }
];

/** @type {Record<string, string>} */
export const SPELLINGS = {
  "?": "help",
  "again": "again",
  "all in": "bet",
  "all-in": "bet",
  "allin": "bet",
  "announce": "announce",
  "answer": "answer",
  "back": "back",
  "balance": "balance",
  "ban": "ban",
  "basic strategy": "chart",
  "bet": "bet",
  "bet all": "bet",
  "bet all in": "bet",
  "bet it all": "bet",
  "blackjack": "play",
  "bot": "bot",
  "bots": "bots",
  "bye": "quit",
  "cancel": "cancel",
  "chart": "chart",
  "chips": "balance",
  "clear": "clear",
  "club": "club",
  "clubs": "clubs",
  "coach": "coach",
  "coach on": "coach",
  "count": "count",
  "create": "create",
  "d": "double",
  "deal": "deal",
  "decline": "decline",
  "delete": "delete",
  "delete_account": "delete",
  "double": "double",
  "drill": "drill",
  "entropy": "entropy",
  "even": "insure",
  "even money": "insure",
  "exam": "exam",
  "exit": "quit",
  "explain": "why",
  "forfeit": "withdraw",
  "h": "hit",
  "help": "help",
  "help me": "help",
  "hint": "hint",
  "history": "history",
  "hit": "hit",
  "how do i play": "help",
  "how to play": "help",
  "i am back": "back",
  "i'm back": "back",
  "im back": "back",
  "insurance": "insure",
  "insure": "insure",
  "join": "join",
  "keys": "keys",
  "kick": "kick",
  "leaderboard": "leaderboard",
  "learn": "learn",
  "leave": "leave",
  "lesson": "learn",
  "lessons": "learn",
  "login": "login",
  "logout": "logout",
  "look": "look",
  "max": "bet",
  "max bet": "bet",
  "me": "balance",
  "min": "bet",
  "min bet": "bet",
  "mode": "mode",
  "mute": "mute",
  "my chips": "balance",
  "n": "decline",
  "name": "name",
  "no": "decline",
  "no insurance": "decline",
  "no thanks": "decline",
  "odds": "odds",
  "p": "split",
  "pass": "pass",
  "password": "password",
  "pause": "pause",
  "people": "who",
  "ping": "ping",
  "plan": "plan",
  "play": "play",
  "play 21": "twentyone",
  "play again": "again",
  "play blackjack": "play",
  "play casino": "play",
  "play las vegas": "play",
  "play las vegas strip": "play",
  "play on": "decline",
  "play strip": "play",
  "play twenty one": "twentyone",
  "play twenty-one": "twentyone",
  "play twentyone": "twentyone",
  "play vegas": "play",
  "players": "who",
  "practice": "drill",
  "practise": "drill",
  "progress": "progress",
  "queue": "wait",
  "quit": "quit",
  "quiz": "drill",
  "r": "surrender",
  "ready": "deal",
  "rebet": "rebet",
  "rebuy": "rebuy",
  "register": "register",
  "rematch": "again",
  "remove": "kick",
  "repeat": "rebet",
  "report": "report",
  "reports": "reports",
  "rescue": "surrender",
  "reset standings": "standings",
  "reset_standings": "standings",
  "resume": "unpause",
  "resume the tournament": "unpause",
  "resume tournament": "unpause",
  "review": "review",
  "rules": "help",
  "s": "stand",
  "say": "say",
  "scores": "standings",
  "season": "season",
  "seasons": "season",
  "shoe": "shoe",
  "side": "help",
  "side bet": "help",
  "side bets": "help",
  "side_bet": "side",
  "silence": "silence",
  "sit": "join",
  "sit out": "pass",
  "split": "split",
  "stand": "stand",
  "standings": "standings",
  "start": "start",
  "start the tournament": "start",
  "start tournament": "start",
  "stats": "stats",
  "stay": "stand",
  "stick": "stand",
  "strategy": "chart",
  "surrender": "surrender",
  "tables": "tables",
  "take even money": "insure",
  "take insurance": "insure",
  "teach me": "learn",
  "tell": "tell",
  "tournament": "tournament",
  "tournaments": "tournaments",
  "train": "drill",
  "tutorial": "learn",
  "twenty one": "twentyone",
  "twenty-one": "twentyone",
  "twentyone": "twentyone",
  "unban": "unban",
  "unkick": "unkick",
  "unmute": "unmute",
  "unpause": "unpause",
  "unseat": "unseat",
  "unsilence": "unban",
  "wait": "wait",
  "watch": "watch",
  "weak spots": "progress",
  "weakest": "progress",
  "what do i do": "help",
  "what now": "help",
  "who": "who",
  "who is here": "who",
  "who's here": "who",
  "why": "why",
  "withdraw": "withdraw",
  "y": "insure",
  "yes": "insure"
};
