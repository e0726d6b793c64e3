// Hits away from the other player, and is safe in trouble.

// Metres from the middle. The sideline is at 4.1.
const WIDTH = setting(2.4, 0.0, 4.1);
// Metres past the net. The baseline is at 11.9.
const DEPTH = setting(8.6, 4.0, 11.9);

fn serve(court) {
    let side = court.serve_side;
    if court.is_second_serve {
        return #{ spot: vec(2 * side, 5.2), speed: 145 };
    }
    let x = pick([0.7, 3.4]) * side;
    return #{ spot: vec(x, 5.6), speed: 185 };
}

fn hit(court) {
    if court.strain > 1 {
        mark(vec(0, 8), "safe");
        return #{ spot: vec(0, 8), height: 1 };
    }
    let x = if court.them.x > 0 { -WIDTH } else { WIDTH };
    mark(vec(x, DEPTH), "open");
    return vec(x, DEPTH);
}
