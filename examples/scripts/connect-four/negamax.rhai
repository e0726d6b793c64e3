// Looks ahead by negamax, then asks random games.

// Moves to look ahead, after the first.
const DEPTH = setting(4, 0, 6);

fn choose(board) {
    let best = 0;
    let best_score = -1000;
    for column in board.columns() {
        if board.wins(column) {
            return column;
        }
        let next = board.after(column);
        let score = -100 * negamax(next, DEPTH, -9, 9);
        if score == 0 {
            score = round(99 * board.playouts(column, 500));
        }
        mark(column, score);
        if score > best_score {
            best = column;
            best_score = score;
        }
    }
    return best;
}

// Above 0 if the side to move can force a win, below 0
// for a loss. Scores outside alpha to beta do not matter.
fn negamax(board, depth, alpha, beta) {
    let columns = board.columns();
    for column in columns {
        if board.wins(column) {
            return depth + 1;
        }
    }
    if depth == 0 || columns.is_empty() {
        return 0;
    }
    for column in columns {
        let next = board.after(column);
        let score = -negamax(next, depth - 1, -beta, -alpha);
        alpha = max(alpha, score);
        if alpha >= beta {
            break;
        }
    }
    return alpha;
}
