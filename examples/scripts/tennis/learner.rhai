// Serves into the box, and hits everything down the middle.

// x is metres to your right, and y is metres past the net.
fn serve(court) {
    return vec(2 * court.serve_side, 5);
}

fn hit(court) {
    return #{ spot: vec(0, 8), speed: 90, height: 1 };
}
