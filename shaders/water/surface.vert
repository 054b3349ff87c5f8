// A tile of the water's surface: a still level or a flow, plus cascades, plus a height field.
#include "world.glsl"
#include "bed.glsl"
#include "tiles.glsl"
#include "flow_fields.glsl"
#include "cascades.glsl"

uniform sampler2DArray cascade_motions;
uniform sampler2D foam_pattern;
uniform sampler2D tile_map;
uniform vec2 far_origin;   // the frame's origin, in the sea's coordinates
uniform vec4 to_bed_cell;  // a scale and an offset, from a place
uniform float sharpness;

out vec3 position;
out vec4 origins; // xy: the rest position; zw: the position after the cascades' displacement
#if CASCADES
out vec2 bends[3]; // the uv warps of cascades 1 to 3
out vec2 gusts;    // two channels of noise, centred on 1
out vec4 sea;      // x: offshore blend; y: exposure; z: wave height; w: the height that is thin enough to be translucent
#endif
#if FLOW
out vec2 cell;
out vec3 skirt;
out float bed_level, long_waves;
out vec3 breaker; // its sideways displacement, and its lean
#endif
#if CURLS
out vec4 curl_face;  // a TarnCurl's slope, face and foam
out vec3 curl_light; // its thinness, white and hollow
#endif
#if LAYER == MOTION
uniform sampler2DArray last_cascade_motions;
uniform vec3 last_frame; // how far the frame's origin has moved over the sea since then, and the seconds
out vec3 motion;
#endif

// As in the library: the maximum significant height per metre of depth, and the fraction that is left at the shore.
const float BREAKER_INDEX = 0.6, SWASH_FRACTION = 0.12;

// For a bed that is not on these tiles' lattice.
float bed_height_at(vec2 xz)
{
    return interpolated_bed(clamp(xz * to_bed_cell.xy + to_bed_cell.zw, vec2(0.0), vec2(textureSize(bed_map, 0) - 2)));
}

// A cell's place, the bed's height there, and the depth over that.
vec4 flow_column(vec2 at)
{
    vec2 xz = cell_position(at);
#if CASCADES
    float bed = max(interpolated_bed(nearest_cell(at)), -flow_floor);
    float depth = mix(flow_current_at(at).w, reflection_height - bed, offshore_at(xz));
#else
    vec4 relief = relief_at(at);
    float bed = bed_height(at), depth = mix(flow_current_at(at).w - relief.z, beach_depth(relief), beach_offshore(at));
#endif
    return vec4(xz, bed, max(depth, 0.0));
}

// The displacement of a breaker and its roller, and its lean. Only a sea's waves lean.
vec4 breaker_at(vec2 at, vec2 xz, float spacing)
{
    const float REACH_CELLS = 2.2, ROLLER_PER_DROP = 0.6, ROLLER_PER_DEPTH = 0.3, MAX_ROLLER_DEPTH = 1.0;
    vec4 current = flow_current_at(at);
    vec2 heading = current.xy * inversesqrt(dot(current.xy, current.xy) + 0.05), ahead = heading * REACH_CELLS;
    float reach = REACH_CELLS * cell_size, foam = max(current.z, flow_current_at(at + 0.4 * ahead).z);
    float drop = -0.5 * reach * dot(flow_surface_at(at + 0.25 * ahead).xy + flow_surface_at(at + 0.75 * ahead).xy, heading);
    drop = CASCADES > 0 || sea_depth > 0.0 ? clamp(drop, 0.0, max(current.w, 0.0)) : 0.0;
    vec4 places = tarn_lump_places(xz / ground_scale, flow_cycles);
    float level = log2(2.5 * max(spacing, CASCADES > 0 ? 0.125 : 0.5 * cell_size) / ground_scale * TARN_LUMP_SCALE * float(textureSize(foam_pattern, 0).x));
    vec2 lumps = tarn_lumps(textureLod(foam_pattern, places.xy, level), textureLod(foam_pattern, places.zw, level));
    float size = ROLLER_PER_DROP * drop + ROLLER_PER_DEPTH * clamp(current.w, 0.0, MAX_ROLLER_DEPTH * ground_scale);
    // Coarse triangles would only be torn by it.
    return (tarn_breaker(heading, drop, reach, foam) + vec4(tarn_roller(lumps, current.z, size), 0.0)) * (1.0 - smoothstep(0.6 * reach, 1.5 * reach, spacing));
}

#if CURLS
vec4 tarn_probe_flow(vec2 xz)
{
    vec2 at = (xz - lattice_origin) / cell_size;
    vec4 current = flow_current_at(at);
    return vec4(flow_surface_at(at).xy, interpolated_bed(nearest_cell(at) + margin) + current.w, current.z);
}

float tarn_probe_depth(vec2 xz)
{
    return flow_current_at((xz - lattice_origin) / cell_size).w;
}

#include "curl.glsl"
#endif

void main()
{
    TileVertex vertex = tile_vertex();
    float spacing = vertex_spacing(morphed_cell(vertex));
#if FLOW
    vec4 column = mix(flow_column(vertex.own), flow_column(vertex.even), vertex.morph);
    vec2 origin = column.xy;
    float level = column.z + column.w, depth = column.w;
#else
    vec2 origin = cell_position(morphed_cell(vertex));
    float level = 0.0, depth = BED == 1 && CASCADES > 0 ? -bed_height_at(origin) : 1e4;
#endif
    position = vec3(origin.x, level, origin.y);

#if CASCADES
    const float GUST_LEVEL = 3.0;
    const float GUST_FADE_START = 80.0, GUST_FADE_END = 400.0; // metres between vertices
    float offshore = offshore_at(origin);
#if FLOW
    float exposure = mix(flow_surface_at(morphed_cell(vertex)).w, 1.0, offshore);
#else
    float exposure = clamp(SWASH_FRACTION + BREAKER_INDEX * depth / (significant_height + 1e-4), 0.0, 1.0);
#endif
    vec3 longest = tarn_displacement(cascade_motions, float(0), cascades[0], origin, spacing) * cascade_weight(0, offshore, exposure), shorter = vec3(0.0);
    for (int i = 1; i < CASCADES; i++)
        shorter += tarn_displacement(cascade_motions, float(i), cascades[i], origin, spacing) * cascade_weight(i, offshore, exposure);
    position += longest + shorter;
    sea = vec4(offshore, exposure, longest.y + shorter.y, TARN_LONGEST_THINNESS * longest.y + shorter.y);
    for (int i = 0; i < 3; i++)
        bends[i] = tarn_cascade_warp((origin + far_origin) * cascades[i + 1].z, distance(eye, position) * cascades[i + 1].z);
    gusts = mix(2.0 * sea_pattern(foam_pattern, GUSTS, origin, GUST_LEVEL).ba, vec2(1.0), smoothstep(GUST_FADE_START, GUST_FADE_END, spacing));
#endif
    origins = vec4(origin, position.xz);

#if HEIGHTS
    // Crests are sharpened by drawing their flanks together.
    vec4 waves = blurred_waves_at(position.xz, log2(spacing / wave_spacing));
    position += vec3(sharpness * clamp(waves.xy, -1.0, 1.0), waves.z).xzy;
#endif
#if TILED && !FLOW
    // The wind's ripples displace vertices only near the eye, where the mesh is fine enough.
    const float HEIGHT_UNIT = 0.01; // of the tile's side
    const float RIPPLE_FADE_START = 1.0, RIPPLE_FADE_END = 4.0; // metres from the eye
    float ripple_height = textureLod(tile_map, origin * tile_scale, 0.0).w * HEIGHT_UNIT / tile_scale;
    position.y += ripple_height * (1.0 - smoothstep(RIPPLE_FADE_START, RIPPLE_FADE_END, distance(eye, position)));
#endif
#if FLOW
    cell = morphed_cell(vertex) + (position.xz - origin) / cell_size;
    bed_level = column.z;
    long_waves = (level - reflection_height) * clamp(reflection_height - bed_level, 0.0, 1.0); // a river's height is no crest
    skirt = CUT == 1 ? skirt_of(vertex, position.y, bed_range.x) : vec3(0.0);
    position.y -= skirt.z;
    vec4 breaking = QUALITY > 0 && SUBMERGED == 0 && CUT == 0 && BED == 1 ? breaker_at(morphed_cell(vertex), origin, spacing) : vec4(0.0);
#if CURLS
    TarnCurl curl = tarn_curl(origin, cell_size, spacing);
    breaking = breaking * (1.0 - curl.weight * mix(0.6, 1.0, curl.face)) + vec4(curl.displacement, 0.0);
    curl_face = vec4(curl.slope, curl.face, curl.foam);
    curl_light = vec3(curl.thinness, curl.white, curl.hollow);
#endif
    position += breaking.xyz;
    breaker = breaking.xzw;
#endif
#if LAYER == MOTION
    motion = -vec3(last_frame.x, 0.0, last_frame.y);
#if FLOW
    motion.xz = mix(flow_current_at(cell).xy * last_frame.z, motion.xz, CASCADES > 0 ? offshore_at(origin) : 0.0);
#endif
#if CASCADES
    motion += longest + shorter;
    for (int i = 0; i < CASCADES; i++)
        motion -= tarn_displacement(last_cascade_motions, float(i), cascades[i], origin, spacing) * cascade_weight(i, offshore, exposure);
#endif
#endif
    gl_Position = view_projection * vec4(position, 1.0);
}
