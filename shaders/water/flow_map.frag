// Interpolates one of a flow's two fields between two states. src/frame/bed.h describes them.
uniform sampler2DArray fields;
uniform sampler2DArray previous_fields;
uniform int field;
uniform float blend;
uniform float max_drift; // textures that drifted faster would tear

out vec4 colour;

void main()
{
    ivec3 at = ivec3(gl_FragCoord.xy, field);
    colour = mix(texelFetch(previous_fields, at, 0), texelFetch(fields, at, 0), blend);
    colour.xy *= field == 0 ? inversesqrt(1.0 + dot(colour.xy, colour.xy) / (max_drift * max_drift)) : 1.0;
}
