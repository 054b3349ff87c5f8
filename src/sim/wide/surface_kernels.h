/* Vertex data: packed normals, and heights between two steps. */
#ifndef TARN_SIM_WIDE_SURFACE_KERNELS_H
#define TARN_SIM_WIDE_SURFACE_KERNELS_H

/* The cells round one vector of heights. `open` is null when there are no walls. */
typedef struct neighbourhood {
    const float *here;
    const float *open;
    ptrdiff_t stride;
} neighbourhood;

/* A mask: 1 for any wave speed that water may have, and 0 for a wall. */
SPECIALISED wide is_water(wide speed)
{
    return wide_min(wide_mul(speed, wide_set(1e6f)), wide_set(1.0f));
}

/* Normalises (x, y, z), where y is a constant, and keeps x and z as signed 16-bit fields. */
SPECIALISED wide_bits pack_normals(wide x, float y, wide z)
{
    const wide square = wide_mul_add(x, x, wide_mul_add(z, z, wide_set(y * y)));
    const wide scale = wide_mul(wide_inverse_sqrt(square), wide_set(TARN_NORMAL_UNIT));

    /* Adding 1.5 * 2^23 rounds a float and leaves the whole number in its lowest bits. */
    const wide rounder = wide_set(0x1.8p23f);
    return bits_join_halves(wide_as_bits(wide_mul_add(x, scale, rounder)),
                            wide_as_bits(wide_mul_add(z, scale, rounder)));
}

/* A neighbour's height, or the cell's own if either is a wall. */
SPECIALISED wide neighbour_height(bool walled, neighbourhood at, ptrdiff_t offset)
{
    const wide there = wide_load(at.here + offset), here = wide_load(at.here);
    if (!walled)
        return there;
    const wide linked = is_water(wide_min(wide_load(at.open), wide_load(at.open + offset)));
    return wide_add(here, wide_mul(wide_sub(there, here), linked));
}

SPECIALISED wide_bits normals_at(tarn_normals kind, bool walled, neighbourhood at)
{
    const wide left = neighbour_height(walled, at, -1),
               down = neighbour_height(walled, at, at.stride);
    if (kind == TARN_NORMALS_CORNER) {
        const wide centre = wide_load(at.here);
        return pack_normals(wide_sub(left, centre), 1.0f, wide_sub(centre, down));
    }
    return pack_normals(wide_sub(left, neighbour_height(walled, at, 1)), 2.0f,
                        wide_sub(neighbour_height(walled, at, -at.stride), down));
}

SPECIALISED void store_normals(bool streaming, uint32_t *normals, wide_bits packed)
{
    if (streaming)
        bits_stream(normals, packed);
    else
        bits_store(normals, packed);
}

SPECIALISED void normals_rows(tarn_normals kind, bool walled, bool streaming, tarn_rows rows,
                              const float *restrict heights, uint32_t *restrict normals)
{
    const ptrdiff_t stride = rows.stride;
    for (ptrdiff_t start = 0; start < rows.count * stride; start += stride)
        for (ptrdiff_t i = start; i < start + rows.width; i += LANES)
            store_normals(
                streaming, normals + i,
                normals_at(kind, walled,
                           (neighbourhood){heights + i, walled ? rows.open + i : NULL, stride}));
    if (streaming)
        bits_end_streaming();
}

static void normals_kernel(tarn_rows rows, const float *heights, tarn_normal_rows out)
{
    if (rows.open)
        normals_rows(out.kind, true, out.streaming, rows, heights, out.normals);
    else if (out.kind == TARN_NORMALS_CORNER)
        normals_rows(TARN_NORMALS_CORNER, false, out.streaming, rows, heights, out.normals);
    else
        normals_rows(TARN_NORMALS_AVERAGED, false, out.streaming, rows, heights, out.normals);
}

SPECIALISED wide blended(const float *from, const float *to, ptrdiff_t at, wide fraction)
{
    const wide start = wide_load(from + at);
    return wide_add(start, wide_mul(wide_sub(wide_load(to + at), start), fraction));
}

static void blend_kernel(const float *from, const float *to, float blend, size_t count,
                         float *result)
{
    for (ptrdiff_t i = 0; i < (ptrdiff_t)count; i += LANES)
        wide_store(result + i, blended(from, to, i, wide_set(blend)));
}

/* Blending each neighbour again costs less than a second trip to memory. */
static void blend_with_normals_kernel(tarn_rows rows, const float *from, const float *to,
                                      float blend, float *result, tarn_normal_rows out)
{
    const wide fraction = wide_set(blend);
    const ptrdiff_t stride = rows.stride;
    for (ptrdiff_t start = 0; start < rows.count * stride; start += stride) {
        for (ptrdiff_t i = start; i < start + rows.width; i += LANES) {
            const wide centre = blended(from, to, i, fraction),
                       left = blended(from, to, i - 1, fraction),
                       down = blended(from, to, i + stride, fraction);
            bits_stream((uint32_t *)result + i, wide_as_bits(centre));
            bits_stream(
                out.normals + i,
                out.kind == TARN_NORMALS_CORNER
                    ? pack_normals(wide_sub(left, centre), 1.0f, wide_sub(centre, down))
                    : pack_normals(wide_sub(left, blended(from, to, i + 1, fraction)), 2.0f,
                                   wide_sub(blended(from, to, i - stride, fraction), down)));
        }
    }
    bits_end_streaming();
}

#endif
