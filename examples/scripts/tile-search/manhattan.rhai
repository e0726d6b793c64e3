// Adds up how far each tile is from its home.
fn estimate(board) {
    let moves = 0;
    for tile in board.tiles {
        let x = board.column(tile) - board.home_column(tile);
        let y = board.row(tile) - board.home_row(tile);
        moves += abs(x) + abs(y);
    }
    return moves;
}
