// The lip of a plunging breaker. A height field can't overturn, so this is only drawn: the water of a front that has just begun to break
// is laid round a tube, along a cross-section (Malan, 2022). The lip is thrown further as the trail of foam behind it grows.
// Before including it, define `vec4 tarn_probe_flow(vec2 place)`, which gives the flow's slopes, level and foam, and
// `float tarn_probe_depth(vec2 place)`.

struct TarnCurl {
    vec3 displacement;
    float weight;   // from 0, where there is no curl, to 1
    vec2 slope;     // of the face that it makes
    float face;     // how far that slope replaces the flow's
    float foam;     // multiplies the flow's, since a wave is clear until its lip has landed
    float thinness; // light comes through the lip
    float white;    // the foam along its tip
    float hollow;   // from 0 to 1, deep in the tube
};

// A wave's front is steeper than its back, so the cubes of the slopes round a place add up to the way that it travels.
vec2 tarn_front_heading(vec2 place, float reach)
{
    vec2 sum = vec2(0.0), arm = vec2(reach, 0.0);
    for (int i = 0; i < 12; i++) {
        vec2 slope = tarn_probe_flow(place + arm * (i % 2 == 0 ? 1.7 : 0.7)).xy;
        sum -= slope * dot(slope, slope);
        arm = vec2(0.866 * arm.x - 0.5 * arm.y, 0.5 * arm.x + 0.866 * arm.y);
    }
    return sum / (length(sum) + 1e-7);
}

// How far ahead the front's middle is, in reaches.
float tarn_front_distance(vec2 place, vec2 ahead)
{
    vec2 sums = vec2(0.0);
    for (int i = -8; i <= 8; i++) {
        float along = 0.5 * float(i), fall = max(-dot(tarn_probe_flow(place + ahead * along).xy, ahead), 0.0);
        sums += vec2(along, 1.0) * (fall * fall * fall * min(4.5 - abs(along), 1.0));
    }
    return sums.y > 1e-9 ? sums.x / sums.y : 9.0;
}

// Foam starts abruptly, so it is averaged along the crest.
float tarn_crest_foam(vec2 place, vec2 ahead)
{
    float sum = 0.0;
    for (int i = -2; i <= 2; i++) {
        sum += tarn_probe_flow(place + vec2(ahead.y, -ahead.x) * (0.6 * float(i))).w;
    }
    return sum / 5.0;
}

// The section of a curl of unit height, whose tube is over 0: forward, up, and the angle of its normal from the vertical. `s` is -1 at the
// crest and 1 at the toe. The water runs out along the lip, back under it, and down round the tube.
vec3 tarn_curl_section(float s, float thrown)
{
    const float TIP = -0.45, FLOOR = 0.5, MIDDLE = 0.42, TUBE = 0.4, STRETCH = 1.35, FLOOR_ANGLE = -3.0;
    float tip_angle = mix(-0.5, 2.0, thrown), root = min(tip_angle - 0.7, 0.0);
    float outer = clamp((s + 1.0) / (TIP + 1.0), 0.0, 1.0), inner = clamp((s - TIP) / (FLOOR - TIP), 0.0, 1.0);
    float angle = s < TIP ? mix(root, tip_angle, outer) : mix(tip_angle, FLOOR_ANGLE, inner);
    float radius = TUBE + ((1.0 - MIDDLE) / cos(root) - TUBE) * sqrt(1.0 - outer * outer);
    return vec3(STRETCH * radius * sin(angle), MIDDLE + radius * cos(angle), s < TIP ? angle - root : min(angle + 3.1416, 1.3));
}

// `spacing` is between vertices. If they are far apart there is no curl, since it would only tear their triangles.
TarnCurl tarn_curl(vec2 place, float cell_size, float spacing)
{
    float reach = 2.0 * cell_size; // half of a front's width in the flow
    const float RESOLVED = 0.1, UNRESOLVED = 0.24; // in reaches
    // Tuned by eye.
    const float BACK = -2.6, TOE = 1.7, AHEAD = 2.8, MIN_HEIGHT = 0.17, FULL_HEIGHT = 0.27, MAX_SLOPE_ANGLE = 1.2; // the heights are in reaches
    const float FACE_CLARITY = 0.93, PITCH_UP = 0.22;
    TarnCurl curl = TarnCurl(vec3(0.0), 0.0, vec2(0.0), 0.0, 1.0, 0.0, 0.0, 0.0);
    float allowed = 1.0 - smoothstep(RESOLVED, UNRESOLVED, spacing / reach);
    if (allowed == 0.0) {
        return curl;
    }
    vec2 heading = tarn_front_heading(place, reach), ahead = heading * reach;
    float s = -tarn_front_distance(place, ahead);
    if (s < BACK || s > AHEAD) {
        return curl;
    }
    vec2 middle = place - ahead * s;
    vec4 crest = tarn_probe_flow(middle - ahead), toe = tarn_probe_flow(middle + ahead);
    float height = max(crest.z - toe.z, 1e-3), old_foam = min(tarn_probe_flow(middle + 2.5 * ahead).w, 0.5);
    vec3 trail = (vec3(tarn_crest_foam(middle, ahead), tarn_crest_foam(middle - 1.6 * ahead, ahead), tarn_probe_flow(middle - 3.2 * ahead).w) - old_foam) / (1.0 - old_foam);
    float thrown = 0.2 * smoothstep(0.3, 0.9, trail.x) + 0.5 * smoothstep(0.05, 0.65, trail.y) + 0.3 * smoothstep(0.0, 0.25, trail.z);
    allowed *= smoothstep(0.25, 0.5, tarn_probe_depth(middle + ahead) / height); // swash has no water to plunge into
    float is_young = (1.0 - smoothstep(0.22, 0.42, trail.z)) * smoothstep(MIN_HEIGHT, FULL_HEIGHT, height / reach) * allowed;
    curl.weight = smoothstep(0.0, 0.85, trail.x) * is_young;
    curl.foam = 1.0 - FACE_CLARITY * is_young * smoothstep(BACK, -1.0 - 1.2 * (1.0 - thrown), s) * (1.0 - smoothstep(2.2, AHEAD, s));

    vec3 section = tarn_curl_section(s, thrown);
    float behind = smoothstep(BACK, -1.0, s), before = 1.0 - smoothstep(0.5, TOE, s), on_tube = clamp(s, -1.0, 0.5);
    float forward = (section.x * height - on_tube * reach) * behind * before;
    float rise = PITCH_UP * height * section.y * behind;
    rise += s < -1.0 ? 0.0 : (toe.z + section.y * height - tarn_probe_flow(place).z) * (1.0 - smoothstep(0.5, 1.0, s));
    curl.displacement = vec3(heading.x * forward, rise, heading.y * forward) * curl.weight;
    curl.slope = -heading * tan(min(section.z, MAX_SLOPE_ANGLE));
    curl.face = curl.weight * smoothstep(-1.3, -0.9, s) * (1.0 - smoothstep(1.2, TOE, s));
    curl.thinness = curl.face * (1.0 - smoothstep(-0.2, 0.5, s));
    curl.white = curl.weight * curl.weight * (1.0 - smoothstep(0.03, 0.1 + 0.5 * thrown * thrown * thrown + 2.0 * spacing / reach, abs(s + 0.47) * (s > -0.47 ? 4.0 : 1.0)));
    curl.hollow = curl.face * thrown * smoothstep(-0.45, -0.3, s) * (1.0 - smoothstep(0.3, 0.9, s));
    return curl;
}
