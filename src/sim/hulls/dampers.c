/* With Z = M^-1 C dt, a step multiplies the velocity by 1 / (1 + Z + Z^2). Like backward Euler,
 * that never reverses a motion, however light the body and however long the step. Unlike it, the
 * force departs from -C v only in the second order of Z, so a boat meets its true resistance. */
#include "dampers.h"

tarn_vec6 tarn_matrix6_apply(const tarn_matrix6 *m, tarn_vec6 vector)
{
    tarn_vec6 product = {{0}};
    for (int row = 0; row < 6; row++)
        for (int column = 0; column < 6; column++)
            product.at[row] += tarn_matrix6_at(m, row, column) * vector.at[column];
    return product;
}

void tarn_load_add_dampers(tarn_load *load, const tarn_matrix6 *dampers, float weight,
                           tarn_vec6 velocity)
{
    tarn_vec6_add(&load->wrench, tarn_matrix6_apply(dampers, velocity), -weight);
    for (int row = 0; row < 6; row++)
        for (int column = 0; column <= row; column++)
            load->damping.at[row][column] += weight * dampers->at[row][column];
}

/* C becomes P C P, where P = I - (1 - sqrt(factor)) t t^T, so it stays positive. */
void tarn_dampers_scale_along(tarn_matrix6 *dampers, tarn_vec3 way, float factor)
{
    const tarn_vec6 t = tarn_vec6_of(way, vec(0, 0, 0)), ct = tarn_matrix6_apply(dampers, t);
    const float removed = 1 - sqrtf(factor), tct = vec_dot(way, vec(ct.at[0], ct.at[1], ct.at[2]));
    for (int i = 0; i < 6; i++)
        for (int j = 0; j <= i; j++)
            dampers->at[i][j] += removed * (removed * tct * t.at[i] * t.at[j] - t.at[i] * ct.at[j] -
                                            ct.at[i] * t.at[j]);
}

/* LDL^T (square-root-free Cholesky), in place in the lower triangle, with 1 / D on the diagonal. */
static void factorise(double a[6][6])
{
    for (int i = 0; i < 6; i++) {
        a[i][i] = 1 / a[i][i];
        for (int row = 5; row > i; row--) {
            const double factor = a[row][i] * a[i][i];
            for (int column = i + 1; column <= row; column++)
                a[row][column] -= factor * a[column][i];
            a[row][i] = factor;
        }
    }
}

static void substitute(double factors[6][6], double b[6])
{
    for (int i = 1; i < 6; i++)
        for (int column = 0; column < i; column++)
            b[i] -= factors[i][column] * b[column];
    for (int i = 5; i >= 0; i--) {
        b[i] *= factors[i][i];
        for (int row = i + 1; row < 6; row++)
            b[i] -= factors[row][i] * b[row];
    }
}

void tarn_loads_integrate(tarn_load loads[TARN_LOAD_KINDS], tarn_vec6 other,
                          const tarn_matrix6 *inertia, float seconds, tarn_vec6 *acceleration)
{
    tarn_matrix6 damping = {{{0}}};
    double y[6], mass[6][6], c[6][6], z[6][6], system[6][6];
    for (int i = 0; i < 6; i++) {
        y[i] = other.at[i];
        for (int kind = 0; kind < TARN_LOAD_KINDS; kind++) {
            y[i] += loads[kind].wrench.at[i];
            for (int j = 0; j < 6; j++)
                damping.at[i][j] += loads[kind].damping.at[i][j];
        }
    }
    for (int i = 0; i < 6; i++) {
        for (int j = 0; j < 6; j++) {
            mass[i][j] = tarn_matrix6_at(inertia, i, j);
            /* The diagonal is enlarged slightly, to outweigh the rounding error. */
            z[i][j] = c[i][j] = seconds * tarn_matrix6_at(&damping, i, j) * (i == j ? 1 + 1e-5 : 1);
            system[i][j] = mass[i][j] + c[i][j];
        }
    }
    /* Each row of z becomes a column of Z. Then (M + C dt + C dt Z) y = F. */
    factorise(mass);
    for (int i = 0; i < 6; i++) {
        substitute(mass, z[i]);
        for (int j = 0; j <= i; j++)
            for (int k = 0; k < 6; k++)
                system[i][j] += z[i][k] * c[k][j];
    }
    factorise(system);
    substitute(system, y);

    /* The acceleration is (1 + Z) y, and the dampers act as if the velocity were Z y dt more. */
    tarn_vec6 lead;
    for (int i = 0; i < 6; i++) {
        double zy = 0;
        for (int k = 0; k < 6; k++)
            zy += z[k][i] * y[k];
        acceleration->at[i] = (float)(y[i] + zy);
        lead.at[i] = (float)(zy * seconds);
    }
    for (int kind = 0; kind < TARN_LOAD_KINDS; kind++)
        tarn_vec6_add(&loads[kind].wrench, tarn_matrix6_apply(&loads[kind].damping, lead), -1);
}
