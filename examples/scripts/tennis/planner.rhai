// Imagines many shots, and weighs risk against reward.

// What putting them in trouble is worth.
const DARING = setting(0.16, 0.0, 1.0);

fn serve(court) {
    let second = court.is_second_serve;
    let shots = [];
    for x in [0.5, 1, 2, 3.1, 3.6] {
        for y in [4.8, 5.2, 5.6] {
            shots.push(#{
                spot: vec(x * court.serve_side, y),
                speed: if second { 155 } else { 195 },
            });
        }
    }
    // A first serve can afford to miss.
    let daring = if second { DARING } else { 1 };
    return best(court, shots, daring);
}

fn hit(court) {
    let shots = [];
    for x in [-3.2, -2.2, 0, 2.2, 3.2] {
        for y in [6, 7.5, 9] {
            shots.push(#{ spot: vec(x, y) });
            shots.push(#{ spot: vec(x, y), kind: "flat" });
        }
        shots.push(#{ spot: vec(x, 8), kind: "slice" });
        shots.push(#{ spot: vec(x, 2.5), kind: "drop" });
        shots.push(#{ spot: vec(x, 9), kind: "lob" });
    }
    let shot = best(court, shots, DARING);
    // From inside the court, it follows the ball in.
    if court.me.y > -10 {
        shot.recover = vec(0.35 * shot.spot.x, -3);
    } else {
        shot.recover = vec(-0.2 * shot.spot.x, -13);
    }
    return shot;
}

fn best(court, shots, daring) {
    let best = ();
    let most = -1;
    for shot in shots {
        let outlook = court.imagine(shot);
        let reward = 0.5 + daring * outlook.strain;
        let worth = outlook.chance * reward;
        if worth > most {
            best = shot;
            most = worth;
        }
    }
    return best;
}
