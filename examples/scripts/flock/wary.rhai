// Clears the hills, keeps its distance and sidesteps hawks.

// The height that it tries to keep, in metres.
const SAFE = setting(6.0, 1.0, 20.0);
// How hard it swerves out of a hawk's path.
const SWERVE = setting(1.0, 0.0, 2.0);

fn urge(bird) {
    let height = min(bird.height, bird.height_ahead);
    let up = 2 * max(0, 1 - height / SAFE);
    let way = vec(0, 0);
    for other in bird.neighbours {
        // Where it will be in a moment, seen from here.
        let closing = other.velocity - bird.velocity;
        let soon = other.offset + closing * 0.2;
        if other.distance < 4 && soon.length < 1.5 {
            way -= soon.unit();
            up -= 0.5 * sign(other.above);
        }
    }
    for hawk in bird.hawks {
        let side = hawk.velocity.turned(90).unit();
        way -= side * sign(side.dot(hawk.offset)) * SWERVE;
    }
    return pull(way, up);
}
