// Lines, discs, boxes and triangles, four vertices each, read from one buffer.
// Every outline is a rounded box in pixels, so edges are smooth without multisampling.

struct View {
    clip_from_world: mat4x4<f32>,
    backdrop: vec4<f32>,
    // Of the viewport, in pixels.
    size: vec2<f32>,
    pixels_per_point: f32,
    // Pixels across one unit of the world, at a clip w of 1.
    focal: f32,
    // A factor and a term that bring marks just in front of the surfaces that they lie on.
    depth_bias: vec2<f32>,
}

#ifdef STORAGE
struct Mark {
    a: vec3<f32>,
    kind: u32,
    b: vec3<f32>,
    colour: u32,
    c: vec3<f32>,
}

@group(1) @binding(0) var<storage, read> marks: array<Mark>;
#else
struct Mark {
    @location(0) a: vec3<f32>,
    @location(1) kind: u32,
    @location(2) b: vec3<f32>,
    @location(3) colour: vec4<f32>,
    @location(4) c: vec3<f32>,
}
#endif

const LINE = 0u;
const BOX = 1u;
const OVAL = 2u;
const DOT = 3u;
const TRIANGLE = 4u;
const FILLED = 1.0e9;

@group(0) @binding(0) var<uniform> view: View;

struct Fragment {
    @builtin(position) position: vec4<f32>,
    // Pixels from the middle of the box, along its own axes.
    @location(0) offset: vec2<f32>,
    // The half-size without the corners, the corner radius, and the outline's width.
    @location(1) @interpolate(flat, either) shape: vec4<f32>,
    @location(2) @interpolate(flat, either) colour: vec4<f32>,
}

fn to_clip(point: vec3<f32>) -> vec4<f32> {
    return view.clip_from_world * vec4(point, 1.0);
}

// Pixels from the middle of the viewport, and depth.
fn to_pixels(clip: vec4<f32>) -> vec3<f32> {
    return clip.xyz / clip.w * vec3(view.size / 2.0, 1.0);
}

// Slides `end` along a line to the near plane, if it is behind it.
fn cut(end: vec4<f32>, other: vec4<f32>) -> vec4<f32> {
    let behind = end.z - end.w;
    return select(end, mix(end, other, behind / (behind - (other.z - other.w))), behind > 0.0);
}

fn to_linear(colour: vec4<f32>) -> vec4<f32> {
    let curve = pow((colour.rgb + 0.055) / 1.055, vec3(2.4));
    return vec4(select(curve, colour.rgb / 12.92, colour.rgb < vec3(0.04045)), colour.a);
}

@vertex
#ifdef STORAGE
fn mark_vertex(@builtin(vertex_index) index: u32) -> Fragment {
    let mark = marks[index / 4u];
    let colour = unpack4x8unorm(mark.colour);
#else
fn mark_vertex(@builtin(vertex_index) index: u32, mark: Mark) -> Fragment {
    let colour = mark.colour;
#endif
    let vertex = index % 4u;
    let corner = vec2(f32(vertex & 1u), f32(vertex >> 1u)) * 2.0 - 1.0;
    var out: Fragment;
    out.colour = to_linear(colour);

    if mark.kind == TRIANGLE {
        let clip = to_clip(select(select(mark.c, mark.b, vertex == 1u), mark.a, vertex == 0u));
        out.position = vec4(clip.xy, clip.z * view.depth_bias.x + clip.w * view.depth_bias.y, clip.w);
        out.shape = vec4(0.0, 0.0, 1.0, FILLED);
        return out;
    }

    let a = to_clip(mark.a);
    var middle = to_pixels(a);
    var axis = vec2(cos(mark.c.y), sin(mark.c.y));
    var half: vec2<f32>;
    var radius: f32;
    var outline = FILLED;
    var squash = vec2(1.0);
    var hidden = a.z > a.w;
    if mark.kind == LINE {
        let b = to_clip(mark.b);
        hidden = hidden && b.z > b.w;
        let start = to_pixels(cut(a, b));
        let end = to_pixels(cut(b, a));
        let span = length(end.xy - start.xy);
        let width = mark.c.x * view.pixels_per_point;
        middle = vec3((start.xy + end.xy) / 2.0, select(start.z, end.z, corner.x > 0.0));
        axis = select(vec2(1.0, 0.0), (end.xy - start.xy) / span, span > 0.001);
        radius = max(width, 1.0) / 2.0;
        half = vec2(span / 2.0, 0.0) + radius;
        out.colour.a *= min(width, 1.0);
    } else {
        let scale = select(view.focal / a.w, view.pixels_per_point, mark.kind == DOT);
        // What is smaller than a pixel is drawn a pixel wide, and fainter.
        let wanted = mark.b.xy * scale;
        half = max(wanted, vec2(0.5));
        out.colour.a *= max(wanted.x * wanted.y / (half.x * half.y), 0.25);
        radius = min(half.x, half.y);
        if mark.kind == OVAL {
            squash = radius / half;
        } else {
            radius = min(radius, mark.b.z * scale);
        }
        outline = select(FILLED, mark.c.x * view.pixels_per_point, mark.c.x > 0.0);
    }

    let offset = corner * (half + 0.5 / squash);
    let pixel = middle.xy + axis * offset.x + vec2(-axis.y, axis.x) * offset.y;
    let depth = min(middle.z * view.depth_bias.x + view.depth_bias.y, 1.0);
    out.position = select(vec4(pixel / view.size * 2.0, depth, 1.0), vec4(0.0, 0.0, 0.0, 1.0), hidden);
    out.offset = offset * squash;
    out.shape = vec4(half * squash - radius, radius, outline);
    return out;
}

@fragment
fn mark_fragment(in: Fragment) -> @location(0) vec4<f32> {
    let beyond = abs(in.offset) - in.shape.xy;
    let distance = length(max(beyond, vec2(0.0))) + min(max(beyond.x, beyond.y), 0.0) - in.shape.z;
    let cover = saturate(0.5 - distance) - saturate(0.5 - distance - in.shape.w);
    return vec4(in.colour.rgb, in.colour.a * cover);
}

struct Speck {
    @builtin(position) position: vec4<f32>,
    // Pixels from the middle, and the distance at which cover ends.
    @location(0) offset: vec3<f32>,
    @location(1) @interpolate(flat, either) colour: vec4<f32>,
}

// The equilateral triangle round a disc, whose centre and radius are in `disc`.
@vertex
fn speck_vertex(@builtin(vertex_index) index: u32, @location(0) disc: vec4<f32>, @location(1) colour: vec4<f32>) -> Speck {
    let clip = to_clip(disc.xyz);
    let wanted = disc.w * view.focal / clip.w;
    let radius = max(wanted, 0.5);
    let side = f32(index % 3u) - 1.0;
    let offset = vec2(sqrt(3.0) * side, 2.0 - 3.0 * abs(side)) * (radius + 0.25);
    var out: Speck;
    out.position = vec4(clip.xy + offset / view.size * 2.0 * clip.w, clip.zw);
    out.offset = vec3(offset, radius + 0.5);
    out.colour = to_linear(colour);
    out.colour.a *= max(wanted * wanted / (radius * radius), 0.25);
    return out;
}

@fragment
fn speck_fragment(in: Speck) -> @location(0) vec4<f32> {
    return vec4(in.colour.rgb, in.colour.a * saturate(in.offset.z - length(in.offset.xy)));
}

// One triangle over the whole viewport, as far away as can be.
@vertex
fn backdrop_vertex(@builtin(vertex_index) index: u32) -> Fragment {
    var out: Fragment;
    out.position = vec4(vec2(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
    out.colour = view.backdrop;
    return out;
}

@fragment
fn backdrop_fragment(in: Fragment) -> @location(0) vec4<f32> {
    return in.colour;
}
