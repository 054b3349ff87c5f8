#define TARN_EXACT : filter_nearest, repeat_disable
#define TARN_CLAMPED : filter_linear, repeat_disable
#define TARN_REPEATED : filter_linear, repeat_enable
#define TARN_CLAMPED_MIPMAPS : filter_linear_mipmap, repeat_disable
#define TARN_REPEATED_MIPMAPS : filter_linear_mipmap, repeat_enable
#include "tarn_water.gdshaderinc"

// The Compatibility renderer takes an albedo as sRGB, and the others as linear.
vec3 as_albedo(vec3 linear)
{
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
    return mix(12.92 * linear, 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, linear));
#else
    return linear;
#endif
}
