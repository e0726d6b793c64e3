// Columns plus rows: exact in the open, in four directions.
fn estimate(here, goal) {
    return abs(goal.x - here.x) + abs(goal.y - here.y);
}
