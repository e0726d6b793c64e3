// Looks a second ahead, and climbs before it meets a hill.

// The height that it tries to keep, in metres.
const SAFE = setting(6.0, 1.0, 20.0);

fn urge(bird) {
    let height = min(bird.height, bird.height_ahead);
    return pull(vec(0, 0), max(0, 1 - height / SAFE));
}
