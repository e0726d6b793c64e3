// Turns a little further after every step.
fn turn(n) {
    return n * 1.3;
}
