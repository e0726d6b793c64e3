// egui's triangles, with the bindings that bevy_egui sets up. Colours are made linear once for each
// vertex, where its own shader converts twice for every pixel.

struct Placement {
    scale: vec2<f32>,
    offset: vec2<f32>,
}

@group(0) @binding(0) var<uniform> placement: Placement;
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var picture_sampler: sampler;

struct Fragment {
    @builtin(position) position: vec4<f32>,
    @location(0) colour: vec4<f32>,
    @location(1) uv: vec2<f32>,
}

@vertex
fn vs_main(@location(0) point: vec2<f32>, @location(1) uv: vec2<f32>, @location(2) colour: vec4<f32>) -> Fragment {
    // The colour comes multiplied by its alpha, which has to be undone round the conversion.
    let plain = colour.rgb / max(colour.a, 1.0e-4);
    let linear = select(pow((plain + 0.055) / 1.055, vec3(2.4)), plain / 12.92, plain < vec3(0.04045));
    let position = vec4(point * placement.scale + placement.offset, 0.0, 1.0);
    return Fragment(position, vec4(linear * colour.a, colour.a), uv);
}

@fragment
fn fs_main(in: Fragment) -> @location(0) vec4<f32> {
    return in.colour * textureSampleLevel(picture, picture_sampler, in.uv, 0.0);
}
