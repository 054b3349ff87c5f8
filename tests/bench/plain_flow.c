/* sim/wide/flow_kernels.h explains the arithmetic. Nothing here calls the C library but sqrtf. */
#include "plain_flow.h"

#include <math.h>
#include <string.h>

static inline float minimum(float a, float b)
{
    return a < b ? a : b;
}

static inline float maximum(float a, float b)
{
    return a > b ? a : b;
}

static inline float flushed(float a, float smallest)
{
    return fabsf(a) >= smallest ? a : 0;
}

static inline float half_slope(const float *at, ptrdiff_t step)
{
    const float before = at[0] - at[-step], after = at[step] - at[0];
    return minimum(maximum((before + after) / 4, minimum(maximum(before, after), 0)),
                   maximum(minimum(before, after), 0));
}

static inline float inverse_four_thirds(float a)
{
    uint32_t bits;
    memcpy(&bits, &a, sizeof bits);
    bits = 0x54A23200 - bits / 3;
    float root;
    memcpy(&root, &bits, sizeof root);
    for (int i = 0; i < 2; i++)
        root *= 4.0f / 3 - a * (1.0f / 3) * root * (root * root);
    return root * root * (root * root);
}

struct band {
    struct plain_flow *flow;
    int axis, count;
    float (*row)(const struct plain_flow *flow, int axis, ptrdiff_t first, ptrdiff_t stride);
};

static inline float foam_carried(const float *foam, ptrdiff_t step, float half_courant)
{
    const float size = fabsf(half_courant);
    return size * (2 * size + 0.2f) * (foam[-step] + foam[step] - 2 * foam[0]) -
           half_courant * (foam[step] - foam[-step]);
}

static float outflows_and_foam(const struct plain_flow *flow, int axis, ptrdiff_t first,
                               ptrdiff_t stride)
{
    (void)axis;
    const struct plain_flow f = *flow;
    for (ptrdiff_t i = first; i < first + f.side; i++) {
        const float h = f.depth[i], along_x = half_slope(f.depth + i, 1),
                    along_z = half_slope(f.depth + i, stride);
        const float u_west = f.velocity[0][i], u_east = f.velocity[0][i + 1],
                    v_north = f.velocity[1][i], v_south = f.velocity[1][i + stride];
        const float u2 = u_west + u_east, v2 = v_north + v_south,
                    spreading = u_east - u_west + v_south - v_north,
                    midway = h - (h * spreading + u2 * along_x + v2 * along_z) * f.ratio / 2;
        const float west = minimum(u_west, 0) * maximum(midway - along_x, 0),
                    east = maximum(u_east, 0) * maximum(midway + along_x, 0),
                    north = minimum(v_north, 0) * maximum(midway - along_z, 0),
                    south = maximum(v_south, 0) * maximum(midway + along_z, 0),
                    fraction =
                        h / maximum(maximum((east - west + south - north) * f.ratio, h), 1e-20f);

        const float moved = f.foam[i] + foam_carried(f.foam + i, 1, u2 * f.ratio / 4) +
                            foam_carried(f.foam + i, stride, v2 * f.ratio / 4),
                    per_square = 1 / (h * TARN_GRAVITY + 2),
                    descent = u2 * (f.bed[i - 1] - f.bed[i + 1]) +
                              v2 * (f.bed[i - stride] - f.bed[i + stride]),
                    jump =
                        (-spreading - maximum(descent, 0) / (4 * (h + 0.04f))) * sqrtf(per_square) -
                        0.14f,
                    fall = (u2 * u2 + v2 * v2) / 4 * per_square - 1.1f,
                    thinnest = minimum(minimum(minimum(f.depth[i - 1], f.depth[i + 1]),
                                               minimum(f.depth[i - stride], f.depth[i + stride])),
                                       h),
                    white = minimum(maximum(4 * jump, minimum(0.3f * fall, 0.55f)),
                                    minimum(25 * thinnest, 1));
        f.next_foam[i] = flushed(
            minimum(maximum(moved * f.foam_kept + maximum(white - moved, 0) * f.foam_gain, 0), 1),
            1e-4f);
        f.out[0][i] = west * fraction;
        f.out[1][i] = east * fraction;
        f.out[2][i] = north * fraction;
        f.out[3][i] = south * fraction;
    }
    return 0;
}

static float depths(const struct plain_flow *flow, int axis, ptrdiff_t first, ptrdiff_t stride)
{
    (void)axis;
    const struct plain_flow f = *flow;
    for (ptrdiff_t i = first; i < first + f.side; i++) {
        const float west = f.out[1][i - 1] + f.out[0][i], east = f.out[1][i] + f.out[0][i + 1],
                    north = f.out[3][i - stride] + f.out[2][i],
                    south = f.out[3][i] + f.out[2][i + stride];
        const float gain = (west - east + north - south) * f.ratio + f.depth_error[i],
                    old = f.depth[i], h = flushed(maximum(old + gain, 0), 1e-20f);
        f.flux[0][i] = west;
        f.flux[1][i] = north;
        f.depth[i] = h;
        f.depth_error[i] = flushed(gain - (h - old), 1e-20f);
        f.peak[i] = maximum(f.peak[i], h);
    }
    return 0;
}

static float forecasts(const struct plain_flow *flow, int axis, ptrdiff_t first, ptrdiff_t stride)
{
    const struct plain_flow f = *flow;
    const ptrdiff_t back = axis ? -stride : -1, side = axis ? 1 : stride;
    const float *own = f.velocity[axis], *other = f.velocity[1 - axis];
    for (ptrdiff_t i = first; i < first + f.side; i++) {
        const float u = own[i],
                    v = (other[i] + other[i + side] + other[i + back] + other[i + back + side]) / 4;
        const float behind = f.depth[i + back], ahead = f.depth[i], sum = behind + ahead,
                    push = flushed(f.bed[i + back] - f.bed[i] + (behind - ahead), sum * 0x1p-23f) *
                           (TARN_GRAVITY * f.ratio),
                    per_depth = 4 * fabsf(push) / maximum(sum, TARN_FLOW_DRY),
                    loose = minimum(maximum(u + push, minimum(u, 0) - ahead * per_depth),
                                    maximum(u, 0) + behind * per_depth);
        const float k = f.friction *
                        inverse_four_thirds(maximum(
                            minimum(sum / 2, 1.25f * (loose > 0 ? behind : ahead)), TARN_FLOW_DRY)),
                    half = (1 + k * maximum(sqrtf(u * u + v * v) - fabsf(u), 0)) / 2,
                    kept = 1 / (half + sqrtf(half * half + k * fabsf(loose)));
        const float slope_x = half_slope(own + i, 1), slope_z = half_slope(own + i, stride);
        f.midway[i] = (u + loose * kept) / 2 -
                      f.ratio * (axis ? v * slope_x + u * slope_z : u * slope_x + v * slope_z);
        f.slope[0][i] = slope_x;
        f.slope[1][i] = slope_z;
        f.forced[i] = loose * kept;
        f.kept[i] = kept;
    }
    return 0;
}

static inline float carried(float flux, float u, const float *midway, const float *slope,
                            ptrdiff_t step)
{
    return flux * ((flux > 0 ? midway[-step] + slope[-step] : midway[0] - slope[0]) - u);
}

/* The second part's pass also finds the fastest signal. */
static float velocities(const struct plain_flow *flow, int axis, ptrdiff_t first, ptrdiff_t stride)
{
    const struct plain_flow f = *flow;
    const ptrdiff_t back = axis ? -stride : -1;
    float fastest = 0;
    for (ptrdiff_t i = first; i < first + f.side; i++) {
        const float u = f.velocity[axis][i], *along = f.flux[0] + i, *down = f.flux[1] + i;
        const float west = along[0] + along[back], east = along[1] + along[1 + back],
                    north = down[0] + down[back], south = down[stride] + down[stride + back];
        const float gained =
            carried(west, u, f.midway + i, f.slope[0] + i, 1) -
            carried(east, u, f.midway + i + 1, f.slope[0] + i + 1, 1) +
            carried(north, u, f.midway + i, f.slope[1] + i, stride) -
            carried(south, u, f.midway + i + stride, f.slope[1] + i + stride, stride);
        const float behind = f.depth[i + back], ahead = f.depth[i],
                    mass = maximum(maximum(behind + ahead, (fabsf(west) + fabsf(east) +
                                                            fabsf(north) + fabsf(south)) *
                                                               f.ratio / 2),
                                   TARN_FLOW_DRY),
                    next = f.forced[i] + gained * f.kept[i] * f.ratio / mass,
                    limit = sqrtf(maximum((next > 0 ? behind : ahead) - TARN_FLOW_DRY, 0) *
                                  (625 * TARN_GRAVITY));
        f.next[axis][i] = flushed(minimum(maximum(next, -limit), limit), 1e-9f);
        if (axis)
            fastest =
                maximum(fastest, fabsf(f.next[0][i]) + fabsf(f.next[1][i]) +
                                     sqrtf(2 * TARN_GRAVITY * maximum(ahead - TARN_FLOW_DRY, 0)));
    }
    return fastest;
}

static void run_band(void *job, size_t index)
{
    const struct band *band = job;
    const int side = band->flow->side, piece = (int)index;
    const ptrdiff_t stride = side + 2 * PLAIN_FLOW_RING;
    float fastest = 0;
    for (int z = side * piece / band->count; z < side * (piece + 1) / band->count; z++)
        fastest = maximum(fastest, band->row(band->flow, band->axis, z * stride, stride));
    band->flow->fastest[index] = fastest;
}

static void run(struct band band, tarn_tasks tasks)
{
    const int room = sizeof band.flow->fastest / sizeof *band.flow->fastest;
    band.count = tasks.workers < room ? tasks.workers : room;
    if (band.count > 1)
        tasks.parallel_for(run_band, &band, (size_t)band.count, tasks.context);
    else
        run_band(&band, 0);
}

static void mirror(float *plane, ptrdiff_t side)
{
    const ptrdiff_t stride = side + (ptrdiff_t)2 * PLAIN_FLOW_RING;
    for (ptrdiff_t i = 0; i < side; i++) {
        plane[i - stride] = plane[i];
        plane[i + side * stride] = plane[i + (side - 1) * stride];
        plane[i * stride - 1] = plane[i * stride];
        plane[i * stride + side] = plane[i * stride + side - 1];
    }
}

static void swap(float **a, float **b)
{
    float *kept = *a;
    *a = *b;
    *b = kept;
}

void plain_flow_substep(struct plain_flow *flow, tarn_tasks tasks)
{
    const ptrdiff_t stride = flow->side + 2 * PLAIN_FLOW_RING;
    mirror(flow->bed, flow->side);
    mirror(flow->depth, flow->side);
    mirror(flow->foam, flow->side);
    run((struct band){flow, .row = outflows_and_foam}, tasks);
    run((struct band){flow, .row = depths}, tasks);
    mirror(flow->depth, flow->side);
    for (int axis = 0; axis < 2; axis++) {
        run((struct band){flow, axis, .row = forecasts}, tasks);
        run((struct band){flow, axis, .row = velocities}, tasks);
    }
    for (ptrdiff_t i = 0; i < flow->side; i++)
        flow->next[0][i * stride] = flow->next[1][i] = 0;
    swap(&flow->foam, &flow->next_foam);
    for (int axis = 0; axis < 2; axis++)
        swap(&flow->velocity[axis], &flow->next[axis]);
}

void plain_flow_lay_out(struct plain_flow *f, int side, float *memory)
{
    float **const planes[PLAIN_FLOW_PLANES] = {
        &f->bed,      &f->depth,       &f->depth_error, &f->peak,    &f->foam,   &f->next_foam,
        f->velocity,  f->velocity + 1, f->next,         f->next + 1, f->flux,    f->flux + 1,
        f->out,       f->out + 1,      f->out + 2,      f->out + 3,  &f->midway, f->slope,
        f->slope + 1, &f->forced,      &f->kept};
    const ptrdiff_t stride = side + 2 * PLAIN_FLOW_RING;
    f->side = side;
    for (int i = 0; i < PLAIN_FLOW_PLANES; i++)
        *planes[i] = memory + i * stride * stride + PLAIN_FLOW_RING * (stride + 1);
}
