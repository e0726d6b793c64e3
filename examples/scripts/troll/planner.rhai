// Sets out in good time, and tops up when it is passing.

// How great a need may be by the time that it arrives.
const LIMIT = setting(0.8, 0.1, 1.0);

fn choose(troll) {
    let best = "";
    let best_score = 0;
    for option in [
        ["drink", "spring", troll.thirst],
        ["eat apples", "apples", troll.hunger],
        ["eat mushrooms", "mushrooms", troll.hunger],
        ["nap in hut", "hut", troll.tiredness],
    ] {
        let errand = option[0];
        // It heeds your scolding, too.
        if !troll.can(errand) || troll.opinion(errand) < 0 {
            continue;
        }
        let score = judge(troll, option[1], option[2]);
        if score > best_score {
            best = errand;
            best_score = score;
        }
    }
    if troll.tiredness > 0.9 {
        return "nap";
    }
    if best != "" {
        return best;
    }
    if troll.can("explore") {
        return "explore";
    }
    if troll.territory == 0 {
        return "settle";
    }
    return "wait";
}

// Above 0 if it is worth going now.
fn judge(troll, thing, need) {
    let place = troll.nearest(thing);
    let walk = place.distance(troll.square);
    // A need grows by about 0.012 for each square of the way.
    let on_arrival = need + 0.012 * walk;
    mark(place, `${round(100 * on_arrival)}%`);
    let is_passing = walk < 4 && need > 0.4;
    if is_passing || on_arrival > LIMIT && need > 0.4 {
        return need / (walk + 5);
    }
    return 0;
}
