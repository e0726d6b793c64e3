// Hunts the ball in a pack when it is lost, while legs last.

// Seconds of pressing, after losing the ball.
const PRESS = setting(3.0, 0.0, 20.0);
// A player with less energy than this leaves it to others.
const FRESH = setting(50, 0, 100);
const PACK = setting(2, 1, 4);
const LOOSE = setting(2, 1, 4);
const BACK = setting(1, 0, 4);
const UP = setting(1, 0, 4);
const AHEAD = setting(0.5, 0.0, 2.0);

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
    let is_last = me.deeper_mates < BACK;
    if pitch.our_ball {
        return if me.deeper_mates < UP { "defend" } else { "support" };
    }
    let since = recall("ours at", 0) - pitch.seconds_left;
    let goal = pitch.ball + pitch.ball_velocity * AHEAD;
    let mine = me.place.distance(goal);
    let nearer = pitch.team.filter(|it| !it.is_keeper && it.place.distance(goal) < mine).len();
    let pack = if !pitch.their_ball { LOOSE } else if since < PRESS { PACK } else { 1 };
    if nearer == 0 || nearer < pack && me.energy > FRESH {
        return "chase";
    }
    return if is_last { "defend" } else { "mark" };
}
