// Wins if it can, and otherwise plays anywhere.
fn choose(board) {
    for square in board.squares() {
        if board.wins(square) {
            return square;
        }
    }
    return pick(board.squares());
}
