// Unfolds a strip of paper that was folded again and again.

// Degrees that each crease turns by.
const CREASE = setting(90.0, 0.0, 120.0);

fn turn(n) {
    // Each fold puts a new crease between every two old
    // ones, so crease 2n is crease n of the fold before.
    while is_even(n) {
        n /= 2;
    }
    // The new creases go left, right, left, right.
    if n % 4 == 1 {
        return CREASE;
    }
    return -CREASE;
}
