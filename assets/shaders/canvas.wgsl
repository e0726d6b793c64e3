// Copies the finished picture to a browser's canvas, which is not sRGB and has its first row at the bottom.

@group(0) @binding(0) var picture: texture_2d<f32>;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    return vec4(vec2(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn fragment(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let place = vec2(position.x, f32(textureDimensions(picture).y) - position.y);
    let linear = textureLoad(picture, vec2<i32>(place), 0).rgb;
    let curve = 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055;
    return vec4(select(curve, linear * 12.92, linear < vec3(0.0031308)), 1.0);
}
