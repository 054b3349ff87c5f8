/* Casts a ray at a grid, by a DDA walk over the squares between cells. Along the ray, each square's
 * bilinear surface is a quadratic. */
#include "../vector.h"
#include "storage.h"

/* The ray's component along one horizontal axis. */
typedef struct ray_axis {
    double origin;
    double direction;
    int squares;
    int square; /* the current one */
} ray_axis;

static bool clip(const ray_axis *axis, double *enter, double *leave)
{
    if (axis->direction == 0)
        return axis->origin >= 0 && axis->origin <= axis->squares;
    const double first = -axis->origin / axis->direction,
                 second = (axis->squares - axis->origin) / axis->direction;
    *enter = fmax(*enter, fmin(first, second));
    *leave = fmin(*leave, fmax(first, second));
    return *enter <= *leave;
}

static double position_at(const ray_axis *axis, double distance)
{
    return axis->origin + axis->direction * distance;
}

static double next_crossing(const ray_axis *axis)
{
    return axis->direction == 0
               ? INFINITY
               : (axis->square + (axis->direction > 0) - axis->origin) / axis->direction;
}

/* The smallest root of a t^2 + b t + c in [0, `maximum`], or infinity. The tolerance keeps a ray
 * from slipping between two squares. */
static double first_root(double a, double b, double c, double maximum)
{
    const double discriminant = b * b - 4 * a * c,
                 tolerance = 1e-9 * (maximum < INFINITY ? maximum : 0);
    if (c == 0 || discriminant < 0)
        return c == 0 ? 0 : INFINITY;
    const double q = -(b + copysign(sqrt(discriminant), b)) / 2;
    const double roots[] = {q != 0 ? c / q : INFINITY, a != 0 ? q / a : INFINITY};
    double minimum = INFINITY;
    for (int i = 0; i < 2; i++)
        if (roots[i] >= -tolerance && roots[i] <= maximum + tolerance)
            minimum = fmin(minimum, fmax(roots[i], 0));
    return minimum;
}

tarn_result tarn_grid_cast_ray(const tarn_grid *grid, tarn_vec3 origin, tarn_vec3 direction,
                               float *distance)
{
    if (!grid || !distance || !vec_is_valid(origin) || !vec_is_valid(direction) ||
        !(vec_length(direction) > 1e-18f))
        return TARN_ERROR_ARGUMENT;
    ray_axis x = {origin.x, direction.x, grid->width - 1},
             z = {origin.z, direction.z, grid->height - 1};
    double t = 0, leave = INFINITY;
    if (!clip(&x, &t, &leave) || !clip(&z, &t, &leave))
        return TARN_ERROR_MISS;
    x.square = (int)fmin(fmax(position_at(&x, t), 0), x.squares - 1);
    z.square = (int)fmin(fmax(position_at(&z, t), 0), z.squares - 1);

    while (x.square >= 0 && x.square < x.squares && z.square >= 0 && z.square < z.squares) {
        const float *h = grid->current + z.square * grid->stride + x.square, *g = h + grid->stride;
        const double slope_x = (double)h[1] - h[0], slope_z = (double)g[0] - h[0],
                     twist = (double)g[1] - g[0] - slope_x;
        const double u = position_at(&x, t) - x.square, v = position_at(&z, t) - z.square;
        ray_axis *next_axis = next_crossing(&x) < next_crossing(&z) ? &x : &z;
        const double t_exit = fmax(next_crossing(next_axis), t);
        /* A further distance s along the ray, the surface is a s^2 + b s + c above it. */
        const double a = twist * x.direction * z.direction;
        const double b =
            (slope_x + twist * v) * x.direction + (slope_z + twist * u) * z.direction - direction.y;
        const double c =
            h[0] + slope_x * u + slope_z * v + twist * u * v - (origin.y + direction.y * t);
        const double t_hit = first_root(a, b, c, t_exit - t);
        if (t + t_hit < 1e38) {
            *distance = (float)(t + t_hit);
            return TARN_OK;
        }
        if (t_exit == INFINITY)
            break;
        t = t_exit;
        next_axis->square += next_axis->direction > 0 ? 1 : -1;
    }
    return TARN_ERROR_MISS;
}
