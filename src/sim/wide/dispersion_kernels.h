/* Non-hydrostatic pressure: the Serre-Green-Naghdi equations over a mild slope, with the improved
 * dispersion of Bonneton, Chazel, Lannes, Marche and Tissier (2011). There is one unknown in each
 * cell, Q: alpha times the depth-integrated non-hydrostatic pressure, over density and gravity.
 *
 *     Du/Dt = -g grad(level) - g G(Q) / (alpha h)         G(Q) = grad(Q) + 3 Q grad(bed) / (2 h)
 *     3 Q / (alpha h^3) - D(G(Q) / h) = D(grad(level)) + N / g
 *     N = div(u)^2 + du_i/dx_j du_j/dx_i + 3 u_i u_j d2(bed)/dx_i dx_j / (2 h)
 *
 * D is the divergence that is minus G's adjoint. So the matrix is symmetric, and small waves keep
 * their energy flux as they shoal. Here the equation is multiplied by the cell size squared.
 *
 * A front that grows too steep is made hydrostatic, with the water round it (Smit, Zijlema and
 * Stelling 2013). It then becomes a bore, which loses energy as a real one does. */
#ifndef TARN_SIM_WIDE_DISPERSION_KERNELS_H
#define TARN_SIM_WIDE_DISPERSION_KERNELS_H

#include "flow_kernels.h"

/* In cells: water that is shallower than this is hydrostatic. */
#define DISPERSION_MIN_DEPTH 0.02f

/* A row of faces. Each lies between the cell behind it and the cell ahead. A closed face has zeros.
 */
typedef struct face_row {
    float inverse_depth[FLOW_LINE];
    float tilt[FLOW_LINE]; /* G gives the cell ahead the weight 1 + tilt, and the other 1 - tilt */
    float rise[FLOW_LINE]; /* of the level */
} face_row;

/* A face is open where the two cells' water overlaps. Only those from `first_open` to `end_open`
 * may be. */
static inline void measure_faces(const tarn_flow_planes *planes, float min_depth, ptrdiff_t first,
                                 ptrdiff_t back, int count, int first_open, int end_open,
                                 face_row *restrict out)
{
    const float *depth = planes->depth + first, *bed = planes->bed + first;
    for (int i = 0; i < end_open && i < count; i += LANES) {
        const wide behind = wide_load(depth + i + back), ahead = wide_load(depth + i),
                   step = wide_sub(wide_load(bed + i), wide_load(bed + i + back)),
                   depth_sum = wide_add(behind, ahead);
        const wide overlap = wide_min(wide_sub(behind, wide_positive(step)),
                                      wide_add(ahead, wide_negative(step))),
                   is_open = wide_sub(overlap, wide_set(min_depth));
        const wide inverse_depth = wide_select(
            is_open, wide_div(wide_set(2), wide_max(depth_sum, wide_set(min_depth))), wide_set(0));
        const wide rise =
            wide_flush(wide_add(step, wide_sub(ahead, behind)), wide_scale(depth_sum, 0x1p-23f));
        wide_store(out->inverse_depth + i, inverse_depth);
        wide_store(out->tilt + i, wide_clamp(wide_mul(wide_scale(step, 0.75f), inverse_depth),
                                             wide_set(-1), wide_set(1)));
        wide_store(out->rise + i, wide_select(is_open, rise, wide_set(0)));
    }
    for (int i = 0; i < first_open; i++)
        out->inverse_depth[i] = out->tilt[i] = out->rise[i] = 0;
    for (int i = end_open; i < count; i++)
        out->inverse_depth[i] = out->tilt[i] = out->rise[i] = 0;
}

/* The faces to the west of a row of a block's cells, and one more. The flow's own edges are closed.
 */
static inline void measure_west_faces(const tarn_flow_planes *planes, float min_depth,
                                      tarn_block block, int z, int count, face_row *out)
{
    measure_faces(planes, min_depth, z * planes->stride + block.x, -1, count + 1, block.x == 0,
                  planes->width - block.x, out);
}

static inline void measure_north_faces(const tarn_flow_planes *planes, float min_depth,
                                       tarn_block block, int z, int count, face_row *out)
{
    measure_faces(planes, min_depth, z * planes->stride + block.x, -planes->stride, count, 0,
                  z > 0 && z < planes->height ? planes->width - block.x : 0, out);
}

/* The three rows of faces round a row of cells. */
typedef struct surrounding_faces {
    const face_row *west, *north, *south;
} surrounding_faces;

/* Each cell has a breaking index. It is TARN_BREAKING where a front is too steep, and falls off
 * with time and distance. From 1 up the water is hydrostatic. A front breaks when the surface rises
 * at a good fraction of the wave speed, and goes on breaking while it is a strong jump. */
static inline void track_breaking(const tarn_flow_planes *planes, tarn_flow_substep constants,
                                  surrounding_faces faces, ptrdiff_t first, int count)
{
    /* Tuned to Hansen and Svendsen's plunging breakers. */
    const float onset_rise = 0.5f; /* of the wave speed */
    const float resolving_cells =
        2.5f; /* to a depth: with fewer, a front can't be as steep as that */
    const float sustaining_jump = 0.08f; /* the convergence across a cell, over the wave speed */
    const float sustaining_index = 0.5f;
    const float reach = 1,
                duration = 2; /* for the index to fall by 1, in depths and in sqrt(depth / g) */
    const float max_slope = 1;
    const ptrdiff_t stride = planes->stride;
    const float *u = planes->u + first, *v = planes->v + first, *index = planes->breaking + first;
    for (int i = 0; i < count; i += LANES) {
        const wide u_west = wide_load(u + i), u_east = wide_load(u + i + 1),
                   v_north = wide_load(v + i), v_south = wide_load(v + i + stride);
        const wide h = wide_max(wide_load(planes->depth + first + i),
                                wide_set(DISPERSION_MIN_DEPTH * constants.cell_size)),
                   cells_deep = wide_scale(h, 1 / constants.cell_size),
                   speed = wide_sqrt(wide_scale(h, TARN_GRAVITY)),
                   depths_per_cell = wide_div(wide_set(constants.cell_size), h);
        /* The surface rises as the water converges, and as it climbs the bed. */
        const wide climb = wide_add(wide_add(wide_mul(u_west, wide_load(faces.west->tilt + i)),
                                             wide_mul(u_east, wide_load(faces.west->tilt + i + 1))),
                                    wide_add(wide_mul(v_north, wide_load(faces.north->tilt + i)),
                                             wide_mul(v_south, wide_load(faces.south->tilt + i)))),
                   convergence =
                       wide_add(wide_add(wide_sub(u_west, u_east), wide_sub(v_north, v_south)),
                                wide_scale(climb, 2.0f / 3));
        const wide own = wide_load(index + i),
                   nearby = wide_max(
                       wide_max(wide_load(index + i - 1), wide_load(index + i + 1)),
                       wide_max(wide_load(index + i - stride), wide_load(index + i + stride)));
        const wide steepness = wide_max(wide_abs(wide_load(faces.west->rise + i)),
                                        wide_abs(wide_load(faces.north->rise + i)));
        const wide starts =
                       wide_max(wide_sub(wide_mul(convergence,
                                                  wide_max(cells_deep, wide_set(resolving_cells))),
                                         wide_scale(speed, onset_rise)),
                                wide_sub(steepness, wide_set(max_slope * constants.cell_size))),
                   goes_on = wide_sub(convergence, wide_scale(speed, sustaining_jump)),
                   breaks = wide_select(wide_sub(own, wide_set(sustaining_index)), goes_on, starts);
        const wide spread = wide_max(own, wide_sub(nearby, wide_scale(depths_per_cell, 1 / reach))),
                   decayed = wide_sub(spread, wide_scale(wide_mul(speed, depths_per_cell),
                                                         constants.ratio / duration));
        wide_store(planes->next_breaking + first + i,
                   wide_select(breaks, wide_set(TARN_BREAKING), wide_positive(decayed)));
    }
}

/* N, times the cell size squared. The bed's curvature comes from the tilts, which are limited. */
static inline wide velocity_terms(const tarn_flow_planes *planes, surrounding_faces faces,
                                  ptrdiff_t cell, int i, wide inverse_h)
{
    const ptrdiff_t stride = planes->stride;
    const float *u = planes->u + cell, *v = planes->v + cell, *bed = planes->bed + cell;
    const wide u_x = wide_sub(wide_load(u + 1), wide_load(u)),
               v_z = wide_sub(wide_load(v + stride), wide_load(v)), divergence = wide_add(u_x, v_z);
    /* Four times their values. */
    const wide u_z = wide_sub(wide_add(wide_load(u + stride), wide_load(u + stride + 1)),
                              wide_add(wide_load(u - stride), wide_load(u - stride + 1))),
               v_x = wide_sub(wide_add(wide_load(v + 1), wide_load(v + stride + 1)),
                              wide_add(wide_load(v - 1), wide_load(v + stride - 1))),
               bed_xz =
                   wide_sub(wide_sub(wide_load(bed + stride + 1), wide_load(bed + stride - 1)),
                            wide_sub(wide_load(bed - stride + 1), wide_load(bed - stride - 1)));
    const wide strain = wide_add(
        wide_add(wide_mul(divergence, divergence), wide_scale(wide_mul(u_z, v_x), 1.0f / 8)),
        wide_add(wide_mul(u_x, u_x), wide_mul(v_z, v_z)));
    const wide u2 = wide_add(wide_load(u), wide_load(u + 1)),
               v2 = wide_add(wide_load(v), wide_load(v + stride)),
               tilt_x =
                   wide_sub(wide_load(faces.west->tilt + i + 1), wide_load(faces.west->tilt + i)),
               tilt_z =
                   wide_sub(wide_load(faces.south->tilt + i), wide_load(faces.north->tilt + i)),
               twist = wide_clamp(wide_mul(wide_scale(bed_xz, 0.75f / 4), inverse_h), wide_set(-1),
                                  wide_set(1));
    const wide curvature = wide_add(
        wide_scale(wide_add(wide_mul(wide_mul(u2, u2), tilt_x), wide_mul(wide_mul(v2, v2), tilt_z)),
                   0.5f),
        wide_mul(wide_mul(u2, v2), twist));
    return wide_add(strain, curvature);
}

/* A cell's row of the matrix and of the right-hand side, as its faces add to them. */
typedef struct equation {
    wide row_sum, source, openness;
} equation;

/* `side` is 1 if the cell is ahead of the face, and -1 if it is behind. */
static inline void add_face(equation *sum, const face_row *faces, int i, float side)
{
    const wide inverse_depth = wide_load(faces->inverse_depth + i),
               tilt = wide_scale(wide_load(faces->tilt + i), side),
               weight = wide_add(wide_set(1), tilt);
    sum->row_sum =
        wide_add(sum->row_sum, wide_mul(wide_mul(weight, wide_add(tilt, tilt)), inverse_depth));
    sum->source =
        wide_sub(sum->source, wide_mul(weight, wide_scale(wide_load(faces->rise + i), side)));
    sum->openness = wide_add(sum->openness, inverse_depth);
}

static inline wide coupling_of(const face_row *faces, int i)
{
    const wide tilt = wide_load(faces->tilt + i);
    return wide_mul(wide_sub(wide_set(1), wide_mul(tilt, tilt)),
                    wide_load(faces->inverse_depth + i));
}

/* Also extrapolates the last two pressures, as the solver's first guess. */
static inline void assemble_row(const tarn_flow_planes *planes, tarn_flow_substep constants,
                                surrounding_faces faces, ptrdiff_t first, int count)
{
    const float min_non_hydrostatic = 1e-5f, cell_area = constants.cell_size * constants.cell_size;
    const tarn_linear_system *system = &planes->pressure;
    for (int i = 0; i < count; i += LANES) {
        const ptrdiff_t cell = first + i;
        const wide inverse_h = wide_div(
                       wide_set(1), wide_max(wide_load(planes->depth + cell),
                                             wide_set(DISPERSION_MIN_DEPTH * constants.cell_size))),
                   non_hydrostatic = wide_sub(wide_set(1), wide_load(planes->next_breaking + cell));
        const wide stiffness = wide_mul(
            wide_scale(wide_mul(inverse_h, inverse_h), 3 * cell_area / TARN_DISPERSION_ALPHA),
            inverse_h);
        equation sum = {
            wide_div(stiffness, wide_max(non_hydrostatic, wide_set(min_non_hydrostatic))),
            wide_scale(velocity_terms(planes, faces, cell, i, inverse_h), 1 / TARN_GRAVITY),
            wide_set(0)};
        add_face(&sum, faces.west, i, 1);
        add_face(&sum, faces.west, i + 1, -1);
        add_face(&sum, faces.north, i, 1);
        add_face(&sum, faces.south, i, -1);
        const wide last = wide_load(system->solution + cell),
                   guess = wide_add(
                       last, wide_scale(wide_sub(last, wide_load(planes->previous_pressure + cell)),
                                        constants.extrapolation));
        wide_store(system->coupling_x + cell, coupling_of(faces.west, i));
        wide_store(system->coupling_z + cell, coupling_of(faces.north, i));
        wide_store(system->row_sum + cell, wide_select(sum.openness, sum.row_sum, wide_set(0)));
        wide_store(system->source + cell, wide_select(sum.openness, sum.source, wide_set(0)));
        wide_store(system->solution + cell,
                   wide_select(wide_min(sum.openness, non_hydrostatic), guess, wide_set(0)));
        wide_store(planes->previous_pressure + cell, last);
    }
}

static void flow_assemble_kernel(const tarn_flow_planes *planes, const tarn_flow_substep *substep,
                                 tarn_block block)
{
    const tarn_flow_planes p = *planes;
    const float min_depth = DISPERSION_MIN_DEPTH * substep->cell_size;
    const int count = (block.width + LANES - 1) / LANES * LANES;
    face_row west, across[2];
    measure_north_faces(&p, min_depth, block, block.z, count, &across[block.z % 2]);
    for (int z = block.z; z < block.z + block.height; z++) {
        const surrounding_faces faces = {&west, &across[z % 2], &across[1 - z % 2]};
        measure_west_faces(&p, min_depth, block, z, count, &west);
        measure_north_faces(&p, min_depth, block, z + 1, count, &across[1 - z % 2]);
        track_breaking(&p, *substep, faces, z * p.stride + block.x, count);
        assemble_row(&p, *substep, faces, z * p.stride + block.x, count);
    }
}

/* Water can't pull, so the pressure is never below minus the hydrostatic. */
static inline wide bounded_pressure(const tarn_flow_planes *planes, ptrdiff_t cell)
{
    const float max_over_hydrostatic = 4;
    const wide h = wide_load(planes->depth + cell),
               hydrostatic = wide_scale(wide_mul(h, h), TARN_DISPERSION_ALPHA / 2);
    return wide_clamp(wide_load(planes->pressure.solution + cell),
                      wide_sub(wide_set(0), hydrostatic),
                      wide_scale(hydrostatic, max_over_hydrostatic));
}

static inline wide head_drop(const face_row *faces, int i, wide behind, wide ahead)
{
    const wide difference = wide_sub(wide_sub(behind, ahead),
                                     wide_mul(wide_load(faces->tilt + i), wide_add(behind, ahead)));
    return wide_mul(difference,
                    wide_scale(wide_load(faces->inverse_depth + i), 1 / TARN_DISPERSION_ALPHA));
}

/* The pressure's force at each face, as the drop in level that would give it. */
static void flow_head_drops_kernel(const tarn_flow_planes *planes, const tarn_flow_substep *substep,
                                   tarn_block block)
{
    const tarn_flow_planes p = *planes;
    const float min_depth = DISPERSION_MIN_DEPTH * substep->cell_size;
    const int count = (block.width + LANES - 1) / LANES * LANES;
    face_row west, north;
    for (int z = block.z; z < block.z + block.height; z++) {
        measure_west_faces(&p, min_depth, block, z, count - 1, &west);
        measure_north_faces(&p, min_depth, block, z, count, &north);
        for (int i = 0; i < count; i += LANES) {
            const ptrdiff_t cell = z * p.stride + block.x + i;
            const wide here = bounded_pressure(&p, cell);
            wide_store(p.head_drop_x + cell,
                       head_drop(&west, i, bounded_pressure(&p, cell - 1), here));
            wide_store(p.head_drop_z + cell,
                       head_drop(&north, i, bounded_pressure(&p, cell - p.stride), here));
        }
    }
}

/* With `is_residual`, it writes that in place of a sweep of Jacobi's. A cell with an empty row
 * stays 0. */
SPECIALISED void jacobi_rows(const tarn_linear_system *given, tarn_jacobi_sweep sweep,
                             int first_row, int end_row, bool is_residual)
{
    const tarn_linear_system system = *given;
    const ptrdiff_t stride = system.stride;
    for (ptrdiff_t first = first_row * stride; first < end_row * stride; first += stride) {
        for (ptrdiff_t i = first; i < first + system.width; i += LANES) {
            const float *at = sweep.from + i;
            const wide here = wide_load(at), row_sum = wide_load(system.row_sum + i),
                       west = wide_load(system.coupling_x + i),
                       east = wide_load(system.coupling_x + i + 1),
                       north = wide_load(system.coupling_z + i),
                       south = wide_load(system.coupling_z + i + stride);
            const wide along_x = wide_add(wide_mul(west, wide_sub(wide_load(at - 1), here)),
                                          wide_mul(east, wide_sub(wide_load(at + 1), here))),
                       along_z = wide_add(wide_mul(north, wide_sub(wide_load(at - stride), here)),
                                          wide_mul(south, wide_sub(wide_load(at + stride), here))),
                       residual =
                           wide_add(wide_sub(wide_load(system.source + i), wide_mul(row_sum, here)),
                                    wide_add(along_x, along_z));
            if (is_residual) {
                wide_store(sweep.to + i, residual);
                continue;
            }
            const wide diagonal = wide_add(row_sum,
                                           wide_add(wide_add(west, east), wide_add(north, south))),
                       next =
                           wide_add(here, wide_div(wide_scale(residual, sweep.weight),
                                                   wide_select(diagonal, diagonal, wide_set(1))));
            wide_store(
                sweep.to + i,
                wide_select(diagonal, wide_flush(next, wide_set(sweep.min_value)), wide_set(0)));
        }
    }
}

static void jacobi_kernel(const tarn_linear_system *system, tarn_jacobi_sweep sweep, int first_row,
                          int end_row)
{
    if (sweep.weight == 0)
        jacobi_rows(system, sweep, first_row, end_row, true);
    else
        jacobi_rows(system, sweep, first_row, end_row, false);
}

#endif
