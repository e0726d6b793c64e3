// Hunts a lost ball in a pack, while legs last.

// Seconds of pressing, after losing the ball.
const PRESS = setting(3.0, 0.0, 20.0);
// A player with less energy than this leaves it to others.
const FRESH = setting(50, 0, 100);

fn role(me, pitch) {
    if pitch.our_ball {
        remember("ours at", pitch.seconds_left);
    }
    if me.has_ball {
        return "carry";
    }
    if me.is_keeper {
        return "keep goal";
    }
    if me.is_receiver {
        return "chase";
    }
    if !pitch.our_ball && should_chase(me, pitch) {
        return "chase";
    }
    if me.deeper_mates == 0 {
        return "defend";
    }
    return if pitch.our_ball { "support" } else { "mark" };
}

fn should_chase(me, pitch) {
    // Where the ball will be in half a second.
    let ahead = pitch.ball + pitch.ball_velocity * 0.5;
    let mine = me.place.distance(ahead);
    let nearer = 0;
    for mate in pitch.team {
        let theirs = mate.place.distance(ahead);
        if !mate.is_keeper && theirs < mine {
            nearer += 1;
        }
    }
    let since = recall("ours at", 0) - pitch.seconds_left;
    let in_pairs = !pitch.their_ball || since < PRESS;
    if nearer == 1 && in_pairs {
        return me.energy > FRESH;
    }
    return nearer == 0;
}
