// Ripples over a picture, as tarn/refraction.h defines them. Colours are premultiplied.
uniform sampler2D image;
uniform sampler2D strength_map; // the ripples' strength
uniform sampler2D slope_map;     // slopes
uniform vec2 corner;            // the picture's top left, in the window's coordinates
uniform vec2 size;
uniform float bend;
uniform float light;
uniform bool opaque;
uniform bool shows_walls;

out vec4 colour;

const vec3 AMBER = vec3(1.0, 0.69, 0.19);

void main()
{
    vec2 texcoord = (gl_FragCoord.xy - corner) * vec2(1.0, -1.0) / size;
    float strength = textureLod(strength_map, texcoord, 0.0).r;
    vec2 slope = textureLod(slope_map, texcoord, 0.0).xy * strength;
    // The level is the flat picture's, a little sharpened. The ripples' own would smear their flanks.
    float level = log2(float(textureSize(image, 0).x) / size.x) - 0.5;
    colour = textureLod(image, texcoord + slope * bend / vec2(textureSize(slope_map, 0)), level);
    colour.rgb = min(colour.rgb * max(1.0 - slope.x * light / 128.0, 0.0), colour.a);
    if (shows_walls && strength == 0.0)
        colour = 0.5 * (colour + vec4(AMBER, 1.0));
    if (any(greaterThan(abs(texcoord - 0.5), vec2(0.5))))
        colour = vec4(0.0, 0.0, 0.0, opaque);
}
