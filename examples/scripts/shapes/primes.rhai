// Turns by the Angle setting at each prime number.
fn turn(n) {
    let factor = 2;
    while factor * factor <= n {
        if n % factor == 0 {
            return false;
        }
        factor += 1;
    }
    return n > 1;
}
