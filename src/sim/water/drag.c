/* Drag and lift, from the wet faces.
 *
 * A patch of area A that moves at speed u along its normal feels a pressure of k u |u|, as in
 * Newton's theory. Against the motion that is drag, and across it lift. Holding |u| for the step
 * makes each patch a damper, and their sum a symmetric 6 by 6 matrix C over the body's velocity and
 * spin. Backward Euler, (M + C dt) v' = M v, then only ever takes energy out, however light the
 * body and however long the step. */
#include "wetting.h"

#include <assert.h>

/* k, for faces that advance and retreat. A flat plate then has a drag coefficient of 1.12, and a
 * ball of facets half that. */
static const float pressure = 0.42f, suction = 0.14f;
static const float sphere_drag_coefficient = 0.47f;
static const float skin_friction = 0.004f;
/* At a slant, pressure gathers toward the leading edge, which is what turns a plate broadside. */
static const float leading_edge = 0.75f;
/* Drag in u |u| alone never quite stops anything, so below this share of sqrt(g * thickness) it is
 * linear. Whatever is over 1.02 times as dense as water sinks faster than that. */
static const float creeping = 0.3f;
/* Near the surface, waves carry energy off in proportion to u: these are in metres a second for
 * motion up and down, and to the side. */
static const float heave_radiation = 1.3f, surge_radiation = 0.15f;
static const float skin_radiation = 0.01f;

typedef struct dampers {
    tarn_face_listener listener;
    const tarn_wetting *wetting;
    tarn_vec3 through; /* the velocity of the centre of mass through the water */
    float min_speed;
    float wave_depth; /* faces deeper than this make few waves */
    float sliding;    /* skin friction, which is the same along every axis */
    float turning;    /* and likewise its creeping part, which only slows the spin */
    float c[6][6];    /* the lower triangle */
} dampers;

static void add_damper(dampers *sum, tarn_vec3 arm, tarn_vec3 direction, float strength)
{
    assert(strength >= 0);
    const tarn_vec3 lever = vec_cross(arm, direction);
    const float j[6] = {direction.x, direction.y, direction.z, lever.x, lever.y, lever.z};
    for (int row = 0; row < 6; row++)
        for (int column = 0; column <= row; column++)
            sum->c[row][column] += strength * j[row] * j[column];
}

static float wave_making(const dampers *sum, float depth)
{
    const float fraction = depth / sum->wave_depth;
    return 1 / (1 + fraction * fraction * fraction * fraction);
}

static void add_patch(dampers *sum, tarn_vec3 point, tarn_vec3 normal, float area)
{
    const tarn_wetting *wetting = sum->wetting;
    const tarn_vec3 arm = vec_sub(point, wetting->centre_of_mass);
    const tarn_vec3 velocity = vec_add(sum->through, vec_cross(wetting->spin, arm));
    const float speed = maxf(vec_length(velocity), sum->min_speed),
                advance = vec_dot(velocity, normal), upward = vec_dot(normal, wetting->up);
    const float leading = vec_dot(point, vec_along(velocity, normal, -advance)) /
                          (speed * wetting->shape->info.radius);
    const float waves = wave_making(sum, wetting->surface - vec_dot(wetting->up, point));
    const float form =
        maxf((advance > 0 ? pressure : -suction) * advance, suction * sum->min_speed) *
        (1 + leading_edge * clamp(leading, -1, 1));
    /* The waves that it sweeps up are a spring of g for each area, and a late spring gives out as
     * much as this damper takes. */
    const float echo = TARN_GRAVITY * wetting->echo_lag * waves;
    add_damper(sum, arm, normal,
               (form + echo + surge_radiation * waves * (1 - upward * upward)) * area);
    /* Not along the normal, which would brake a boat's sloping bow as if it were heaving. */
    const float heave = wetting->radiation * heave_radiation * waves * upward * upward;
    if (heave > 1e-3f)
        add_damper(sum, arm, wetting->up, heave * area);
    sum->turning += suction * sum->min_speed * area;
    sum->sliding += (skin_friction * speed + skin_radiation * waves) * area;
}

/* A large face's middle would not feel it turn, so that takes the three points of Gauss's rule. */
static void hear_face(tarn_face_listener *listener, const tarn_wet_face *face)
{
    dampers *sum = (dampers *)listener;
    const float area = vec_length(face->area);
    const tarn_vec3 normal = vec_unit(face->area);
    if (area < 0.01f * sum->wetting->shape->area) {
        add_patch(sum, face->centre, normal, area);
        return;
    }
    for (int i = 2; i < face->corner_count; i++) {
        const tarn_vec3 corners[] = {face->corners[0], face->corners[i - 1], face->corners[i]};
        const tarn_vec3 middle =
            vec_scale(vec_add(vec_add(corners[0], corners[1]), corners[2]), 1.0f / 3);
        const float size =
            vec_length(vec_cross(vec_sub(corners[1], corners[0]), vec_sub(corners[2], corners[0])));
        for (int k = 0; k < 3; k++)
            add_patch(sum, vec_mix(middle, corners[k], 0.5f), normal, size / 6);
    }
}

/* Facets would give a sphere a favourite way up, and a grip on the water that it hasn't. */
static tarn_cut wet_sphere(dampers *sum)
{
    const tarn_wetting *wetting = sum->wetting;
    const float r = wetting->shape->rounding, cap = clamp(wetting->surface + r, 0, 2 * r);
    const float fraction = cap / (2 * r), great_circle = TARN_PI * r * r;
    const tarn_cut cut = {
        .volume = TARN_PI * cap * cap * (r - cap / 3),
        .centroid = vec_scale(wetting->up, -0.75f * (2 * r - cap) * (2 * r - cap) / (3 * r - cap)),
        .wet_area = 4 * great_circle * fraction,
        .waterplane_area = TARN_PI * cap * (2 * r - cap)};
    const tarn_vec3 arm = vec_scale(wetting->centre_of_mass, -1);
    const float speed = vec_length(vec_add(sum->through, vec_cross(wetting->spin, arm)));
    const float form =
        sphere_drag_coefficient / 2 * great_circle * fraction * maxf(speed, sum->min_speed);
    const float grip = (skin_friction * vec_length(wetting->spin) * r + suction * sum->min_speed) *
                       cut.wet_area * r * r * 2 / 3;
    const float echo =
        TARN_GRAVITY * wetting->echo_lag * wave_making(sum, wetting->surface) * cut.wet_area / 3;
    for (int axis = 0; axis < 3; axis++) {
        add_damper(sum, arm, vec_axis(axis), form + echo + surge_radiation * cut.waterplane_area);
        sum->c[3 + axis][3 + axis] += grip;
    }
    add_damper(sum, arm, wetting->up,
               wetting->radiation * heave_radiation / 2 * cut.waterplane_area);
    return cut;
}

/* Solves a x = b in place, by Cholesky's method without roots. Reads the lower triangle. */
static void solve(double a[6][6], double b[6])
{
    for (int i = 0; i < 6; i++) {
        for (int row = 5; row > i; row--) {
            const double factor = a[row][i] / a[i][i];
            for (int column = i + 1; column <= row; column++)
                a[row][column] -= factor * a[column][i];
            b[row] -= factor * b[i];
        }
    }
    for (int i = 5; i >= 0; i--) {
        for (int row = i + 1; row < 6; row++)
            b[i] -= a[row][i] * b[row];
        b[i] /= a[i][i];
    }
}

static tarn_wrench step_implicitly(const dampers *sum, float mass)
{
    assert(mass > 0 && sum->sliding >= 0);
    const tarn_wetting *wetting = sum->wetting;
    const tarn_shape_info *info = &wetting->shape->info;
    const double density = (double)mass / info->volume;
    double m[6][6] = {{0}}, a[6][6], before[6], after[6] = {0}, change[6] = {0};
    for (int i = 0; i < 3; i++) {
        m[i][i] = mass;
        for (int j = 0; j < 3; j++)
            m[3 + i][3 + j] = density * info->inertia[i][j];
        before[i] = vec_part(sum->through, i);
        before[3 + i] = vec_part(wetting->spin, i);
    }
    for (int i = 0; i < 6; i++) {
        for (int j = 0; j < 6; j++) {
            /* Skin friction is spread as the mass is. The last term outweighs rounding in C. */
            a[i][j] = m[i][j] * (1 + (double)wetting->seconds *
                                         (sum->sliding + (i < 3 ? 0 : sum->turning)) / mass) +
                      wetting->seconds * sum->c[i][j] * (i == j ? 1 + 1e-5 : 1);
            after[i] += m[i][j] * before[j];
        }
    }
    solve(a, after);
    for (int i = 0; i < 6; i++)
        for (int j = 0; j < 6; j++)
            change[i] += m[i][j] * (after[j] - before[j]) / wetting->seconds;
    return (tarn_wrench){vec((float)change[0], (float)change[1], (float)change[2]),
                         vec((float)change[3], (float)change[4], (float)change[5])};
}

tarn_wrench tarn_wetting_drag(const tarn_wetting *wetting, float mass, tarn_cut *cut)
{
    *cut = (tarn_cut){0};
    if (tarn_wetting_is_dry(wetting))
        return (tarn_wrench){0};
    const tarn_shape *shape = wetting->shape;
    const float thickness = 3 * shape->info.volume / shape->area; /* a sphere's radius */
    dampers sum = {.listener = {hear_face},
                   .wetting = wetting,
                   .through = vec_sub(wetting->velocity, wetting->flow),
                   .min_speed = creeping * sqrtf(TARN_GRAVITY * thickness),
                   .wave_depth = 2 * thickness};
    *cut = shape->kind == TARN_SHAPE_SPHERE ? wet_sphere(&sum)
                                            : tarn_wetting_cut(wetting, &sum.listener);
    return cut->wet_area > 0 ? step_implicitly(&sum, mass) : (tarn_wrench){0};
}
