// Drinks, eats apples and explores, but never sleeps.
fn choose(troll) {
    if troll.thirst > 0.7 && troll.can("drink") {
        return "drink";
    }
    if troll.hunger > 0.7 && troll.can("eat apples") {
        return "eat apples";
    }
    if troll.can("explore") {
        return "explore";
    }
    return "wait";
}
