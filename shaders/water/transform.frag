// One pass of a Stockham FFT, which needs no bit reversal. It joins `radix` transforms of
// length `done` along an axis. A texel is two complex numbers. The last pass keeps the first, its
// squared length, and the real part of the second.
uniform sampler2D image;
uniform int axis;
uniform int done;
uniform int radix; // 2 or 4
uniform float scale;
uniform bool is_last;

out vec4 colour;

void main()
{
    ivec2 at = ivec2(gl_FragCoord.xy), along = axis == 0 ? ivec2(1, 0) : ivec2(0, 1);
    int index = axis == 0 ? at.x : at.y, within = index & (done * radix - 1), stride = textureSize(image, 0).x / radix;
    at += along * ((index - within) / radix + (index & (done - 1)) - index);
    float angle = 6.28318531 * float(within) / float(done * radix);
    mat2 twiddle = mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
    vec4 sum = vec4(0.0);
    for (int i = 3; i >= 0; i--)
        if (i < radix)
            sum = vec4(twiddle * sum.xy, twiddle * sum.zw) + texelFetch(image, at + along * (i * stride), 0);
    sum *= scale;
    colour = is_last ? vec4(sum.xy, dot(sum.xy, sum.xy), sum.z) : sum;
}
