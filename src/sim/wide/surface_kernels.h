/* Vertex data: packed normals, and heights between two steps. */
#ifndef TARN_SIM_WIDE_SURFACE_KERNELS_H
#define TARN_SIM_WIDE_SURFACE_KERNELS_H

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

SPECIALISED wide_bits normals_at(tarn_normals kind, const float *here, ptrdiff_t stride)
{
    const wide left = wide_load(here - 1), down = wide_load(here + stride);
    if (kind == TARN_NORMALS_CORNER) {
        const wide centre = wide_load(here);
        return pack_normals(wide_sub(left, centre), 1.0f, wide_sub(centre, down));
    }
    return pack_normals(wide_sub(left, wide_load(here + 1)), 2.0f,
                        wide_sub(wide_load(here - stride), down));
}

SPECIALISED void put_normals(bool streaming, uint32_t *normals, wide_bits packed)
{
    if (streaming)
        bits_stream(normals, packed);
    else
        bits_store(normals, packed);
}

SPECIALISED void normals_rows(tarn_normals kind, bool streaming, tarn_rows rows,
                              const float *restrict heights, uint32_t *restrict normals)
{
    const ptrdiff_t stride = rows.stride;
    for (ptrdiff_t start = 0; start < rows.count * stride; start += stride)
        for (ptrdiff_t i = start; i < start + rows.width; i += LANES)
            put_normals(streaming, normals + i, normals_at(kind, heights + i, stride));
    if (streaming)
        bits_end_streaming();
}

static void normals_kernel(tarn_rows rows, const float *heights, tarn_normal_rows out)
{
    if (out.kind == TARN_NORMALS_CORNER)
        normals_rows(TARN_NORMALS_CORNER, out.streaming, rows, heights, out.normals);
    else
        normals_rows(TARN_NORMALS_AVERAGED, out.streaming, rows, heights, out.normals);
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
