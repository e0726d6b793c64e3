// Wins, blocks, gives nothing away, and likes the middle.
fn choose(board) {
    let best = 0;
    let best_score = -1000;
    for column in board.columns() {
        let score = judge(board, column);
        mark(column, score);
        if score > best_score {
            best = column;
            best_score = score;
        }
    }
    return best;
}

fn judge(board, column) {
    if board.wins(column) {
        return 100;
    }
    if board.blocks(column) {
        return 50;
    }
    // Would our disc let them win on top of it?
    let next = board.after(column);
    if next.wins(column) {
        return -50;
    }
    return 10 - abs(2 * column - board.width - 1);
}
