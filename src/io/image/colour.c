/* Colour profiles, through Little CMS. */
#include "io/image/colour.h"

#include <stdlib.h>
#include <string.h>

/* Naive CMYK to RGB, for an image with no profile: R = (1 - C)(1 - K), and so on. */
static void cmyk_to_rgb(const struct image *image, bool inverted)
{
    const unsigned flip = inverted ? 0 : 255;
    for (uint8_t *pixel = image->pixels; pixel < image_row(image, image->height); pixel += 4) {
        const unsigned black_transmittance = pixel[3] ^ flip;
        for (int channel = 0; channel < 3; channel++)
            pixel[channel] = (uint8_t)(((pixel[channel] ^ flip) * black_transmittance + 127) / 255);
    }
}

#include <lcms2.h>
#include <math.h>

/* Makes a transform to sRGB, and closes the profile. Warns and returns null if the profile is null
 * or unusable. */
static cmsHTRANSFORM to_srgb(cmsHPROFILE profile, cmsUInt32Number format)
{
    cmsHPROFILE srgb = cmsCreate_sRGBProfile();
    cmsHTRANSFORM transform =
        profile && srgb
            ? cmsCreateTransform(profile, format, srgb, TYPE_RGBA_8, INTENT_PERCEPTUAL, 0)
            : NULL;
    if (srgb)
        cmsCloseProfile(srgb);
    if (profile)
        cmsCloseProfile(profile);
    if (!transform)
        fputs("tarn: the image's colour profile is damaged, so its colours may be off\n", stderr);
    return transform;
}

/* Most profiles are copies of sRGB, and converting would only add rounding error to the pixels. */
static bool changes_colours(cmsHTRANSFORM transform)
{
    enum { LEVELS = 6, PROBES = LEVELS * LEVELS * LEVELS };
    static const uint8_t levels[LEVELS] = {0, 24, 72, 128, 200, 255};
    for (int i = 0; i < PROBES; i++) {
        const uint8_t before[4] = {levels[i % LEVELS], levels[i / LEVELS % LEVELS],
                                   levels[i / LEVELS / LEVELS]};
        uint8_t after[4] = {0};
        cmsDoTransform(transform, before, after, 1);
        for (int channel = 0; channel < 3; channel++)
            if (abs(after[channel] - before[channel]) > 1)
                return true;
    }
    return false;
}

static void convert_colours(const struct image *image, cmsHPROFILE profile)
{
    cmsHTRANSFORM transform = to_srgb(profile, TYPE_RGBA_8);
    if (!transform)
        return;
    if (changes_colours(transform))
        cmsDoTransform(transform, image->pixels, image->pixels,
                       (cmsUInt32Number)image_pixel_count(image));
    cmsDeleteTransform(transform);
}

static void convert_greys(const struct image *image, cmsHPROFILE profile)
{
    uint8_t greys[256], colours[256][4];
    for (int i = 0; i < 256; i++)
        greys[i] = (uint8_t)i;
    cmsHTRANSFORM transform = to_srgb(profile, TYPE_GRAY_8);
    if (!transform)
        return;
    cmsDoTransform(transform, greys, colours, 256);
    cmsDeleteTransform(transform);
    for (uint8_t *pixel = image->pixels; pixel < image_row(image, image->height); pixel += 4)
        for (int channel = 0; channel < 3; channel++)
            pixel[channel] = colours[pixel[channel]][1];
}

static cmsHPROFILE open_profile(struct bytes profile)
{
    return cmsOpenProfileFromMem(profile.data, (cmsUInt32Number)profile.size);
}

void colour_from_profile(const struct image *image, struct bytes profile)
{
    if (profile.size == 0)
        return;
    cmsHPROFILE opened = open_profile(profile);
    if (opened && cmsGetColorSpace(opened) == cmsSigGrayData)
        convert_greys(image, opened);
    else
        convert_colours(image, opened);
}

static bool convert_cmyk(const struct image *image, struct bytes profile, bool inverted)
{
    cmsHTRANSFORM transform =
        to_srgb(open_profile(profile), inverted ? TYPE_CMYK_8_REV : TYPE_CMYK_8);
    if (!transform)
        return false;
    cmsDoTransform(transform, image->pixels, image->pixels,
                   (cmsUInt32Number)image_pixel_count(image));
    cmsDeleteTransform(transform);
    return true;
}

/* Decodes a transfer function to linear light, where 1 is diffuse white. ITU-R BT.2408 puts that at
 * 203 cd/m^2, or a 75% HLG signal. The PQ and HLG constants are those of ITU-R BT.2100. */
static double to_linear(const struct colour_space *space, double value)
{
    switch (space->curve) {
    case CURVE_POWER: return pow(value, space->power);
    case CURVE_PQ: {
        const double peak_nits = 10000, white_nits = 203;
        const double inverse_m1 = 8192.0 / 1305, inverse_m2 = 32.0 / 2523;
        const double c1 = 0.8359375, c2 = 18.8515625, c3 = 18.6875;
        const double root = pow(value, inverse_m2);
        return peak_nits / white_nits * pow(fmax(root - c1, 0) / (c2 - c3 * root), inverse_m1);
    }
    case CURVE_HLG: {
        const double a = 0.17883277, b = 0.28466892, c = 0.55991073, white = 0.265;
        const double scene_light =
            value <= 0.5 ? value * value / 3 : (exp((value - c) / a) + b) / 12;
        return scene_light / white;
    }
    case CURVE_SRGB: break;
    }
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

void colour_from_space(const struct image *image, const struct colour_space *space)
{
    const double knee = space->curve >= CURVE_PQ ? 0.7 : 1; /* HDR highlights roll off above it */
    float linear_table[256];
    for (int i = 0; i < 256; i++) {
        const double linear = to_linear(space, i / 255.0), excess = linear - knee;
        linear_table[i] =
            (float)(excess > 0 ? knee + (1 - knee) * excess / (excess + 1 - knee) : linear);
    }
    const struct chromaticity *rgb = space->primaries;
    const cmsCIExyY white = {space->white.x, space->white.y, 1};
    const cmsCIExyYTRIPLE primaries = {
        {rgb[0].x, rgb[0].y, 1}, {rgb[1].x, rgb[1].y, 1}, {rgb[2].x, rgb[2].y, 1}};
    cmsToneCurve *curve = cmsBuildTabulatedToneCurveFloat(NULL, 256, linear_table);
    if (!curve)
        return;
    convert_colours(
        image, cmsCreateRGBProfile(&white, &primaries, (cmsToneCurve *[]){curve, curve, curve}));
    cmsFreeToneCurve(curve);
}

void colour_from_inks(const struct image *image, struct bytes profile, bool inverted)
{
    if (profile.size == 0 || !convert_cmyk(image, profile, inverted))
        cmyk_to_rgb(image, inverted);
    for (size_t i = 0; i < image_pixel_count(image); i++)
        image->pixels[4 * i + 3] = 255;
}
