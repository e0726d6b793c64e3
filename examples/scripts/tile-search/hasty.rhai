// Overestimates on purpose: quicker, but not the shortest.

// At 1, this is Manhattan distance.
const WEIGHT = setting(2.0, 0.0, 5.0);

fn estimate(board) {
    return WEIGHT * board.manhattan;
}
