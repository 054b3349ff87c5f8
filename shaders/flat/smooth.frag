// The classic lights per pixel, with highlights, and the texture bent as if seen through the waves.
#include "frame.glsl"
#include "point_lights.glsl"
#include "shape_fragment.glsl"
#include "studio.glsl"

uniform sampler2D image;
uniform vec2 cells;
uniform float ambient;
uniform float texture_per_cell;

in vec3 position;
in vec3 vertex_normal;
in vec2 cell;
out vec4 colour;

const float BEND_CELLS = 2.0;
const float GLINT_SHARPNESS = 400.0;

void main()
{
    vec3 normal = normalize(vertex_normal);
    vec3 to_eye = normalize(eye - position);

    // Where the normal turns within a pixel, a sharp glint would sparkle: spread it instead.
    vec3 across = dFdx(normal), along = dFdy(normal);
    float spread = 1.0 / (1.0 + GLINT_SHARPNESS * 0.5 * (dot(across, across) + dot(along, along)));

    vec3 diffuse = vec3(ambient);
    vec3 highlight = vec3(0.0);
    for (int i = 0; i < LIGHTS; i++) {
        vec3 toward;
        float reach;
        vec3 incident = light_at(i, position, toward, reach);
        incident *= 1.0 - smoothstep(0.8, 1.0, reach);
        float facing = max(dot(normal, toward), 0.0);
        diffuse += incident * facing;

        // A sheen in the light's colour round a glint that is bright enough to go white.
        float aligned = max(dot(normal, normalize(toward + to_eye + 1e-6)), 0.0);
        float sheen = 0.22 * pow(aligned, 40.0);
        float glint = spread * pow(aligned, GLINT_SHARPNESS * spread);
        vec3 white = vec3(dot(incident, vec3(1.0)));
        highlight += (incident * sheen + mix(incident, white, 0.6) * glint) * min(4.0 * facing, 1.0);
    }

    vec2 place = (cell * vec2(1.0, -1.0) - normal.xz * BEND_CELLS) * texture_per_cell;
    // The texture is the floor of a shallow tray, and is softened by the water over it.
    vec3 floor_colour = mix(texture(image, place).rgb, texture(image, place, 6.0).rgb, 0.45);
    // The lamps are pure colours. Under water they become coral, sea green and azure.
    const mat3 TINTS = mat3(1.0, 0.2, 0.16, 0.02, 0.56, 0.42, 0.1, 0.3, 1.0);
    vec3 body = 1.9 * (1.0 - exp(-1.15 * TINTS * (max(diffuse - 0.75 * ambient, 0.0) * diffuse))) * floor_colour + vec3(0.0, 0.02, 0.05);
    // The room, and a broad white lamp over its far side, which the backs of the waves mirror.
    float slant = 1.0 - min(abs(dot(normal, to_eye)), 1.0);
    vec3 reflected = reflect(-to_eye, normal);
    float lamp = smoothstep(0.0, 1.1, 2.2 * dot(normal.xz, -normalize(to_eye.xz + 1e-6)));
    body = mix(body, 1.6 * studio_along(position, vec3(reflected.x, abs(reflected.y), reflected.z)), 0.04 + 0.6 * slant * slant * slant);
    highlight += (vec3(0.25, 0.45, 0.7) + 0.5 * body) * (sqrt(lamp) * (0.08 + 0.7 * slant * slant));
    // Its rim catches the light, as that of water in a glass tray does.
    vec2 inside = min(cell, cells - 1.0 - cell) / max(fwidth(cell), 0.003 * max(cells.x, cells.y));
    highlight += (0.06 + 0.2 * diffuse) * exp(-0.8 * min(inside.x, inside.y));
    colour = vec4(shaped(body + (1.0 - body) * (1.0 - exp(-1.8 * highlight)), min(diffuse, 1.0)), 1.0);
}
