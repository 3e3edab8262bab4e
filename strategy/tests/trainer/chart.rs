//! The chart as cells, with their names and reasons.

use blackjack_engine::{Action, Rank};
use blackjack_strategy::Row;
use blackjack_strategy::trainer::{CellId, Coach, Level, Sheet};

use super::{CASINO, GAMES, book, play, ranks};

#[test]
fn cells_keep_their_names() {
    let names: Vec<_> = CellId::all().map(|cell| cell.to_string()).collect();
    assert_eq!((names.len(), &names[0][..], &names[339][..]), (340, "hard-5-2", "pair-A-A"));
    assert!(names.iter().map(|name| name.parse::<CellId>().unwrap()).eq(CellId::all()));
    assert_eq!(" Hard 16 10\r".parse::<CellId>().unwrap().name(), "hard 16 against a 10");
    assert!(
        ["", "hard-21-2", "soft-300-A", "pair-8", "pair-0-2", "é-é-é"].iter().all(|bad| bad.parse::<CellId>().is_err())
    );
}

#[test]
fn every_cell_has_a_reason_for_its_own_play_and_the_sheet_fits_80_columns() {
    for book in GAMES.map(book) {
        let sheet = Sheet::of(&book);
        assert!(sheet.cells.iter().map(|cell| cell.id).eq(CellId::all()));
        assert!(sheet.to_string().lines().all(|line| line.len() < 80), "{sheet}");
        for cell in &sheet.cells {
            assert!(cell.reason.starts_with(&format!("As a rule, {}", cell.choices[0])), "{cell:?}");
            let why = Coach::new(&book, Level::Exact).why_cell(cell.id);
            assert_eq!(why.best, cell.choices[0], "{} {cell:?}", book.rules());
        }
    }
}

#[test]
fn a_rule_of_thumb_covers_its_patch_of_the_chart() {
    let sheet = Sheet::of(&CASINO);
    let rule = |id: &str| {
        let cell = sheet.cells.iter().find(|cell| cell.id.to_string() == id).unwrap();
        cell.reason.strip_prefix("As a rule, ").unwrap().split(", because").next().unwrap()
    };
    assert_eq!(rule("hard-14-5"), "stand on hard 13 to 16 against 2 to 6");
    assert_eq!(rule("hard-19-T"), "stand on hard 18 or more against any card");
    assert_eq!(rule("soft-15-4"), "double soft 15 or 16 against 4 to 6");
    assert_eq!(rule("pair-9-8"), "split a pair of 9s against 2 to 6, 8 or 9");
    let drawn = Coach::new(&CASINO, Level::Basic).odds(&ranks("A 2 5"), Rank::Four).unwrap().text;
    assert!(drawn.contains("when you cannot double"), "{drawn}");
}

#[test]
fn a_soft_row_holds_for_the_two_cards_that_name_it() {
    for book in GAMES.map(book) {
        for cell in Sheet::of(&book).cells {
            let Some(Row::Soft(total)) = cell.id.row() else { continue };
            let hand = [Rank::Ace, Rank::ALL[usize::from(total - 12)]];
            let exact = Coach::new(&book, Level::Exact).odds(&hand, cell.id.upcard()).unwrap();
            assert_eq!(cell.choices[0], exact.best, "{} {cell:?}", book.rules());
        }
    }
    let book = book("casino decks=2 soft17=stand insurance=false");
    assert_eq!(Sheet::of(&book).notes, ["With three cards or more, stand on soft 18 against an ace."]);
    for (cards, plays) in [("A A 7 9 2", [Action::Hit, Action::Stand]), ("A A 3 9 4", [Action::Hit, Action::Stand])] {
        let mut played = Vec::new();
        play(book.rules(), 0, &ranks(cards), 1, |_, view, _| {
            played.push(book.analysis().chart().action(view));
            played[played.len() - 1]
        });
        assert_eq!(played, plays);
    }
}
