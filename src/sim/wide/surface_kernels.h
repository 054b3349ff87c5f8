/* Vertex data: packed normals, and heights between two steps. */
#ifndef TARN_SIM_WIDE_SURFACE_KERNELS_H
#define TARN_SIM_WIDE_SURFACE_KERNELS_H

/* Normalises (x, y, z), where y is a constant, into three signed 10-bit fields. */
SPECIALISED wide_bits pack_normals(wide x, float y, wide z)
{
    const wide square = wide_mul_add(x, x, wide_mul_add(z, z, wide_set(y * y)));
    const wide inverse = wide_inverse_sqrt(square);
    const wide scale = wide_mul(inverse, wide_set(511.0f));

    /* Adding 1.5 * 2^23 rounds a float and leaves the whole number in its lowest bits. */
    const wide rounder = wide_set(0x1.8p23f);
    const wide_bits field = bits_set(1023);
    const wide_bits nx = bits_and(wide_as_bits(wide_mul_add(x, scale, rounder)), field);
    const wide_bits nz = bits_and(wide_as_bits(wide_mul_add(z, scale, rounder)), field);
    /* y is positive, and the shift pushes the rounder's own bits out. */
    const wide_bits ny = wide_as_bits(wide_mul_add(inverse, wide_set(511.0f * y), rounder));
    return bits_or(bits_or(nx, bits_left(ny, 10)), bits_left(nz, 20));
}

SPECIALISED wide_bits normals_at(tarn_normals kind, const float *here, ptrdiff_t stride)
{
    const wide left = wide_load(here - 1);
    const wide down = wide_load(here + stride);
    if (kind == TARN_NORMALS_CORNER) {
        const wide centre = wide_load(here);
        return pack_normals(wide_sub(left, centre), 1.0f, wide_sub(centre, down));
    }
    return pack_normals(wide_sub(left, wide_load(here + 1)), 2.0f,
                        wide_sub(wide_load(here - stride), down));
}

SPECIALISED void normals_rows(tarn_normals kind, bool streaming, tarn_rows rows,
                              const float *restrict heights, uint32_t *restrict normals)
{
    for (int row = 0; row < rows.count; row++) {
        for (ptrdiff_t x = 0; x < rows.width; x += LANES) {
            const wide_bits packed = normals_at(kind, heights + x, rows.stride);
            if (streaming)
                bits_stream(normals + x, packed);
            else
                bits_store(normals + x, packed);
        }
        heights += rows.stride;
        normals += rows.stride;
    }
    if (streaming)
        bits_end_streaming();
}

static void normals_kernel(tarn_normals kind, bool streaming, tarn_rows rows, const float *heights,
                           uint32_t *normals)
{
    if (kind == TARN_NORMALS_CORNER && streaming)
        normals_rows(TARN_NORMALS_CORNER, true, rows, heights, normals);
    else if (kind == TARN_NORMALS_CORNER)
        normals_rows(TARN_NORMALS_CORNER, false, rows, heights, normals);
    else if (streaming)
        normals_rows(TARN_NORMALS_AVERAGED, true, rows, heights, normals);
    else
        normals_rows(TARN_NORMALS_AVERAGED, false, rows, heights, normals);
}

static void blend_kernel(const float *from, const float *to, float blend, size_t count,
                         float *result)
{
    const wide share = wide_set(blend);
    for (size_t i = 0; i < count; i += LANES) {
        const wide start = wide_load(from + i);
        const wide change = wide_sub(wide_load(to + i), start);
        wide_store(result + i, wide_add(start, wide_mul(change, share)));
    }
}

#endif
