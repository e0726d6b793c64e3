// Wins, blocks, or takes the middle, a corner or a side.
const LIKED = [4, 0, 2, 6, 8, 1, 3, 5, 7];

fn choose(board) {
    for square in board.squares() {
        if board.wins(square) {
            return square;
        }
    }
    for square in board.squares() {
        if board.blocks(square) {
            print(`I have to block square ${square}.`);
            return square;
        }
    }
    return LIKED.find(|square| board.cell(square) == 0);
}
