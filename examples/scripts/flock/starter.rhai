// Wheels round the middle of the land.
fn urge(bird) {
    let inwards = -bird.position.unit();
    return (inwards + inwards.turned(90)) * 0.15;
}
