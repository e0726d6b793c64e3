// Has no idea, and so is never too high.
fn estimate(here, goal) {
    return 0;
}
