// Counts the tiles that are out of place.
fn estimate(board) {
    let moves = 0;
    for tile in board.tiles {
        if !board.is_home(tile) {
            moves += 1;
        }
    }
    return moves;
}
