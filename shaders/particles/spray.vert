// Drops, sheets and mist. Each is stretched along its velocity, as motion blur.
#include "spray.glsl"

const float SHUTTER = 1.0 / 200.0; // seconds

// Tuned by eye. Sizes are in radii, and stretches are per m/s.
const float DROP_SIZE = 1.25, SHEET_SIZE = 0.9, SHEET_GROWTH = 1.1, MIST_SIZE = 0.6, MIST_GROWTH = 1.3, MIN_PIXELS = 0.9;
const float SHEET_STRETCH = 0.3, MAX_SHEET_STRETCH = 1.1, SHEET_RELAXATION = 0.6, MIST_STRETCH = 0.07, MAX_MIST_STRETCH = 1.2;
const float SHEET_OPACITY = 0.62, MIST_OPACITY = 0.13, MIST_FADE_IN = 0.12, NEAR_FADE_START = 1.0, NEAR_FADE_END = 5.0;
const float SKY_GAIN = 0.85, HORIZON_GAIN = 0.3, ISOTROPIC = 0.5, FORWARD_LOBE = 0.9, MIN_SUN_GAIN = 0.35;
const float FLASH_GAIN = 2.5, FLASH_RATE = 90.0, FLASH_SHARPNESS = 24.0, SHEET_UV_SCALE = 0.17, MIST_UV_SCALE = 0.07;
const vec3 TINT = FLOW == 1 && CASCADES == 0 ? vec3(1.08, 0.97, 0.82) : vec3(0.9, 0.97, 1.0); // a river's has silt in it, and land all round

out vec2 sprite_coord; // across it, from -1 to 1
out vec2 uv;
flat out vec3 light;
flat out vec4 look; // x: opacity; y: how torn; z: 1 for a sheet, 0 for a drop, -1 for mist; w: soft-particle distance in metres

void main()
{
    bool is_drop = int(kind) == DROP, is_sheet = int(kind) == SHEET;
    float eye_distance = distance(eye, centre), pixel = pixel_angle * eye_distance;
    vec3 to_eye = (eye - centre) / eye_distance, across = velocity - to_eye * dot(velocity, to_eye);
    float speed = length(across);
    vec3 along = normalize(across + vec3(1e-3, 0.05, 0.0)), aside = normalize(cross(along, to_eye));

    // One that is smaller than a pixel is drawn larger and fainter, so that it doesn't flicker.
    float size = radius * (is_drop ? DROP_SIZE : is_sheet ? SHEET_SIZE + SHEET_GROWTH * age : MIST_SIZE + MIST_GROWTH * sqrt(age));
    float width = max(size, MIN_PIXELS * pixel);
    float sheet_stretch = 1.0 + min(SHEET_STRETCH * speed, MAX_SHEET_STRETCH) * (1.0 - SHEET_RELAXATION * age);
    float mist_stretch = 1.0 + min(MIST_STRETCH * speed, MAX_MIST_STRETCH);
    float stretch = is_drop ? 1.0 + SHUTTER * speed / width : is_sheet ? sheet_stretch : mist_stretch;
    float mist_opacity = MIST_OPACITY * smoothstep(0.0, MIST_FADE_IN, age) * (1.0 - age) * (1.0 - age);
    float opacity = is_drop ? inversesqrt(stretch) : is_sheet ? SHEET_OPACITY : mist_opacity;
    float near_fade = smoothstep(NEAR_FADE_START, NEAR_FADE_END, eye_distance / width);
    look = vec4(opacity * (size / width) * near_fade, is_sheet ? age : 0.0, is_drop ? 0.0 : is_sheet ? 1.0 : -1.0, 0.5 * width);

    // Drops scatter light forward, so they are brightest when backlit.
    float sun_visibility = sun_visibility_at(centre, sun, 1.0), forward = max(-dot(to_eye, sun), 0.0);
    float phase = ISOTROPIC + FORWARD_LOBE * forward * forward * forward, variation = MIN_SUN_GAIN + 1.0 * fract(seed * 53.0);
    vec3 lit = SKY_GAIN * ambient_up + HORIZON_GAIN * horizon_side + sunlight * (sun_visibility * phase * variation);
    // As a drop wobbles, it flashes.
    lit += sunlight * (is_drop ? sun_visibility * FLASH_GAIN * pow(max(sin(seed * 700.0 + age * FLASH_RATE), 0.0), FLASH_SHARPNESS) : 0.0);
    light = attenuate_to_eye(lit * TINT + lamp_irradiance(centre, to_eye), centre - eye, 1.0);

    sprite_coord = sprite_corner(gl_VertexID) * 2.0 - 1.0;
    uv = particle_uv(sprite_coord * vec2(1.0, 1.0 / stretch), is_sheet ? SHEET_UV_SCALE * sqrt(size / radius) : MIST_UV_SCALE);
    gl_Position = view_projection * vec4(centre + (aside * sprite_coord.x + along * (sprite_coord.y * stretch) + 0.5 * to_eye) * width, 1.0);
}
