// Wins if it can, and otherwise plays anywhere.
fn choose(board) {
    for column in board.columns() {
        if board.wins(column) {
            return column;
        }
    }
    return pick(board.columns());
}
