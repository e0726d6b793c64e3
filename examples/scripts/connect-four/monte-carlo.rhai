// Plays random games on from each column, and takes the best.

// Random games for each column.
const GAMES = setting(200, 1, 5000);

fn choose(board) {
    let best = 0;
    let best_score = -2;
    for column in board.columns() {
        let score = board.playouts(column, GAMES);
        mark(column, round(100 * score));
        if score > best_score {
            best = column;
            best_score = score;
        }
    }
    metric("outlook", best_score);
    return best;
}
