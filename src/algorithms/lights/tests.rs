//! The algebra and the forecast, held against brute force and the rule itself.

use std::collections::HashMap;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::*;
use crate::algorithms::progress::Progress;

fn square(side: usize) -> Size {
    Size {
        width: side,
        height: side,
    }
}

fn pressed(size: Size, presses: impl IntoIterator<Item = Cell>) -> Board {
    let mut board = Board::dark(size);
    presses.into_iter().for_each(|cell| board.press(cell));
    board
}

fn from_number(size: Size, number: u32) -> Board {
    Board::from_fn(size, |cell| number >> size.index(cell) & 1 == 1)
}

fn solvable(size: Size, seed: u64) -> Board {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    pressed(size, size.cells().filter(|_| random.random()))
}

fn pass(board: &mut Board, chase: &mut Chase) {
    while let Step::Press(cells) = chase.step(board.size(), usize::MAX, |cell| board.is_lit(cell)) {
        cells.into_iter().for_each(|cell| board.press(cell));
    }
}

/// Follows the rule and remembers every board. Passes are counted after the first.
fn fate_by_memory(mut board: Board) -> Fate {
    let (mut chase, mut seen) = (Chase::default(), HashMap::new());
    for passes in 0_u64.. {
        pass(&mut board, &mut chase);
        if board.lit().next().is_none() {
            return Fate::Clears { after: passes };
        }
        if let Some(after) = seen.insert((board.clone(), passes % 2), passes) {
            return Fate::Cycles {
                after,
                period: Period::Exactly(passes - after),
            };
        }
    }
    unreachable!()
}

#[test]
fn the_fewest_presses_match_brute_force_on_every_small_board() {
    for (width, height) in [(1, 1), (2, 1), (1, 5), (2, 3), (3, 3), (5, 3), (4, 4)] {
        let size = Size { width, height };
        let mut fewest = HashMap::new();
        for number in 0..1_u32 << (width * height) {
            let least = fewest
                .entry(pressed(size, from_number(size, number).lit()))
                .or_insert(u32::MAX);
            *least = number.count_ones().min(*least);
        }
        for board in (0..1 << (width * height)).map(|number| from_number(size, number)) {
            let solution = solve(&board);
            assert_eq!(fewest.len() << solution.nullity, 1 << (width * height));
            match solution.verdict {
                Verdict::Presses { presses, minimal } => {
                    assert!(minimal);
                    assert_eq!(pressed(size, presses.lit()), board);
                    assert_eq!(presses.lit().count() as u32, fewest[&board]);
                }
                Verdict::Impossible { witness } => {
                    assert_eq!(pressed(size, witness.lit()), Board::dark(size));
                    assert_eq!(
                        witness.lit().filter(|&cell| board.is_lit(cell)).count() % 2,
                        1
                    );
                }
            }
        }
    }
}

#[test]
fn all_lit_boards_have_the_published_answers() {
    for (side, nullity, fewest) in [(3, 0, 5), (4, 4, 4), (5, 2, 15), (9, 8, 25), (19, 16, 141)] {
        let solution = solve(&Board::from_fn(square(side), |_| true));
        assert_eq!(solution.nullity, nullity);
        assert!(
            matches!(solution.verdict, Verdict::Presses { presses, .. } if presses.lit().count() == fewest)
        );
    }
}

#[test]
fn large_boards_get_valid_answers_and_claim_no_more_than_is_proven() {
    for size in [
        square(39),
        square(200),
        Size {
            width: 129,
            height: 64,
        },
    ] {
        let board = solvable(size, 1);
        let Solution {
            nullity,
            verdict: Verdict::Presses { presses, minimal },
        } = solve(&board)
        else {
            panic!("{size:?} was made by pressing");
        };
        assert_eq!(pressed(size, presses.lit()), board);
        assert_eq!(minimal, nullity <= PROVEN_NULLITY);
    }
    assert_eq!(solve(&Board::dark(square(39))).nullity, 32);
}

/// A solvable board's fate depends only on the top row of the presses that made it.
#[test]
fn the_rule_has_its_known_answers() {
    let fates = |side: usize| -> Vec<_> {
        let top = |number: u32| {
            (0..side)
                .filter(move |column| number >> column & 1 == 1)
                .map(|column| (0, column))
        };
        (0..1 << side)
            .step_by(if side > 9 { 97 } else { 1 })
            .map(|n| fate_by_memory(pressed(square(side), top(n))))
            .collect()
    };
    let at_once = Fate::Clears { after: 0 };
    assert!(fates(4).iter().all(|&fate| fate == at_once));
    assert_eq!(
        fates(5).iter().filter(|&&fate| fate == at_once).count() * 8,
        32
    );
    assert!(
        fates(5)
            .iter()
            .all(|&fate| fate == at_once || matches!(fate, Fate::Cycles { .. }))
    );
    for side in [9, 15] {
        assert!(
            fates(side)
                .iter()
                .all(|fate| matches!(fate, Fate::Clears { .. })),
            "{side}"
        );
    }
}

#[test]
fn the_forecast_agrees_with_following_the_rule() {
    for (width, height, seed) in itertools::iproduct!((1..=12).chain([63, 65]), 1..=9, 0..3) {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let start = Board::from_fn(Size { width, height }, |_| random.random());
        let mut board = start.clone();
        pass(&mut board, &mut Chase::default());
        let row: Vec<_> = (0..width)
            .map(|column| board.is_lit((height - 1, column)))
            .collect();
        assert_eq!(
            fate(&row, height, &Progress::default()),
            Ok(fate_by_memory(start)),
            "{width}×{height}"
        );
    }
}

#[test]
fn bad_text_names_its_row() {
    assert_eq!(Board::parse(["0, 1", "1\t1 "]), Board::parse(["01", "11"]));
    assert_eq!(
        Board::parse(["01", "12"]),
        Err(BadRow {
            row: 1,
            fault: Fault::NotABit('2')
        })
    );
    let fault = Fault::Ragged {
        found: 3,
        expected: 2,
    };
    assert_eq!(
        Board::parse(["01", "11", "000"]),
        Err(BadRow { row: 2, fault })
    );
}
