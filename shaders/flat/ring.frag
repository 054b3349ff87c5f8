// Adds a ring's slopes. Positive and negative parts go in separate channels, so that an 8-bit target can hold the sum.
uniform sampler2D image; // see frame_lake.ring_slopes

in vec2 offset;
flat in vec2 age_and_strength;

out vec4 colour;

void main()
{
    float radius = length(offset);
    vec2 outward = offset / max(radius, 1e-6);
    // Crests that are closer than the pixels would flicker, so a blurred ring stands in for them.
    float texels = length(vec2(dot(dFdx(offset), outward), dot(dFdy(offset), outward))) * float(textureSize(image, 0).x);
    vec4 blur_weights = max(1.0 - abs(max(0.5 * log2(max(texels, 1e-6)), 0.0) - vec4(0.0, 1.0, 2.0, 3.0)), 0.0);
    float rise = dot(textureLod(image, vec2(radius, age_and_strength.x), 0.0), blur_weights);
    const float START_RADIUS = 0.12, GROWTH = 1.5, FRONT_FADE = 0.75; // ring.vert has the first two
    float front = min(START_RADIUS + GROWTH * age_and_strength.x, 1.0);
    vec2 slope = outward * rise * age_and_strength.y * (1.0 - smoothstep(FRONT_FADE, 1.0, radius / front));
    colour = max(vec4(slope, -slope), 0.0);
}
