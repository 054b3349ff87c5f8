#include "io/relief.h"

#include <math.h>

static float cell_of(tarn_heights plane, int x, int y)
{
    return plane
        .cells[(y + plane.height) % plane.height * plane.stride + (x + plane.width) % plane.width];
}

tarn_vec3 relief_point(const struct relief *relief, int x, int y)
{
    return (tarn_vec3){relief->corner.x + (float)x * relief->spacing,
                       cell_of(relief->heights, x, y) * relief->height_scale,
                       relief->corner.z + (float)y * relief->spacing};
}

static bool is_water(const struct relief *relief, int x, int y)
{
    const bool inside = x >= 0 && x < relief->heights.width && y >= 0 && y < relief->heights.height;
    return (inside || relief->wraps) &&
           (!relief->speeds.cells || cell_of(relief->speeds, x, y) > 0);
}

/* A central difference, or a one-sided difference beside a wall or an edge. */
static float slope_along(const struct relief *relief, int x, int y, int dx, int dy)
{
    const int back = is_water(relief, x - dx, y - dy), forward = is_water(relief, x + dx, y + dy);
    if (back + forward == 0 || !is_water(relief, x, y))
        return 0;
    const float rise = cell_of(relief->heights, x + forward * dx, y + forward * dy) -
                       cell_of(relief->heights, x - back * dx, y - back * dy);
    return rise * relief->height_scale / (relief->spacing * (float)(back + forward));
}

tarn_vec3 relief_normal(const struct relief *relief, int x, int y)
{
    const double slope_x = slope_along(relief, x, y, 1, 0),
                 slope_z = slope_along(relief, x, y, 0, 1);
    const double length = sqrt(slope_x * slope_x + 1 + slope_z * slope_z);
    return (tarn_vec3){(float)(-slope_x / length), (float)(1 / length), (float)(-slope_z / length)};
}

void relief_draw_normal(tarn_vec3 normal, bool green_down, uint8_t pixel[4])
{
    const float channels[] = {normal.x, green_down ? normal.z : -normal.z, normal.y, 1};
    /* The 0.01 bias keeps nearly level water at 128, whichever way it tilts. */
    for (size_t i = 0; i < COUNT_OF(channels); i++)
        pixel[i] = (uint8_t)(127.5f * channels[i] + 128.01f);
}

void relief_draw_normals(const struct relief *relief, bool green_down, const struct image *image)
{
    uint8_t *pixel = image->pixels;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++, pixel += 4)
            relief_draw_normal(relief_normal(relief, x, y), green_down, pixel);
}

size_t relief_draw_heights(struct floats heights, double scale, const struct image *image)
{
    size_t clipped = 0;
    uint8_t *sample = image->pixels;
    for (int y = 0; y < heights.height; y++) {
        for (int i = 0; i < heights.width * heights.channels; i++) {
            const double fraction = heights.values[y * heights.stride + i] / scale;
            const long grey = 32768 + lround(32767 * fmin(fmax(fraction, -1), 1));
            clipped += fabs(fraction) > 1;
            sample[0] = (uint8_t)(grey >> 8);
            sample[1] = (uint8_t)grey;
            sample += (i + 1) % heights.channels ? 2 : 4;
        }
    }
    return clipped;
}
