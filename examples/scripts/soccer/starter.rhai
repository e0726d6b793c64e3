// Everyone runs after the ball.
fn role(me, pitch) {
    if me.has_ball {
        return "carry";
    }
    if me.is_keeper {
        return "keep goal";
    }
    return "chase";
}
