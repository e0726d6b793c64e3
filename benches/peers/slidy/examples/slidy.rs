//! Prints the length of a shortest solution for each 4×4 board on standard input, with the
//! blank last in the goal.

use std::{error::Error, io};

use slidy::{
    puzzle::puzzle::Puzzle,
    solver::{Solver4x4Stm, solver::Solver},
};

fn main() -> Result<(), Box<dyn Error>> {
    let mut solver = Solver4x4Stm::default();
    for line in io::read_to_string(io::stdin())?.lines() {
        let tiles: Vec<_> = line.split_whitespace().collect();
        let rows: Vec<_> = tiles.chunks(4).map(|row| row.join(" ")).collect();
        let puzzle: Puzzle = rows.join("/").parse()?;
        println!("{}", solver.solve(&puzzle)?.len_stm());
    }
    Ok(())
}
