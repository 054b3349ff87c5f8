/* Casts a ray at a grid. It walks from square to square; along it, each square's bilinear surface
 * is a parabola. */
#include "../vector.h"
#include "storage.h"

/* The ray along one level axis. */
typedef struct axis {
    double origin;
    double direction;
    int squares;
    int square; /* that it is in */
} axis;

static bool clip(const axis *way, double *enter, double *leave)
{
    if (way->direction == 0)
        return way->origin >= 0 && way->origin <= way->squares;
    const double first = -way->origin / way->direction,
                 second = (way->squares - way->origin) / way->direction;
    *enter = fmax(*enter, fmin(first, second));
    *leave = fmin(*leave, fmax(first, second));
    return *enter <= *leave;
}

static double place_at(const axis *way, double distance)
{
    return way->origin + way->direction * distance;
}

static double next_crossing(const axis *way)
{
    return way->direction == 0
               ? INFINITY
               : (way->square + (way->direction > 0) - way->origin) / way->direction;
}

/* The least root of a t^2 + b t + c from 0 to `maximum`, or infinity. The slack keeps a ray from
 * slipping between two squares. */
static double first_root(double a, double b, double c, double maximum)
{
    const double discriminant = b * b - 4 * a * c,
                 slack = 1e-9 * (maximum < INFINITY ? maximum : 0);
    if (c == 0 || discriminant < 0)
        return c == 0 ? 0 : INFINITY;
    const double q = -(b + copysign(sqrt(discriminant), b)) / 2;
    const double roots[] = {q != 0 ? c / q : INFINITY, a != 0 ? q / a : INFINITY};
    double minimum = INFINITY;
    for (int i = 0; i < 2; i++)
        if (roots[i] >= -slack && roots[i] <= maximum + slack)
            minimum = fmin(minimum, fmax(roots[i], 0));
    return minimum;
}

tarn_result tarn_grid_cast_ray(const tarn_grid *grid, tarn_vec3 origin, tarn_vec3 direction,
                               float *distance)
{
    if (!grid || !distance || !vec_is_valid(origin) || !vec_is_valid(direction) ||
        !(vec_length(direction) > 1e-18f))
        return TARN_ERROR_ARGUMENT;
    axis x = {origin.x, direction.x, grid->width - 1},
         z = {origin.z, direction.z, grid->height - 1};
    double at = 0, leave = INFINITY;
    if (!clip(&x, &at, &leave) || !clip(&z, &at, &leave))
        return TARN_ERROR_MISS;
    x.square = (int)fmin(fmax(place_at(&x, at), 0), x.squares - 1);
    z.square = (int)fmin(fmax(place_at(&z, at), 0), z.squares - 1);

    while (x.square >= 0 && x.square < x.squares && z.square >= 0 && z.square < z.squares) {
        const float *h = grid->current + z.square * grid->stride + x.square, *g = h + grid->stride;
        const double across = (double)h[1] - h[0], along = (double)g[0] - h[0],
                     twist = (double)g[1] - g[0] - across;
        const double u = place_at(&x, at) - x.square, v = place_at(&z, at) - z.square;
        axis *turning = next_crossing(&x) < next_crossing(&z) ? &x : &z;
        const double until = fmax(next_crossing(turning), at);
        const double further = first_root(
            twist * x.direction * z.direction,
            (across + twist * v) * x.direction + (along + twist * u) * z.direction - direction.y,
            h[0] + across * u + along * v + twist * u * v - (origin.y + direction.y * at),
            until - at);
        if (at + further < 1e38) {
            *distance = (float)(at + further);
            return TARN_OK;
        }
        if (until == INFINITY)
            break;
        at = until;
        turning->square += turning->direction > 0 ? 1 : -1;
    }
    return TARN_ERROR_MISS;
}
