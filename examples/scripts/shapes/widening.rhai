// Makes each side longer than the last, with a memory.

// Degrees to turn at each corner.
const CORNER = setting(121.0, 1.0, 179.0);

fn turn(n) {
    if n < recall("next corner", 1) {
        return false;
    }
    let side = recall("side", 1) + 1;
    remember("side", side);
    remember("next corner", n + side);
    return CORNER;
}
