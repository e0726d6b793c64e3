// The stage's one material: a sun and a sky, worked out at the vertices so that a software
// adapter can keep up. Full quality adds the sun's shadows.

#import bevy_pbr::{mesh_functions, mesh_view_bindings::view}
#ifdef SHADOWS
#import bevy_pbr::shadows::fetch_directional_shadow
#endif

struct Surface {
    tint: vec4<f32>,
    towards_sun: vec4<f32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> surface: Surface;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var picture: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var picture_sampler: sampler;

struct Vertex {
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3<f32>,
#ifdef LIT
    @location(1) normal: vec3<f32>,
#endif
#ifdef PICTURE
    @location(2) uv: vec2<f32>,
#endif
#ifdef VERTEX_COLORS
    @location(5) colour: vec4<f32>,
#endif
}

struct Fragment {
    @builtin(position) position: vec4<f32>,
    @location(0) colour: vec4<f32>,
#ifdef PICTURE
    @location(1) uv: vec2<f32>,
#endif
#ifdef SHADOWS
    // The part of the colour that a shadow takes away.
    @location(2) sunlight: vec3<f32>,
    @location(3) world_position: vec4<f32>,
    @location(4) normal: vec3<f32>,
#endif
#ifdef RULED
    // In units of the world, along the face's two axes.
    @location(5) across: vec2<f32>,
#endif
}

@vertex
fn vertex(in: Vertex) -> Fragment {
    var out: Fragment;
    let world_position = mesh_functions::get_world_from_local(in.instance) * vec4(in.position, 1.0);
    out.position = view.clip_from_world * world_position;
    out.colour = surface.tint;
#ifdef VERTEX_COLORS
    out.colour *= in.colour;
#endif
#ifdef PICTURE
    out.uv = in.uv;
#endif
#ifdef LIT
    // Level ground in the sun shows exactly its own colour.
    let normal = mesh_functions::mesh_normal_local_to_world(in.normal, in.instance);
    let sky = 0.36 + 0.1 * normal.y;
    let sun = 0.54 * max(dot(normal, surface.towards_sun.xyz), 0.0) / surface.towards_sun.y;
#ifdef SHADOWS
    out.sunlight = out.colour.rgb * sun;
    out.world_position = world_position;
    out.normal = normal;
#endif
#ifdef RULED
    // Measured from near the eye, so that it stays precise far from the origin.
    let place = world_position.xyz - floor(view.world_position);
    out.across = select(place.xy, place.zz, abs(normal.xy) > vec2(0.5));
#endif
    out.colour = vec4(out.colour.rgb * (sky + sun), out.colour.a);
#endif
    return out;
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    var colour = in.colour;
#ifdef SHADOWS
    let depth = (view.view_from_world * in.world_position).z;
    let lit = fetch_directional_shadow(0u, in.world_position, normalize(in.normal), depth, in.position.xy);
    colour -= vec4(in.sunlight * (1.0 - lit), 0.0);
#endif
#ifdef RULED
    let pixel = max(fwidth(in.across), vec2(1.0e-6));
    let cover = saturate(1.0 - abs(in.across - round(in.across)) / pixel);
    // Lines fade out before they are near enough to run together.
    let ink = cover * saturate(1.0 - 1.8 * pixel);
    colour = vec4(colour.rgb * (1.0 - 0.8 * max(ink.x, ink.y)), colour.a);
#endif
#ifdef PICTURE
    colour *= textureSample(picture, picture_sampler, in.uv);
#endif
    return colour;
}
