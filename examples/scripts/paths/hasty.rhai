// Overestimates: quicker, but not always the shortest.

// At 1, this is Manhattan distance.
const WEIGHT = setting(1.5, 0.0, 5.0);

fn estimate(here, goal) {
    let steps = abs(goal.x - here.x) + abs(goal.y - here.y);
    return WEIGHT * steps;
}
