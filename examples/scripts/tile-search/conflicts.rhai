// Adds two moves for each tile that must let another by.
fn estimate(board) {
    let moves = board.manhattan;
    for row in 1..=board.height {
        let line = [];
        for column in 1..=board.width {
            let tile = board.tile(column, row);
            if tile > 0 && board.home_row(tile) == row {
                line.push(tile);
            }
        }
        moves += 2 * must_leave(line);
    }
    for column in 1..=board.width {
        let line = [];
        for row in 1..=board.height {
            let tile = board.tile(column, row);
            if tile > 0 && board.home_column(tile) == column {
                line.push(tile);
            }
        }
        moves += 2 * must_leave(line);
    }
    return moves;
}

// Tiles cannot pass each other within a line. The most
// that are already in order may stay; the rest step out.
fn must_leave(line) {
    let runs = [];
    let longest = 0;
    for tile in line {
        let run = 1;
        for before in 0..runs.len() {
            if line[before] < tile {
                run = max(run, runs[before] + 1);
            }
        }
        runs.push(run);
        longest = max(longest, run);
    }
    return line.len() - longest;
}
