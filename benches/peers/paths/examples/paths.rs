//! `paths-peer pathfinding|grid|grid-pruned MAP`: reads lines of start x y and goal x y, and
//! prints each length.

use std::{env, f64::consts::SQRT_2, fs, io};

use grid_pathfinding::PathingGrid;
use grid_util::{grid::ValueGrid, point::Point};
use pathfinding::prelude::astar;

type Square = (i32, i32);

const STRAIGHT: u32 = 2378;
const DIAGONAL: u32 = 3363;
#[rustfmt::skip]
const STEPS: [Square; 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

fn main() {
    let args: Vec<_> = env::args().collect();
    let text = fs::read_to_string(&args[2]).unwrap();
    let rows: Vec<_> = text.lines().skip(4).map(str::as_bytes).collect();
    let is_open = |x: i32, y: i32| {
        let letter = rows.get(y as usize).and_then(|row| row.get(x as usize));
        letter == Some(&b'.')
    };
    if args[1] == "pathfinding" {
        return answer(|from, to| {
            let neighbours = |&(x, y): &Square| {
                STEPS.into_iter().filter_map(move |(dx, dy)| {
                    let is_straight = dx == 0 || dy == 0;
                    let is_legal = is_open(x + dx, y + dy)
                        && (is_straight || is_open(x + dx, y) && is_open(x, y + dy));
                    let cost = if is_straight { STRAIGHT } else { DIAGONAL };
                    is_legal.then_some(((x + dx, y + dy), cost))
                })
            };
            let estimate = |&square: &Square| {
                let (straight, diagonal) = steps(square, to);
                straight * STRAIGHT + diagonal * DIAGONAL
            };
            Some(astar(&from, neighbours, estimate, |&square| square == to)?.0)
        });
    }
    let mut grid = PathingGrid::new(rows[0].len(), rows.len(), false);
    for y in 0..rows.len() as i32 {
        for x in 0..rows[0].len() as i32 {
            grid.grid.set(x, y, !is_open(x, y));
        }
    }
    grid.improved_pruning = args[1] == "grid-pruned";
    grid.initialize();
    grid.generate_components();
    answer(|from, to| {
        let [from, to] = [from, to].map(|(x, y)| Point::new(x, y));
        let turns = grid.get_waypoints_single_goal(from, to, false)?;
        Some(turns.iter().map(|point| (point.x, point.y)).collect())
    });
}

/// The straight and the diagonal steps between two squares.
fn steps(from: Square, to: Square) -> (u32, u32) {
    let (across, down) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
    (across.abs_diff(down), across.min(down))
}

fn answer(search: impl Fn(Square, Square) -> Option<Vec<Square>>) {
    for line in io::stdin().lines() {
        let line = line.unwrap();
        let ends: Vec<i32> = line.split(' ').map(|word| word.parse().unwrap()).collect();
        let Some(route) = search((ends[0], ends[1]), (ends[2], ends[3])) else {
            println!("null");
            continue;
        };
        let legs = route.windows(2).map(|leg| steps(leg[0], leg[1]));
        let lengths = legs.map(|(straight, diagonal)| straight as f64 + diagonal as f64 * SQRT_2);
        println!("{}", lengths.sum::<f64>());
    }
}
