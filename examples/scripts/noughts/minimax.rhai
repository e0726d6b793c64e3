// Looks to the end of the game, and so never loses.
fn choose(board) {
    let best = 0;
    let best_value = -2;
    for square in shuffled(board.squares()) {
        let worth = -value(board.after(square));
        mark(square, ["loses", "draws", "wins"][worth + 1]);
        if worth > best_value {
            best = square;
            best_value = worth;
        }
    }
    return best;
}

// For the side to move: 1 is a win, 0 a draw and -1 a loss.
fn value(board) {
    if board.is_over() {
        return if board.is_won() { -1 } else { 0 };
    }
    if board.squares().some(|square| board.wins(square)) {
        return 1;
    }
    let best = -1;
    for square in board.squares() {
        best = max(best, -value(board.after(square)));
        if best == 1 {
            break;
        }
    }
    return best;
}
