// Imagines many shots, and weighs each one's risk and reward.

// What putting them in trouble is worth.
const DARING = setting(0.16, 0.0, 1.0);
const FIRST = setting(195, 110, 250);
const SECOND = setting(155, 110, 250);
const BACK = setting(13.0, 2.0, 17.0);
const LEAN = setting(-0.2, -1.0, 1.0);
const APPROACH = setting(10.0, 0.0, 17.0);
const NET = setting(3.0, 1.0, 17.0);

fn serve(court) {
    let second = court.is_second_serve;
    let shots = [];
    for x in [0.5, 1, 2, 3.1, 3.6] {
        for y in [4.8, 5.2, 5.6] {
            shots.push(#{
                spot: vec(x * court.serve_side, y),
                speed: if second { SECOND } else { FIRST },
            });
        }
    }
    return best(court, shots, if second { DARING } else { 1 });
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
    shot.recover = if court.me.y > -APPROACH { vec(0.35 * shot.spot.x, -NET) } else { vec(LEAN * shot.spot.x, -BACK) };
    return shot;
}

fn best(court, shots, daring) {
    let best = ();
    let most = -1;
    for shot in shots {
        let outlook = court.imagine(shot);
        let worth = outlook.chance
            * (0.5 + daring * outlook.strain);
        if worth > most {
            best = shot;
            most = worth;
        }
    }
    return best;
}
