// A tile of the water's surface: a still level or a flow, plus cascades, plus a height field.
#include "world.glsl"
#include "bed.glsl"
#include "tiles.glsl"
#include "flow_fields.glsl"
#include "cascades.glsl"

uniform sampler2DArray cascade_motions;
uniform sampler2D foam_pattern;
uniform sampler2D tile_map;
uniform vec2 far_origin;   // the frame's, on the sea
uniform vec4 field_bounds; // the centre and the half size of the field that carries cascades
uniform float field_rim;   // metres inside its edge, over which they take over from it
uniform vec4 to_bed_cell;  // a scale and an offset, from a place
uniform float sharpness;

out vec3 position;
out vec4 origins; // where this water rests, and where the cascades alone have taken it
#if CASCADES
out vec2 bends[3];
out vec2 gusts; // two kinds of noise, about 1
out vec4 sea;   // how far offshore and how exposed it is; the height of the waves, and of those thin enough to glow
#endif
#if FLOW
out vec2 cell;
out vec3 skirt;
out float open_depth; // under the still sea
#endif

// As in the library: the most significant height for each metre of depth, and what is left at the shore.
const float BREAKER_INDEX = 0.6, SWASH_FRACTION = FLOW == 1 ? 0.0 : 0.12;

// A cubic B-spline, from four bilinear samples (Sigg and Hadwiger, 2005).
vec3 cascade_motion(int index, vec2 origin, float spacing)
{
    vec4 cascade = cascades[index];
    float side = float(textureSize(cascade_motions, 0).x), layer = float(index);
    // Waves fade out as the vertices get too far apart for them.
    float resolved = cascade.w * (1.0 - smoothstep(3.0, 14.0, spacing * cascade.z * side));
    if (resolved == 0.0)
        return vec3(0.0);
    vec2 at = fract(origin * cascade.z + cascade.xy) * side - 0.5, t = fract(at), s = 1.0 - t;
    vec2 first = s * s * s / 6.0, last = t * t * t / 6.0;
    vec2 second = 2.0 / 3.0 - t * t + 3.0 * last, upper = 1.0 - first - second;
    vec2 low = (at - t - 0.5 + second / (first + second)) / side, high = (at - t + 1.5 + last / upper) / side;
    vec3 near = mix(textureLod(cascade_motions, vec3(low, layer), 0.0).xyz, textureLod(cascade_motions, vec3(high.x, low.y, layer), 0.0).xyz, upper.x);
    vec3 far = mix(textureLod(cascade_motions, vec3(low.x, high.y, layer), 0.0).xyz, textureLod(cascade_motions, vec3(high, layer), 0.0).xyz, upper.x);
    return mix(near, far, upper.y) * resolved;
}

// Far off, where a cascade gives only slopes, its coordinates are warped so that its copies differ.
vec2 cascade_warp(vec4 cascade, vec2 origin, float away)
{
    const float AMPLITUDE = 0.27; // of a copy's side
    vec2 copies = (origin + far_origin) * cascade.z;
    return sin(copies.yx * vec2(1.13, 0.97) + 1.3 * sin(copies * vec2(0.47, 0.59))) * (AMPLITUDE * smoothstep(0.5, 2.5, away * cascade.z));
}

// From 0 well inside the field to 1 at its edge and beyond.
float offshore_at(vec2 place)
{
    vec2 inside = field_bounds.zw - abs(place - field_bounds.xy);
    return 1.0 - clamp(min(inside.x, inside.y) / field_rim, 0.0, 1.0);
}

// For a bed that is not on these tiles' lattice.
float bed_height_at(vec2 place)
{
    ivec2 last = textureSize(bed_map, 0) - 2;
    vec2 at = clamp(place * to_bed_cell.xy + to_bed_cell.zw, vec2(0.0), vec2(last)), rest = fract(at);
    ivec2 first = ivec2(at);
    return mix(mix(texelFetch(bed_map, first, 0).r, texelFetch(bed_map, first + ivec2(1, 0), 0).r, rest.x),
               mix(texelFetch(bed_map, first + ivec2(0, 1), 0).r, texelFetch(bed_map, first + 1, 0).r, rest.x), rest.y);
}

// A cell's place, the bed's height there, and the depth over that.
vec4 flow_column(vec2 at)
{
    vec2 place = place_of(at);
    vec4 relief = relief_at(at);
    float bed = bed_height(at), depth = flow_current_at(at).w - relief.z;
    depth = CASCADES > 0 ? mix(depth, -bed, offshore_at(place)) : mix(depth, beach_depth(relief), beach_offshore(at));
    return vec4(place, bed, max(depth, 0.0));
}

void main()
{
    TileVertex vertex = tile_vertex();
    float spacing = vertex_spacing(morphed_cell(vertex));
#if FLOW
    vec4 column = mix(flow_column(vertex.own), flow_column(vertex.even), vertex.morph);
    vec2 origin = column.xy;
    float level = column.z + column.w, depth = column.w;
#else
    vec2 origin = place_of(morphed_cell(vertex));
    float level = 0.0, depth = BED == 1 && CASCADES > 0 ? -bed_height_at(origin) : 1e4;
#endif
    position = vec3(origin.x, level, origin.y);

#if CASCADES
    float offshore = offshore_at(origin), exposure = clamp(SWASH_FRACTION + BREAKER_INDEX * depth / (significant_height + 1e-4), 0.0, 1.0);
    vec3 longest = cascade_motion(0, origin, spacing) * cascade_weight(0, offshore, exposure), shorter = vec3(0.0);
    for (int i = 1; i < CASCADES; i++)
        shorter += cascade_motion(i, origin, spacing) * cascade_weight(i, offshore, exposure);
    position += longest + shorter;
    sea = vec4(offshore, exposure, longest.y + shorter.y, 0.55 * longest.y + shorter.y);
    for (int i = 0; i < 3; i++)
        bends[i] = cascade_warp(cascades[i + 1], origin, distance(eye, position));
    gusts = mix(2.0 * sea_pattern(foam_pattern, GUSTS, origin, 3.0).ba, vec2(1.0), smoothstep(80.0, 400.0, spacing));
#endif
    origins = vec4(origin, position.xz);

#if HEIGHTS
    // Crests are sharpened by drawing their flanks together.
    vec4 waves = textureLod(wave_map, position.xz * to_wave_map.xy + to_wave_map.zw, log2(spacing / wave_spacing));
    position += vec3(sharpness * clamp(waves.xy, -1.0, 1.0), waves.z).xzy;
#endif
#if TILED && !FLOW
    // The wind's ripples are shapes only beside the eye, where vertices are close enough for them.
    const float HEIGHT_UNIT = 0.01; // of the tile's side
    position.y += textureLod(tile_map, origin * tile_scale, 0.0).w * HEIGHT_UNIT / tile_scale * (1.0 - smoothstep(1.0, 4.0, distance(eye, position)));
#endif
#if FLOW
    cell = morphed_cell(vertex) + (position.xz - origin) / cell_size;
    open_depth = -column.z;
    skirt = CUT == 1 ? skirt_of(vertex, position.y, bed_range.x) : vec3(0.0);
    position.y -= skirt.z;
#endif
    gl_Position = view_projection * vec4(position, 1.0);
}
