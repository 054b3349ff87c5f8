/* Loads on a body, and their implicit integration over a step.
 *
 * Holding speeds for the step makes nearly every force of a fluid a damper: it acts at a point,
 * along a direction, in proportion to the relative speed that way. The dampers sum to a symmetric 6
 * by 6 matrix C over the body's velocity and spin, which can only take energy out.
 *
 * All is in the shape's own axes, about the centre of mass, and water has density 1. */
#ifndef TARN_SIM_HULLS_DAMPERS_H
#define TARN_SIM_HULLS_DAMPERS_H

#include "../vector.h"

#include <assert.h>
#include <tarn/hull.h>

/* Three linear parts, then three angular. */
typedef struct tarn_vec6 {
    float at[6];
} tarn_vec6;

/* Symmetric: only the lower triangle is kept. */
typedef struct tarn_matrix6 {
    float at[6][6];
} tarn_matrix6;

typedef struct tarn_load {
    tarn_vec6 wrench;     /* at the start of the step */
    tarn_matrix6 damping; /* how that falls as the body's velocity rises */
} tarn_load;

static inline tarn_vec6 tarn_vec6_of(tarn_vec3 linear, tarn_vec3 angular)
{
    return (tarn_vec6){{linear.x, linear.y, linear.z, angular.x, angular.y, angular.z}};
}

static inline tarn_vec6 tarn_jacobian(tarn_vec3 arm, tarn_vec3 direction)
{
    return tarn_vec6_of(direction, vec_cross(arm, direction));
}

static inline void tarn_vec6_add(tarn_vec6 *sum, tarn_vec6 term, float weight)
{
    for (int i = 0; i < 6; i++)
        sum->at[i] += weight * term.at[i];
}

/* sum += weight J J^T */
static inline void tarn_matrix6_add(tarn_matrix6 *sum, tarn_vec6 jacobian, float weight)
{
    assert(weight >= 0);
    for (int row = 0; row < 6; row++)
        for (int column = 0; column <= row; column++)
            sum->at[row][column] += weight * jacobian.at[row] * jacobian.at[column];
}

static inline float tarn_matrix6_at(const tarn_matrix6 *m, int row, int column)
{
    return row >= column ? m->at[row][column] : m->at[column][row];
}

/* `velocity` is that of the point at `arm`, relative to the fluid there. */
static inline void tarn_load_add_damper(tarn_load *load, tarn_vec3 arm, tarn_vec3 direction,
                                        float coefficient, tarn_vec3 velocity)
{
    const tarn_vec6 jacobian = tarn_jacobian(arm, direction);
    tarn_matrix6_add(&load->damping, jacobian, coefficient);
    tarn_vec6_add(&load->wrench, jacobian, -coefficient * vec_dot(velocity, direction));
}

tarn_vec6 tarn_matrix6_apply(const tarn_matrix6 *m, tarn_vec6 vector);

/* Adds dampers that all work against one velocity, times `weight`. */
void tarn_load_add_dampers(tarn_load *load, const tarn_matrix6 *dampers, float weight,
                           tarn_vec6 velocity);

/* Scales the dampers' resistance to travel along a unit vector, and leaves the other five ways. */
void tarn_dampers_scale_along(tarn_matrix6 *dampers, tarn_vec3 way, float factor);

/* Integrates the loads, and `other`, on a body of this inertia, and replaces each load's wrench
 * with its mean over the step. Gives the body's acceleration. */
void tarn_loads_integrate(tarn_load loads[TARN_LOAD_KINDS], tarn_vec6 other,
                          const tarn_matrix6 *inertia, float seconds, tarn_vec6 *acceleration);

#endif
