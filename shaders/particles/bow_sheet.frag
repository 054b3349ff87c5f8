// A bow's sheet is clear and glassy at its root. It draws out into white ligaments, ends in a ragged rim, and tears into drops beyond that.
#include "lighting.glsl"
#include "depth.glsl"

uniform sampler2D specks_map; // see specks.frag

in vec3 position;
in vec4 on_sheet;
in float sun_visibility;
out vec4 colour;

void main()
{
    // Tuned by eye. Scales are in repeats a metre, along the hull and out from it; the rest are of progress.
    const vec2 LIGAMENT_SCALE = vec2(0.3, 0.035), FINGER_SCALE = vec2(0.21, 0.02), WEB_SCALE = vec2(0.17, 0.09), DROP_SCALE = vec2(0.8, 0.45);
    const float RIM = 0.72, TEARING = 0.42, RAGGEDNESS = 0.62, RIM_WIDTH = 0.12, HOLES = 0.5, WRINKLES = 0.9;
    const float FILM_OPACITY = 0.42, WHITE_GAIN = 1.0, SUN_GAIN = 0.8, SUN_IN_SHADOW = 0.3, GLINT_SHARPNESS = 180.0;
    const vec3 FILM_ALBEDO = vec3(0.1, 0.33, 0.36);
    float progress = on_sheet.z, strength = on_sheet.w;
    vec4 ligaments = texture(specks_map, on_sheet.xy * LIGAMENT_SCALE - vec2(0.0, cycle(0.3)));
    vec4 fingers = texture(specks_map, on_sheet.xy * FINGER_SCALE + vec2(0.37, -cycle(0.17)));
    vec4 specks = texture(specks_map, on_sheet.xy * DROP_SCALE - vec2(0.0, cycle(2.5)));

    float inside = RIM * sqrt(strength) + RAGGEDNESS * (fingers.a - 0.5) + HOLES * progress * (ligaments.a + 0.4 * ligaments.r - 0.6) - progress;
    // Toward the rim, holes open and grow until only a web is left.
    vec4 web = texture(specks_map, on_sheet.xy * WEB_SCALE - vec2(0.0, cycle(0.7)));
    float unbroken = inside - TEARING * smoothstep(0.05, 0.4, progress) * min(abs(web.a - 0.5) * 5.0, 1.0) * (1.0 - web.r);
    float whole = smoothstep(0.0, 0.02, unbroken), rim = 1.0 - smoothstep(0.0, RIM_WIDTH, unbroken);
    float drops = (1.0 - whole) * max(specks.g * smoothstep(-0.35, 0.0, inside), specks.b) * (1.0 - smoothstep(0.85, 1.0, progress));
    float white = clamp(ligaments.r * (0.3 + 1.2 * progress) + rim * (0.45 + 0.7 * specks.a) + 0.35 * specks.r, 0.0, 1.0);

    vec3 incident = normalize(position - eye), normal = normalize(cross(dFdx(position), dFdy(position)) + 1e-12);
    normal = normalize(faceforward(normal, incident, normal) + WRINKLES * vec3(ligaments.a - 0.5, specks.a - 0.5, fingers.a - 0.5));
    vec3 reflected = reflect(incident, normal), light = ambient_up + sunlight * (SUN_GAIN * mix(SUN_IN_SHADOW, 1.0, sun_visibility));
    float reflectance = fresnel_schlick(abs(dot(normal, incident)));
    vec3 glass = mix(FILM_ALBEDO * light, horizon_side, reflectance) + sunlight * (4.0 * sun_visibility * pow(max(dot(reflected, sun), 0.0), GLINT_SHARPNESS));

    float alpha = max(whole * mix(mix(FILM_OPACITY, 1.0, reflectance), 0.95, white), drops) * smoothstep(0.0, 0.12, strength);
    vec3 radiance = mix(glass, WHITE_GAIN * TARN_FOAM_ALBEDO * light, max(white, drops));
    colour = vec4(attenuate_to_eye(radiance, position - eye, 1.0), alpha * clamp(20.0 * depth_gap(), 0.0, 1.0));
}
