// Clear water in a tray, under the classic lights. The texture is its floor, which the waves refract and focus the light on.
#include "frame.glsl"
#include "point_lights.glsl"
#include "shape_fragment.glsl"
#include "studio.glsl"
#include "spline.glsl"

uniform sampler2D image;
uniform vec2 cells;
uniform vec2 cell_spacing;
uniform float ambient;
uniform float texture_per_cell;

in vec3 position;
in vec3 vertex_normal;
in vec2 cell;
out vec4 colour;

// Tuned by eye.
const float DEPTH_CELLS = 16.0, FOCUS = 1.1, STEEPENING = 1.8, RANGE_FADE = 0.8;
const float GLINT_SHARPNESS = 4000.0, GLINT_GAIN = 2.0, GLINT_WHITENESS = 0.9, SHEEN_GAIN = 0.05, SHEEN_SHARPNESS = 120.0, HIGHLIGHT_EXPOSURE = 1.8;
const float FLOOR_LOD_BIAS = 6.0, FLOOR_BLUR = 0.25, THROUGH_GAIN = 0.8, BODY_GAIN = 1.7, BODY_EXPOSURE = 1.15, AMBIENT_CUT = 0.75;
const float STUDIO_GAIN = 1.6, F0 = 0.04, GRAZING_REFLECTANCE = 0.6;
const float RIM_BASE = 0.06, RIM_GAIN = 0.2, RIM_FALLOFF = 0.8, MIN_RIM_WIDTH = 0.003;
const vec3 DEEP_TINT = vec3(0.0, 0.02, 0.05), SOFTBOX_TINT = vec3(0.45, 0.72, 1.0);

void main()
{
#if FILTERED
    vec4 surface = spline_at(cell);
    vec3 normal = normalize(vec3(-surface.y / cell_spacing.x, 1.0 / STEEPENING, -surface.z / cell_spacing.y));
    float curvature = surface.w / abs(cell_spacing.x);
#else
    vec3 normal = normalize(vertex_normal);
    float curvature = 0.0;
#endif
    vec3 to_eye = normalize(eye - position);

    // Where the normal turns within a pixel, a sharp glint would sparkle: spread it instead.
    vec3 across = dFdx(normal), along = dFdy(normal);
    float spread = 1.0 / (1.0 + GLINT_SHARPNESS * 0.5 * (dot(across, across) + dot(along, along)));

    vec3 diffuse = vec3(ambient);
    vec3 highlight = vec3(0.0), lamplight = vec3(0.0);
    for (int i = 0; i < LIGHTS; i++) {
        vec3 to_light;
        float range_fraction;
        vec3 incident = point_light_at(i, position, to_light, range_fraction);
        incident *= 1.0 - smoothstep(RANGE_FADE, 1.0, range_fraction);
        lamplight += incident;
        float n_dot_l = max(dot(normal, to_light), 0.0);
        diffuse += incident * mix(max(to_light.y, 0.0), n_dot_l, 0.6); // it is the floor that is lit

        // A sheen in the light's colour round a glint that is bright enough to go white.
        float n_dot_h = max(dot(normal, normalize(to_light + to_eye + 1e-6)), 0.0);
        float sheen = SHEEN_GAIN * pow(n_dot_h, SHEEN_SHARPNESS);
        float glint = GLINT_GAIN * spread * smoothstep(0.3, 0.6, pow(n_dot_h, GLINT_SHARPNESS * spread));
        vec3 white = vec3(dot(incident, vec3(1.0)));
        highlight += (incident * sheen + mix(incident, white, GLINT_WHITENESS) * glint) * min(4.0 * n_dot_l, 1.0);
    }

    vec3 refracted = refract(-to_eye, normal, 0.75);
    vec2 texcoord = (cell + refracted.xz * sign(cell_spacing) * (DEPTH_CELLS / max(-refracted.y, 0.4))) * vec2(1.0, -1.0) * texture_per_cell;
    // A crest is a lens.
    float convergence = 1.0 + FOCUS * DEPTH_CELLS * 0.25 * curvature, caustic = 1.12 * inversesqrt(convergence * convergence + 0.25);
    // The texture is the floor of a shallow tray, and is softened by the water over it.
    vec3 floor_colour = mix(texture(image, texcoord).rgb, texture(image, texcoord, FLOOR_LOD_BIAS).rgb, FLOOR_BLUR);
    // The lamps are pure colours. Under water they become coral, sea green and azure.
    const mat3 TINTS = mat3(1.0, 0.2, 0.16, 0.02, 0.56, 0.42, 0.1, 0.3, 1.0);
    vec3 contrasted = max(diffuse - AMBIENT_CUT * ambient, 0.0) * diffuse;
    vec3 body = BODY_GAIN * (1.0 - exp(-BODY_EXPOSURE * TINTS * contrasted)) * floor_colour * caustic + DEEP_TINT;
    // A steep wave is thin, and the lamps shine through it.
    body += THROUGH_GAIN * TINTS * (1.0 - exp(-lamplight)) * floor_colour * smoothstep(0.05, 0.7, 1.0 - normal.y);
    // The room, and a broad white lamp over its far side, which the backs of the waves mirror.
    float grazing = 1.0 - min(abs(dot(normal, to_eye)), 1.0);
    vec3 reflected = reflect(-to_eye, normal);
    // Its edge is sharp, as only a liquid's reflections are.
    float off_lamp = reflected.y + 0.25 * abs(dot(reflected.xz, normalize(to_eye.zx * vec2(1.0, -1.0) + 1e-6))) - 0.62 * to_eye.y - 0.12;
    float lamp = (1.0 - smoothstep(-1.0, 1.0, off_lamp / (0.02 + fwidth(off_lamp)))) * (0.15 + 1.6 * exp(11.0 * min(off_lamp, 0.0)));
    float reflectance = F0 + GRAZING_REFLECTANCE * grazing * grazing * grazing;
    body = mix(body, STUDIO_GAIN * studio_along(position, vec3(reflected.x, abs(reflected.y), reflected.z)), reflectance);
    highlight += (SOFTBOX_TINT + 0.8 * body) * (lamp * (0.07 + 0.9 * grazing * grazing * grazing));
    // The sheet's rim catches the light, like the edge of water in a glass tray.
    vec2 inside = min(cell, cells - 1.0 - cell) / max(fwidth(cell), MIN_RIM_WIDTH * max(cells.x, cells.y));
    highlight += (RIM_BASE + RIM_GAIN * diffuse) * exp(-RIM_FALLOFF * min(inside.x, inside.y));
    vec3 screened = body + (1.0 - body) * (1.0 - exp(-HIGHLIGHT_EXPOSURE * highlight));
    colour = vec4(apply_shape(screened, min(diffuse, 1.0)), 1.0);
}
