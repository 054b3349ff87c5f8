// The part of tarn_water.glsl that reads what <tarn/draw.h> gives.

// Godot declares how a texture is sampled here.
#ifndef TARN_EXACT
#define TARN_EXACT
#define TARN_CLAMPED
#define TARN_REPEATED
#define TARN_CLAMPED_MIPMAPS
#define TARN_REPEATED_MIPMAPS
#endif

uniform highp sampler2DArray tarn_instances TARN_EXACT;
uniform highp sampler2DArray tarn_displacements TARN_REPEATED;
uniform highp sampler2DArray tarn_slopes TARN_REPEATED_MIPMAPS;
uniform highp sampler2DArray tarn_wakes TARN_CLAMPED_MIPMAPS;
uniform highp sampler2DArray tarn_flow TARN_CLAMPED;
uniform highp sampler2DArray tarn_bed TARN_CLAMPED;
uniform highp sampler2DArray tarn_patterns TARN_REPEATED_MIPMAPS;
uniform vec4 tarn_parameters[20];

// Its rows.
const int TARN_CASCADES = 0;   // four: a uv offset, the uv per metre, and 1 if it has displacements
const int TARN_WINDOWS = 4;    // four: a scale and an offset, from a place to uv
const int TARN_SEA = 8;        // the significant height, the whitecap cover, and the variance of unseen slopes
const int TARN_PATTERNS = 9;   // the origin among the patterns, and the way downwind
const int TARN_LEVELS = 10;    // the sea's level, the land's datum, the depth at which the bed is lost, and the seconds
const int TARN_CELLS = 11;     // a scale and an offset, from a place to the uv of the flow and the bed
const int TARN_FLOW = 12;      // rims per unit of u and v, the blend between its states, and the cascades that it carries
const int TARN_EYE = 13;       // the place that the tiles were chosen for, and their quads
const int TARN_LAYERS = 14;    // how many windows there are, and 1 if there are cascades
const int TARN_ABSORPTION = 15, TARN_SCATTERING = 16, TARN_BED_COLOUR = 17;

vec2 tarn_cell_uv(vec2 place)
{
    return place * tarn_parameters[TARN_CELLS].xy + tarn_parameters[TARN_CELLS].zw;
}

// A world's ground: its height, and its slopes along x and z.
vec3 tarn_ground(vec2 place)
{
    return textureLod(tarn_bed, vec3(tarn_cell_uv(place), 0.0), 0.0).xyz + vec3(tarn_parameters[TARN_LEVELS].y, 0.0, 0.0);
}

// A world's flow, which gives way offshore to the open sea. An ocean has only that.
struct TarnFlow {
    vec2 velocity, slope;
    float foam, depth, level, exposure, offshore;
};

TarnFlow tarn_flow_at(vec2 place)
{
    const float OPEN_DEPTH = 100.0;
    vec4 row = tarn_parameters[TARN_FLOW], levels = tarn_parameters[TARN_LEVELS];
    vec2 at = tarn_cell_uv(place);
    vec2 inside = (0.5 - abs(at - 0.5)) * row.xy;
    float inshore = smoothstep(0.0, 1.0, min(inside.x, inside.y));
    vec4 current = vec4(0.0), top = vec4(0.0);
    if (inshore > 0.0) {
        current = mix(textureLod(tarn_flow, vec3(at, 0.0), 0.0), textureLod(tarn_flow, vec3(at, 2.0), 0.0), row.z);
        top = mix(textureLod(tarn_flow, vec3(at, 1.0), 0.0), textureLod(tarn_flow, vec3(at, 3.0), 0.0), row.z);
    }
    return TarnFlow(current.xy * inshore, top.xy * inshore, current.z * inshore, mix(OPEN_DEPTH, current.w, inshore),
                    mix(levels.x, levels.y + top.z, inshore), mix(1.0, top.w, inshore), 1.0 - inshore);
}

float tarn_cascade_weight(int cascade, TarnFlow flow)
{
    return float(cascade) < tarn_parameters[TARN_FLOW].w ? flow.offshore * flow.exposure : flow.exposure;
}

// Slopes, height and foam.
vec4 tarn_wakes_at(vec2 place, float level)
{
    vec4 sum = vec4(0.0);
    for (int i = 0; i < int(tarn_parameters[TARN_LAYERS].x); i++) {
        vec4 window = tarn_parameters[TARN_WINDOWS + i];
        vec2 at = place * window.xy + window.zw;
        at = tarn_parameters[TARN_LAYERS].y == 0.0 ? clamp(at, 0.0, 1.0) : at; // a sheet's edge goes on
        sum += tarn_window_texel(tarn_wakes, i, at, level + log2(window.x * float(textureSize(tarn_wakes, 0).x)));
    }
    return sum;
}

// These two are for curl.glsl.
vec4 tarn_probe_flow(vec2 place)
{
    TarnFlow flow = tarn_flow_at(place);
    return vec4(flow.slope, flow.level, flow.foam);
}

float tarn_probe_depth(vec2 place)
{
    return tarn_flow_at(place).depth;
}
