// The nearest chases, one stays back, and the rest find work.

// Shirts up to this one stay back.
const BACKS = setting(2, 1, 5);

fn role(me, pitch) {
    if me.has_ball {
        return "carry";
    }
    if me.is_keeper {
        return "keep goal";
    }
    if me.is_receiver {
        return "chase";
    }
    if !pitch.our_ball && me.nearer_mates == 0 {
        return "chase";
    }
    if me.shirt <= BACKS {
        return "defend";
    }
    return if pitch.our_ball { "support" } else { "mark" };
}
