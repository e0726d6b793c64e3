// As the crow flies, by Pythagoras.
fn estimate(here, goal) {
    let across = goal.x - here.x;
    let down = goal.y - here.y;
    return sqrt(across * across + down * down);
}
