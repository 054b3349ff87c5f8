// What the vertex shaders of spray share.
#include "lighting.glsl"
#include "sprite.glsl"

// As tarn_spray_kind.
const int DROP = 0, SHEET = 1, MIST = 2, FOAM = 3, RING = 4, BUBBLE = 5;

layout(location = 0) in vec3 centre;
layout(location = 1) in float radius;
layout(location = 2) in vec3 velocity;
layout(location = 3) in float age;
layout(location = 4) in float seed;
layout(location = 5) in float surface;
layout(location = 6) in float kind;

// Texture coordinates for a point on the sprite, rotated and offset by the particle's seed.
vec2 particle_uv(vec2 sprite_coord, float scale)
{
    vec2 rotation = vec2(cos(seed * 400.0), sin(seed * 400.0));
    return mat2(rotation.x, rotation.y, -rotation.y, rotation.x) * sprite_coord * scale + seed * vec2(37.0, 91.0);
}
