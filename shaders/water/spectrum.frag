// The Fourier coefficients of the wind's ripples at this moment, as two complex numbers: slope x + i slope z,
// and the height, in hundredths of the tile's side.
uniform sampler2D image; // tarn_ocean_mode, in 8 columns each
uniform int side;
uniform int tick_high, tick_low;
uniform float fundamental; // the wave number of mode 1

out vec4 colour;

const float TAU = 6.28318531;

void main()
{
    int band = textureSize(image, 0).y / 2;
    ivec2 mode = (ivec2(gl_FragCoord.xy) + side / 2) % side - side / 2;
    ivec2 at = clamp(mode + band, 0, 2 * band - 1) * ivec2(8, 1);
    float parts[5];
    for (int i = 0; i < 5; i++)
        parts[i] = texelFetch(image, at + ivec2(i, 0), 0).r;
    // A 32-bit fixed-point phase. Overflow drops the whole turns, so its precision doesn't decay with time.
    uint phase = uint(parts[4]) * (uint(tick_high) << 16 | uint(tick_low));
    float angle = TAU * float(phase >> 16) / 65536.0;
    vec2 height = vec2(parts[0], parts[1]) * cos(angle) + vec2(parts[2], parts[3]) * sin(angle);
    vec2 k = vec2(mode) * fundamental;
    // The slopes are i (kx + i kz) times the height.
    vec4 modes = vec4(-k.y * height.x - k.x * height.y, k.x * height.x - k.y * height.y, height * (100.0 * fundamental / TAU));
    if (length(vec2(mode)) >= min(float(band), float(side) / 3.0))
        modes = vec4(0.0);
    // Scaled so that every FFT pass has values of similar magnitude, which suits half floats.
    colour = modes * float(side) / 2.0;
}
