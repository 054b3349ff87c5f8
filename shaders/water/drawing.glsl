// The last part of tarn_water.glsl, which has the functions to call:
//   tarn_vertex    in the vertex shader, for each vertex of each tile
//   tarn_surface   in the fragment shader: a normal, a roughness and an albedo, for your own lights and sky
//   tarn_sprite and tarn_sprite_opacity, for the spray

float tarn_vertex_spacing(vec2 place)
{
    vec4 viewpoint = tarn_parameters[TARN_EYE];
    return distance(viewpoint.xyz, vec3(place.x, 0.0, place.y)) / (1.5 * TARN_SPLIT_WITHIN * viewpoint.w);
}

float tarn_cell_size()
{
    return 1.0 / (tarn_parameters[TARN_CELLS].x * float(textureSize(tarn_bed, 0).x));
}

TarnCurl tarn_curl_at(vec2 place, TarnFlow flow)
{
    const float MAX_SURF_DEPTH = 4.0; // cells
    bool is_surf = flow.offshore < 1.0 && flow.depth > 0.0 && flow.depth < MAX_SURF_DEPTH * tarn_cell_size();
    return tarn_curl(place, tarn_cell_size(), is_surf ? tarn_vertex_spacing(place) : 1e9);
}

struct TarnVertex {
    vec3 position;
    vec4 rest; // for tarn_surface: where this water rests, its height over the sea's level, and how much of that is thin
};

// `corner` runs from 0 to the frame's `quads`, along x and z.
TarnVertex tarn_vertex(vec2 corner, int index)
{
    vec4 tile = texelFetch(tarn_instances, ivec3(index, 0, 0), 0), viewpoint = tarn_parameters[TARN_EYE];
    vec2 place = tile.xy + corner * tile.z;
    place -= mod(corner, 2.0) * (tile.z * tarn_morph(distance(viewpoint.xyz, vec3(place.x, 0.0, place.y)) / tile.w));
    float spacing = tarn_vertex_spacing(place);

    TarnFlow flow = tarn_flow_at(place);
    vec3 longest = vec3(0.0), shorter = vec3(0.0);
    for (int i = 0; i < 4; i++) {
        vec3 motion = tarn_displacement(tarn_displacements, float(i), tarn_parameters[TARN_CASCADES + i], place, spacing) * tarn_cascade_weight(i, flow);
        longest += i == 0 ? motion : vec3(0.0);
        shorter += i == 0 ? vec3(0.0) : motion;
    }
    vec3 moved = vec3(place.x, flow.level, place.y) + longest + shorter;
    float wake = tarn_wakes_at(moved.xz, log2(spacing + 1e-6)).z, sea_level = tarn_parameters[TARN_LEVELS].x;
    // A river's height is no crest.
    float swell = longest.y + (flow.level - sea_level) * clamp(flow.depth - flow.level + sea_level, 0.0, 1.0);
    vec2 crest = vec2(swell + shorter.y + wake, TARN_LONGEST_THINNESS * swell + shorter.y + 0.45 * wake) * tarn_parameters[TARN_LAYERS].y;
    if (flow.offshore < 1.0) {
        float reach = 2.2 * tarn_cell_size();
        vec2 heading = flow.velocity * inversesqrt(dot(flow.velocity, flow.velocity) + 0.05);
        TarnFlow ahead = tarn_flow_at(place + heading * reach), front = tarn_flow_at(place + heading * (0.4 * reach));
        float drop = clamp(flow.level - ahead.level, 0.0, max(flow.depth, 0.0));
        vec4 places = tarn_lump_places(place, tarn_parameters[TARN_LEVELS].w);
        float level = log2(spacing * TARN_LUMP_SCALE * float(textureSize(tarn_patterns, 0).x) + 1e-6);
        vec2 lumps = tarn_lumps(textureLod(tarn_patterns, vec3(places.xy, 0.0), level), textureLod(tarn_patterns, vec3(places.zw, 0.0), level));
        vec3 shape = tarn_breaker(heading, drop, reach, max(flow.foam, front.foam)).xyz + tarn_roller(lumps, flow.foam, 0.6 * drop + 0.3 * clamp(flow.depth, 0.0, 1.0));
        TarnCurl curl = tarn_curl_at(place, flow);
        moved += shape * ((1.0 - smoothstep(0.6 * reach, 1.5 * reach, spacing)) * (1.0 - curl.weight)) + curl.displacement;
    }
    return TarnVertex(moved + vec3(0.0, wake, 0.0), vec4(place, crest));
}

// For a dielectric whose reflectance is 0.02 head on, which is an index of refraction of 1.333.
struct TarnSurface {
    vec3 normal;
    vec3 albedo;     // what comes up from the water, and its foam
    float roughness; // perceptual: the square root of GGX's alpha
    float foam;      // the fraction that it covers
    float opacity;   // shallows are translucent, and it falls to 0 at their edge; discard the fragment there
};

vec4 tarn_pattern_at(vec2 at, float scale, float level)
{
    return textureLod(tarn_patterns, vec3(at * scale, 0.0), level + log2(scale * float(textureSize(tarn_patterns, 0).x)));
}

vec4 tarn_advected_pattern(TarnAdvection advection, float scale)
{
    return 0.5 + (tarn_pattern_at(advection.first, scale, advection.level) - 0.5) * advection.weights.x +
           (tarn_pattern_at(advection.second, scale, advection.level) - 0.5) * advection.weights.y;
}

// `point` and `rest` are tarn_vertex's, and `across` and `down` are dFdx and dFdy of rest.xy.
TarnSurface tarn_surface(vec3 point, vec4 rest, vec2 across, vec2 down, vec3 camera)
{
    const float MAX_ANISOTROPY = 6.0, GUST_SCALE = 1.0 / 1500.0, GUST_LEVEL = 3.0, MAX_DRIFT = 3.4;
    const vec2 STREAK_SCALE = vec2(1.0 / 170.0, 1.0 / 41.0);
    float major = max(length(across), length(down)) + 1e-6;
    float level = log2(max(abs(across.x * down.y - across.y * down.x) / major, major / MAX_ANISOTROPY) + 1e-6);
    vec4 sea = tarn_parameters[TARN_SEA], patterns = tarn_parameters[TARN_PATTERNS], levels = tarn_parameters[TARN_LEVELS];
    vec3 incident = normalize(point - camera);
    vec2 on_sea = rest.xy + patterns.xy;
    vec2 gusts = 2.0 * tarn_pattern_at(on_sea, GUST_SCALE, max(level, GUST_LEVEL)).ba;
    float gust = tarn_gust(gusts.x);

    // Each cascade gives the slopes that a pixel can resolve, and the rest becomes roughness (Bruneton, Neyret and Holzschuch, 2010).
    TarnFlow flow = tarn_flow_at(rest.xy);
    TarnCurl curl = tarn_curl_at(rest.xy, flow);
    flow.slope = mix(flow.slope, curl.slope, curl.face);
    flow.foam = max(flow.foam * curl.foam, curl.white);
    vec4 wake = tarn_wakes_at(point.xz, level);
    vec2 slope = flow.slope + wake.xy;
    float variance = sea.z * gust, caps = sea.y > 0.0 ? 1.0 : 0.0;
    for (int i = 0; i < 4 * int(tarn_parameters[TARN_LAYERS].y); i++) {
        vec4 cascade = tarn_parameters[TARN_CASCADES + i];
        vec2 at = rest.xy * cascade.z + cascade.xy + (i > 0 ? tarn_cascade_warp(on_sea * cascade.z, distance(point, camera) * cascade.z) : vec2(0.0));
        vec4 moments = tarn_slope_moments(textureLod(tarn_slopes, vec3(at, float(i)), level + log2(cascade.z * float(textureSize(tarn_slopes, 0).x))));
        float weight = i == 3 ? gust : tarn_cascade_weight(i, flow) * (i == 2 ? 0.6 + 0.4 * gust : 1.0);
        slope += moments.xy * weight;
        variance += moments.z * weight * weight;
        caps *= moments.w;
    }
    vec3 mean_normal = normalize(vec3(-slope.x, 1.0, -slope.y));

    // A sheet's depth is with its bed.
    vec4 bed = textureLod(tarn_bed, vec3(tarn_cell_uv(point.xz), 0.0), 0.0);
    bool is_sheet = tarn_parameters[TARN_LAYERS].y == 0.0;
    vec2 from_middle = abs(tarn_cell_uv(point.xz) - 0.5);
    float depth = is_sheet ? (max(from_middle.x, from_middle.y) < 0.5 ? bed.w : -1.0) : flow.depth;

    vec2 along_wind = vec2(dot(on_sea, patterns.zw), dot(on_sea, vec2(patterns.w, -patterns.z))) * STREAK_SCALE;
    vec4 streaks = tarn_pattern_at(along_wind / STREAK_SCALE.y, STREAK_SCALE.y, level);
    vec2 white = tarn_whitecaps(caps, sea.y, flow.exposure, gusts, streaks, level) + tarn_white_water(flow.foam, smoothstep(0.0, 0.25, depth)) + vec2(0.72, 0.75) * wake.w;
    vec2 drift = flow.velocity * inversesqrt(1.0 + dot(flow.velocity, flow.velocity) / (MAX_DRIFT * MAX_DRIFT));
    TarnFoamPattern pattern = TarnFoamPattern(tarn_pattern_at(on_sea, TARN_COARSE_FOAM_SCALE, level), tarn_pattern_at(on_sea.yx, TARN_FINE_FOAM_SCALE, level).r, 0.0, level);
    if (flow.foam > 0.0) {
        float phase = levels.w + 1.6 * tarn_pattern_at(rest.xy, 0.053, level).w, carried = smoothstep(0.0, 0.05, flow.foam);
        pattern.coarse = mix(pattern.coarse, tarn_advected_pattern(tarn_advect(rest.xy, drift, phase, level), TARN_COARSE_FOAM_SCALE), carried);
        pattern.fine = mix(pattern.fine, tarn_advected_pattern(tarn_advect(rest.xy, 0.4 * drift, phase, level), TARN_FINE_FOAM_SCALE).r, carried);
    }
    pattern.relief = pattern.coarse.a - pattern.coarse.b;
    white.x += smoothstep(0.0, 0.03, flow.foam) * tarn_swash_edge(depth, dot(flow.velocity, bed.yz) / (length(bed.yz) + 0.01));
    TarnFoam froth = tarn_foam_of(pattern, white.x);

    // Of the light that deep water scatters once, half goes up. Over a bed, the Beer-Lambert law blends to that.
    const float BED_DARKENING = 0.75, PATH_PER_DEPTH = 2.4, BED_FADE_START = 0.55, LIGHT_BEHIND = 0.8, FOAM_LIGHT = 0.82;
    vec3 attenuation = tarn_parameters[TARN_ABSORPTION].xyz + tarn_parameters[TARN_SCATTERING].xyz;
    vec2 crest = tarn_crest(rest.z, rest.w, sea.x);
    crest.y = max(crest.y, TARN_LIP_GLOW * curl.thinness) * (1.0 - TARN_TUBE_SHADE * curl.hollow);
    vec3 body = 0.5 * tarn_parameters[TARN_SCATTERING].xyz / attenuation * TARN_PLANKTON_TINT * (1.0 + crest.x);
    float bed_seen = is_sheet ? 1.0 : 1.0 - smoothstep(BED_FADE_START * levels.z, levels.z + 1e-3, max(depth, levels.x - levels.y - bed.x));
    vec3 bottom = tarn_parameters[TARN_BED_COLOUR].xyz * BED_DARKENING * (1.0 - tarn_swell_shade(is_sheet ? 2.5 * slope : flow.slope, incident, vec3(0.5, 0.0, 0.0)));
    body = mix(body, bottom, exp(-attenuation * (PATH_PER_DEPTH * max(depth, 0.0))) * bed_seen * (1.0 - max(curl.thinness, curl.hollow)));
    body += LIGHT_BEHIND * TARN_PLANKTON_TINT * tarn_crest_glow(attenuation, crest.y, mean_normal, incident);
    float bubbles = tarn_bubble_clouds(pattern, white.y);
    body = body * (1.0 - TARN_BUBBLE_OPACITY * bubbles) + TARN_PLANKTON_TINT * tarn_bubble_glow(attenuation, bubbles);

    // What is reflected does not come up.
    const float FOAM_ROUGHNESS = 0.8, OPAQUE_DEPTH = 1.6, SHEET_OPACITY = 0.68, EDGE_DEPTH = 0.02;
    vec3 seen_normal = tarn_visible_normal(mean_normal, incident, variance);
    float grazing = pow(1.0 - clamp(-dot(seen_normal, incident), 0.0, 1.0), 5.0);
    body *= 1.0 - grazing;
    return TarnSurface(normalize(mix(seen_normal, mean_normal, froth.coverage)), mix(body, TARN_FOAM_ALBEDO * (FOAM_LIGHT * froth.brightness * (0.5 + 0.5 * froth.sunlit)), froth.coverage),
                       mix(sqrt(sqrt(variance)), FOAM_ROUGHNESS, froth.coverage), froth.coverage,
                       smoothstep(0.0, EDGE_DEPTH, depth) * mix(mix(0.25, is_sheet ? SHEET_OPACITY : 1.0, sqrt(clamp(depth / OPAQUE_DEPTH, 0.0, 1.0))), 1.0, max(froth.coverage, grazing)));
}

// Plain sand, grass and rock, for a game that has no land of its own. `ground` is tarn_ground's.
vec3 tarn_ground_colour(vec2 place, vec3 ground)
{
    const vec3 LUSH = vec3(0.038, 0.075, 0.02), PARCHED = vec3(0.16, 0.16, 0.057), ROCK = vec3(0.19, 0.167, 0.137);
    vec2 patches = textureLod(tarn_patterns, vec3(place * 0.011, 0.0), 1.0).ba;
    float height = ground.x - tarn_parameters[TARN_LEVELS].x;
    vec3 sand = tarn_parameters[TARN_BED_COLOUR].xyz * mix(0.6, 0.9 + 0.2 * patches.y, smoothstep(0.4, 0.9, height + 0.5 * patches.x));
    vec3 soil = mix(sand, mix(LUSH, PARCHED, patches.y), smoothstep(2.6, 3.0, height + 1.5 * patches.x));
    return mix(soil, ROCK * (0.6 + 0.8 * patches.x), smoothstep(0.7, 0.9, length(ground.yz)));
}

// A corner of a sprite, from -1 to 1 along the camera's `right` and `up`. Its rest is for tarn_sprite_opacity.
TarnVertex tarn_sprite(vec2 corner, int index, vec3 right, vec3 up)
{
    vec4 place = texelFetch(tarn_instances, ivec3(index, 0, 1), 0), look = texelFetch(tarn_instances, ivec3(index, 0, 2), 0);
    return TarnVertex(place.xyz + (right * corner.x + up * corner.y) * place.w, vec4(corner, look.x, look.y + 2.0 * look.z));
}

// Spray is as white as foam. A sheet of it tears into drops as it ages, and mist is a faint cloud.
float tarn_sprite_opacity(vec4 rest)
{
    float kind = floor(0.5 * rest.w), disc = max(1.0 - dot(rest.xy, rest.xy), 0.0), fading = 1.0 - rest.z * rest.z;
    float order = textureLod(tarn_patterns, vec3(0.06 * rest.xy + vec2(7.0, 3.0) * rest.w, 0.0), 0.0).r;
    return fading * (kind == 0.0 ? 0.7 * smoothstep(0.0, 0.6, disc) : kind == 1.0 ? 0.8 * smoothstep(0.0, 0.3, order * disc - 0.25 - 0.45 * rest.z) : 0.12 * disc * disc);
}
