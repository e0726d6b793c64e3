// Leads the flock from place to place, with a memory.

// How hard the place draws them.
const DRAW = setting(0.4, 0.0, 1.0);

fn urge(bird) {
    // All the birds share one memory. Bird 0 keeps it.
    let place = recall("place", vec(0, 0));
    if bird.number == 0 {
        if bird.position.distance(place) < 5 {
            place = vec(30, 0).turned(random(0, 359));
            remember("place", place);
        }
        mark(place, "roost");
    }
    let height = min(bird.height, bird.height_ahead);
    let way = (place - bird.position).unit() * DRAW;
    return pull(way, max(0, 1 - height / 6));
}
