/* Colour profiles, through Little CMS. */
#include "io/image/colour.h"

#include <stdlib.h>
#include <string.h>

/* With no profile, each ink takes its own share of the paper's light. */
static void mix_inks(const struct image *image, bool inverted)
{
    const unsigned flip = inverted ? 0 : 255;
    for (uint8_t *pixel = image->pixels; pixel < image_row(image, image->height); pixel += 4) {
        const unsigned paper = pixel[3] ^ flip;
        for (int channel = 0; channel < 3; channel++)
            pixel[channel] = (uint8_t)(((pixel[channel] ^ flip) * paper + 127) / 255);
    }
}

#include <lcms2.h>
#include <math.h>

/* Closes the profile. Null, after a warning, if that was null or is no use. */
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

/* Most profiles are one of sRGB's many copies, whose rounding should not touch the pixels. */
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

static bool convert_inks(const struct image *image, struct bytes profile, bool inverted)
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

/* Light, where 1 is a sheet of paper's white. BT.2408 puts that at 203 cd/m^2, or 75% of HLG. */
static double light_of(const struct colour_space *space, double value)
{
    switch (space->curve) {
    case CURVE_POWER: return pow(value, space->power);
    case CURVE_PQ: {
        const double root = pow(value, 32.0 / 2523);
        return 10000.0 / 203 *
               pow(fmax(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root), 8192.0 / 1305);
    }
    case CURVE_HLG:
        return (value <= 0.5 ? value * value / 3
                             : (exp((value - 0.55991073) / 0.17883277) + 0.28466892) / 12) /
               0.265;
    case CURVE_SRGB: break;
    }
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

void colour_from_space(const struct image *image, const struct colour_space *space)
{
    const double knee = space->curve >= CURVE_PQ ? 0.7 : 1; /* highlights are eased in above it */
    float lights[256];
    for (int i = 0; i < 256; i++) {
        const double light = light_of(space, i / 255.0), over = light - knee;
        lights[i] = (float)(over > 0 ? knee + (1 - knee) * over / (over + 1 - knee) : light);
    }
    const struct chromaticity *each = space->primaries;
    const cmsCIExyY white = {space->white.x, space->white.y, 1};
    const cmsCIExyYTRIPLE primaries = {
        {each[0].x, each[0].y, 1}, {each[1].x, each[1].y, 1}, {each[2].x, each[2].y, 1}};
    cmsToneCurve *curve = cmsBuildTabulatedToneCurveFloat(NULL, 256, lights);
    if (!curve)
        return;
    convert_colours(
        image, cmsCreateRGBProfile(&white, &primaries, (cmsToneCurve *[]){curve, curve, curve}));
    cmsFreeToneCurve(curve);
}

void colour_from_inks(const struct image *image, struct bytes profile, bool inverted)
{
    if (profile.size == 0 || !convert_inks(image, profile, inverted))
        mix_inks(image, inverted);
    for (size_t i = 0; i < image_pixel_count(image); i++)
        image->pixels[4 * i + 3] = 255;
}
