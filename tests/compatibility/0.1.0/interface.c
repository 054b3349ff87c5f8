/* Every function, constant and struct of the public headers, as a program built against them has
 * them. */
#include <tarn/tarn.h>

#define VALUE(name, value) _Static_assert((name) == (value), #name)
/* Layouts are those of 64-bit systems. */
#define SIZE(type, size) _Static_assert(sizeof(void *) != 8 || sizeof(type) == (size), #type)
#define FIELD(type, field, offset) \
    _Static_assert(sizeof(void *) != 8 || offsetof(type, field) == (offset), #field)
/* Only one of the same type compiles, and only one that is still there links. */
#define FUNCTION(name, type) \
    _Generic(name, type : (void (*)(void))(name)) /* NOLINT: a type takes no brackets */

VALUE(TARN_OK, 0);
VALUE(TARN_ERROR_ARGUMENT, 1);
VALUE(TARN_ERROR_MEMORY, 2);
VALUE(TARN_ERROR_GRID_SIZE, 3);
VALUE(TARN_ERROR_UNSTABLE, 4);
VALUE(TARN_ERROR_OUTSIDE, 5);
VALUE(TARN_ERROR_SIMD, 6);
VALUE(TARN_ERROR_MESH_OPEN, 7);
VALUE(TARN_ERROR_MESH_FLAT, 8);
VALUE(TARN_ERROR_MESH_SIZE, 9);
VALUE(TARN_ERROR_NO_BODY, 10);
VALUE(TARN_ERROR_NO_WATER, 11);
VALUE(TARN_ERROR_TOO_LARGE, 12);
VALUE(TARN_ERROR_FULL, 13);
VALUE(TARN_ERROR_MISS, 14);
VALUE(TARN_SIMD_AUTO, 0);
VALUE(TARN_SIMD_SCALAR, 1);
VALUE(TARN_SIMD_SSE2, 2);
VALUE(TARN_SIMD_AVX2, 3);
VALUE(TARN_SIMD_NEON, 4);
VALUE(TARN_RULE_WAVE, 0);
VALUE(TARN_RULE_FOAM, 1);
VALUE(TARN_RULE_RIPPLE, 2);
VALUE(TARN_RULE_SHALLOW, 3);
VALUE(TARN_EDGES_FIXED, 0);
VALUE(TARN_EDGES_REFLECT, 1);
VALUE(TARN_EDGES_WRAP, 2);
VALUE(TARN_EDGES_ABSORB, 3);
VALUE(TARN_BRUSH_CYLINDER, 0);
VALUE(TARN_BRUSH_SINE_BLOB, 1);
VALUE(TARN_BRUSH_WARP, 2);
VALUE(TARN_BRUSH_BOX, 3);
VALUE(TARN_POOL_BOX, 0);
VALUE(TARN_POOL_ROUND, 1);
VALUE(TARN_POOL_MASK, 2);
VALUE(TARN_POOL_HEIGHTS, 0);
VALUE(TARN_POOL_LEVELS, 1);
VALUE(TARN_IMPACT_WATER, 0);
VALUE(TARN_IMPACT_LAND, 1);
VALUE(TARN_IMPACT_BODY, 2);
VALUE(TARN_SHAPE_BOX, 0);
VALUE(TARN_SHAPE_SPHERE, 1);
VALUE(TARN_SHAPE_CAPSULE, 2);
VALUE(TARN_SHAPE_MESH, 3);
VALUE(TARN_NORMALS_NONE, 0);
VALUE(TARN_NORMALS_CORNER, 1);
VALUE(TARN_NORMALS_AVERAGED, 2);

SIZE(tarn_allocator, 24);
FIELD(tarn_allocator, allocate, 0);
FIELD(tarn_allocator, release, 8);
FIELD(tarn_allocator, context, 16);
SIZE(tarn_tasks, 24);
FIELD(tarn_tasks, parallel_for, 0);
FIELD(tarn_tasks, context, 8);
FIELD(tarn_tasks, workers, 16);
SIZE(tarn_runtime, 80);
FIELD(tarn_runtime, allocator, 0);
FIELD(tarn_runtime, tasks, 24);
FIELD(tarn_runtime, simd, 48);
SIZE(tarn_place, 8);
FIELD(tarn_place, x, 0);
FIELD(tarn_place, z, 4);
SIZE(tarn_vec3, 12);
FIELD(tarn_vec3, x, 0);
FIELD(tarn_vec3, y, 4);
FIELD(tarn_vec3, z, 8);
SIZE(tarn_body_id, 8);
FIELD(tarn_body_id, index, 0);
FIELD(tarn_body_id, generation, 4);
SIZE(tarn_quat, 16);
FIELD(tarn_quat, x, 0);
FIELD(tarn_quat, y, 4);
FIELD(tarn_quat, z, 8);
FIELD(tarn_quat, w, 12);
SIZE(tarn_body_def, 112);
FIELD(tarn_body_def, shape, 0);
FIELD(tarn_body_def, density, 8);
FIELD(tarn_body_def, position, 12);
FIELD(tarn_body_def, orientation, 24);
FIELD(tarn_body_def, velocity, 40);
FIELD(tarn_body_def, spin, 52);
SIZE(tarn_body_state, 92);
FIELD(tarn_body_state, position, 0);
FIELD(tarn_body_state, orientation, 12);
FIELD(tarn_body_state, velocity, 28);
FIELD(tarn_body_state, spin, 40);
FIELD(tarn_body_state, volume, 52);
FIELD(tarn_body_state, submerged_volume, 56);
SIZE(tarn_caustics_def, 68);
FIELD(tarn_caustics_def, width, 0);
FIELD(tarn_caustics_def, height, 4);
FIELD(tarn_caustics_def, spacing, 8);
FIELD(tarn_caustics_def, depth, 12);
FIELD(tarn_caustics_def, sun, 16);
FIELD(tarn_caustics_def, index, 28);
FIELD(tarn_caustics_def, rays, 32);
SIZE(tarn_facet, 16);
FIELD(tarn_facet, slope_x, 0);
FIELD(tarn_facet, slope_z, 4);
FIELD(tarn_facet, height, 8);
FIELD(tarn_facet, light, 12);
SIZE(tarn_mask, 16);
FIELD(tarn_mask, values, 0);
FIELD(tarn_mask, width, 8);
FIELD(tarn_mask, height, 12);
SIZE(tarn_speed_map, 16);
FIELD(tarn_speed_map, values, 0);
FIELD(tarn_speed_map, width, 8);
FIELD(tarn_speed_map, height, 12);
SIZE(tarn_stroke, 20);
FIELD(tarn_stroke, from, 0);
FIELD(tarn_stroke, to, 8);
FIELD(tarn_stroke, radius, 16);
SIZE(tarn_grid_def, 160);
FIELD(tarn_grid_def, width, 0);
FIELD(tarn_grid_def, height, 4);
FIELD(tarn_grid_def, rule, 8);
FIELD(tarn_grid_def, damping, 12);
FIELD(tarn_grid_def, rate, 16);
FIELD(tarn_grid_def, edges, 20);
FIELD(tarn_grid_def, runtime, 80);
SIZE(tarn_heights, 24);
FIELD(tarn_heights, cells, 0);
FIELD(tarn_heights, stride, 8);
FIELD(tarn_heights, width, 16);
FIELD(tarn_heights, height, 20);
SIZE(tarn_brush, 32);
FIELD(tarn_brush, shape, 0);
FIELD(tarn_brush, radius, 4);
FIELD(tarn_brush, height, 8);
FIELD(tarn_brush, at_rest, 12);
SIZE(tarn_pool_tuning, 32);
FIELD(tarn_pool_tuning, depth, 0);
FIELD(tarn_pool_tuning, damping, 4);
FIELD(tarn_pool_tuning, rate, 8);
SIZE(tarn_pool_def, 200);
FIELD(tarn_pool_def, width, 0);
FIELD(tarn_pool_def, height, 4);
FIELD(tarn_pool_def, cell_size, 8);
FIELD(tarn_pool_def, step_seconds, 12);
FIELD(tarn_pool_def, tuning, 16);
FIELD(tarn_pool_def, outline, 48);
FIELD(tarn_pool_def, mask, 56);
FIELD(tarn_pool_def, runtime, 120);
SIZE(tarn_shore, 24);
FIELD(tarn_shore, distances, 0);
FIELD(tarn_shore, width, 8);
FIELD(tarn_shore, height, 12);
FIELD(tarn_shore, spacing, 16);
SIZE(tarn_random, 8);
FIELD(tarn_random, state, 0);
SIZE(tarn_refraction_def, 176);
FIELD(tarn_refraction_def, width, 0);
FIELD(tarn_refraction_def, height, 4);
FIELD(tarn_refraction_def, source_stride, 8);
FIELD(tarn_refraction_def, target_stride, 16);
FIELD(tarn_refraction_def, bend, 24);
FIELD(tarn_refraction_def, light, 28);
FIELD(tarn_refraction_def, walls, 32);
FIELD(tarn_refraction_def, strengths, 40);
FIELD(tarn_refraction_def, runtime, 96);
SIZE(tarn_sea_def, 248);
FIELD(tarn_sea_def, waves, 0);
FIELD(tarn_sea_def, terrain, 176);
FIELD(tarn_sea_def, wind, 200);
SIZE(tarn_helm, 60);
FIELD(tarn_helm, speed, 0);
FIELD(tarn_helm, rudder, 4);
FIELD(tarn_helm, rotors_on, 8);
FIELD(tarn_helm, climb, 12);
FIELD(tarn_helm, gust, 16);
SIZE(tarn_rotor, 16);
FIELD(tarn_rotor, hub, 0);
FIELD(tarn_rotor, radius, 12);
SIZE(tarn_impact, 40);
FIELD(tarn_impact, kind, 0);
FIELD(tarn_impact, place, 4);
FIELD(tarn_impact, body, 16);
SIZE(tarn_sea_sample, 24);
FIELD(tarn_sea_sample, height, 0);
FIELD(tarn_sea_sample, slope_x, 4);
FIELD(tarn_sea_sample, slope_z, 8);
FIELD(tarn_sea_sample, rise, 12);
FIELD(tarn_sea_sample, shift_x, 16);
FIELD(tarn_sea_sample, shift_z, 20);
SIZE(tarn_mesh, 32);
FIELD(tarn_mesh, points, 0);
FIELD(tarn_mesh, point_count, 8);
FIELD(tarn_mesh, corners, 16);
FIELD(tarn_mesh, triangle_count, 24);
SIZE(tarn_shape_def, 160);
FIELD(tarn_shape_def, kind, 0);
FIELD(tarn_shape_def, size, 4);
FIELD(tarn_shape_def, mesh, 16);
FIELD(tarn_shape_def, runtime, 80);
SIZE(tarn_shape_info, 152);
FIELD(tarn_shape_info, volume, 0);
FIELD(tarn_shape_info, inertia, 4);
FIELD(tarn_shape_info, low, 40);
FIELD(tarn_shape_info, high, 52);
FIELD(tarn_shape_info, radius, 64);
FIELD(tarn_shape_info, centre, 68);
FIELD(tarn_shape_info, holes_filled, 80);
FIELD(tarn_shape_info, triangles_turned, 84);
FIELD(tarn_shape_info, surface, 88);
SIZE(tarn_cut, 48);
FIELD(tarn_cut, volume, 0);
FIELD(tarn_cut, centroid, 4);
FIELD(tarn_cut, wet_area, 16);
FIELD(tarn_cut, waterplane_area, 20);
FIELD(tarn_cut, waterline_length, 24);
SIZE(tarn_vertices, 32);
FIELD(tarn_vertices, heights, 0);
FIELD(tarn_vertices, normals, 24);
SIZE(tarn_terrain, 24);
FIELD(tarn_terrain, heights, 0);
FIELD(tarn_terrain, width, 8);
FIELD(tarn_terrain, height, 12);
FIELD(tarn_terrain, spacing, 16);
SIZE(tarn_scatter_def, 120);
FIELD(tarn_scatter_def, width, 0);
FIELD(tarn_scatter_def, depth, 4);
FIELD(tarn_scatter_def, least_distance, 8);
FIELD(tarn_scatter_def, seed, 16);
FIELD(tarn_scatter_def, runtime, 40);
SIZE(tarn_foam_def, 144);
FIELD(tarn_foam_def, terrain, 0);
FIELD(tarn_foam_def, tile_length, 24);
FIELD(tarn_foam_def, most_lift, 28);
FIELD(tarn_foam_def, runtime, 64);
SIZE(tarn_foam_vertex, 24);
FIELD(tarn_foam_vertex, position, 0);
FIELD(tarn_foam_vertex, u, 12);
FIELD(tarn_foam_vertex, dry, 16);
FIELD(tarn_foam_vertex, offset, 20);
SIZE(tarn_foam_strip, 40);
FIELD(tarn_foam_strip, vertices, 0);
FIELD(tarn_foam_strip, vertex_count, 8);
FIELD(tarn_foam_strip, corners, 16);
FIELD(tarn_foam_strip, triangle_count, 24);
FIELD(tarn_foam_strip, shore_count, 32);
SIZE(tarn_waves_def, 176);
FIELD(tarn_waves_def, width, 0);
FIELD(tarn_waves_def, height, 4);
FIELD(tarn_waves_def, cell_size, 8);
FIELD(tarn_waves_def, step_seconds, 12);
FIELD(tarn_waves_def, speed, 16);
FIELD(tarn_waves_def, radius, 20);
FIELD(tarn_waves_def, least_amplitude, 24);
FIELD(tarn_waves_def, split, 28);
FIELD(tarn_waves_def, budget, 32);
FIELD(tarn_waves_def, shore, 40);
FIELD(tarn_waves_def, runtime, 96);
SIZE(tarn_particle, 28);
FIELD(tarn_particle, x, 0);
FIELD(tarn_particle, z, 4);
FIELD(tarn_particle, direction_x, 8);
FIELD(tarn_particle, direction_z, 12);
FIELD(tarn_particle, amplitude, 16);
FIELD(tarn_particle, dispersion_angle, 20);
FIELD(tarn_particle, spacing, 24);

static void (*const volatile functions[])(void) = {
    FUNCTION(tarn_version, const char *(*)(void)),
    FUNCTION(tarn_result_message, const char *(*)(tarn_result)),
    FUNCTION(tarn_simd_name, const char *(*)(tarn_simd)),
    FUNCTION(tarn_simd_choose, tarn_result (*)(tarn_simd, tarn_simd *)),
    FUNCTION(tarn_body_default_def, tarn_body_def (*)(void)),
    FUNCTION(tarn_body_remove, tarn_result (*)(tarn_bodies *, tarn_body_id)),
    FUNCTION(tarn_body_get, tarn_result (*)(const tarn_bodies *, tarn_body_id, tarn_body_state *)),
    FUNCTION(tarn_body_set_velocity,
             tarn_result (*)(tarn_bodies *, tarn_body_id, tarn_vec3, tarn_vec3)),
    FUNCTION(tarn_body_grab, tarn_result (*)(tarn_bodies *, tarn_body_id, tarn_vec3)),
    FUNCTION(tarn_bodies_drag, tarn_result (*)(tarn_bodies *, tarn_vec3)),
    FUNCTION(tarn_bodies_release, tarn_result (*)(tarn_bodies *)),
    FUNCTION(tarn_bodies_cast_ray,
             tarn_result (*)(const tarn_bodies *, tarn_vec3, tarn_vec3, tarn_body_id *, float *)),
    FUNCTION(tarn_caustics_default_def, tarn_caustics_def (*)(void)),
    FUNCTION(tarn_cast_caustics,
             tarn_result (*)(const tarn_caustics_def *, const tarn_facet *, float *)),
    FUNCTION(tarn_grid_default_def, tarn_grid_def (*)(void)),
    FUNCTION(tarn_grid_create, tarn_result (*)(const tarn_grid_def *, tarn_grid **)),
    FUNCTION(tarn_grid_destroy, void (*)(tarn_grid *)),
    FUNCTION(tarn_grid_set_rule, tarn_result (*)(tarn_grid *, tarn_rule)),
    FUNCTION(tarn_grid_set_damping, tarn_result (*)(tarn_grid *, float)),
    FUNCTION(tarn_grid_set_mask, tarn_result (*)(tarn_grid *, tarn_mask)),
    FUNCTION(tarn_grid_paint_walls, tarn_result (*)(tarn_grid *, tarn_stroke, bool)),
    FUNCTION(tarn_grid_set_speeds, tarn_result (*)(tarn_grid *, tarn_speed_map)),
    FUNCTION(tarn_grid_paint_speed, tarn_result (*)(tarn_grid *, tarn_stroke, float)),
    FUNCTION(tarn_grid_speeds, tarn_heights (*)(const tarn_grid *)),
    FUNCTION(tarn_grid_copy_water, tarn_result (*)(tarn_grid *, const tarn_grid *)),
    FUNCTION(tarn_grid_clear, tarn_result (*)(tarn_grid *)),
    FUNCTION(tarn_grid_poke, tarn_result (*)(tarn_grid *, int, int, float)),
    FUNCTION(tarn_grid_poke_line, tarn_result (*)(tarn_grid *, tarn_place, tarn_place, float)),
    FUNCTION(tarn_grid_drop, tarn_result (*)(tarn_grid *, float, float, float, float)),
    FUNCTION(tarn_grid_brush, tarn_result (*)(tarn_grid *, float, float, const tarn_brush *)),
    FUNCTION(tarn_grid_smooth, tarn_result (*)(tarn_grid *)),
    FUNCTION(tarn_grid_step, tarn_result (*)(tarn_grid *, int)),
    FUNCTION(tarn_grid_heights, tarn_heights (*)(const tarn_grid *)),
    FUNCTION(tarn_grid_height_at, float (*)(const tarn_grid *, float, float)),
    FUNCTION(tarn_grid_normal_at, tarn_vec3 (*)(const tarn_grid *, float, float)),
    FUNCTION(tarn_grid_rise_at, float (*)(const tarn_grid *, float, float)),
    FUNCTION(tarn_grid_sample, tarn_result (*)(const tarn_grid *, const tarn_place *, size_t,
                                               float *, tarn_vec3 *, float *)),
    FUNCTION(tarn_grid_cast_ray, tarn_result (*)(const tarn_grid *, tarn_vec3, tarn_vec3, float *)),
    FUNCTION(tarn_grid_max_height, float (*)(const tarn_grid *)),
    FUNCTION(tarn_grid_sum, double (*)(const tarn_grid *)),
    FUNCTION(tarn_pool_default_def, tarn_pool_def (*)(void)),
    FUNCTION(tarn_pool_create, tarn_result (*)(const tarn_pool_def *, tarn_pool **)),
    FUNCTION(tarn_pool_destroy, void (*)(tarn_pool *)),
    FUNCTION(tarn_pool_check_tuning, tarn_result (*)(const tarn_pool_def *)),
    FUNCTION(tarn_pool_tune, tarn_result (*)(tarn_pool *, const tarn_pool_tuning *)),
    FUNCTION(tarn_pool_add_body,
             tarn_result (*)(tarn_pool *, const tarn_body_def *, tarn_body_id *)),
    FUNCTION(tarn_pool_bodies, tarn_bodies *(*)(tarn_pool *)),
    FUNCTION(tarn_pool_grid, const tarn_grid *(*)(const tarn_pool *)),
    FUNCTION(tarn_pool_pour, tarn_result (*)(tarn_pool *, int, int, float)),
    FUNCTION(tarn_pool_drop, tarn_result (*)(tarn_pool *, float, float, float, float)),
    FUNCTION(tarn_pool_step, tarn_result (*)(tarn_pool *, int)),
    FUNCTION(tarn_pool_heights, tarn_heights (*)(tarn_pool *, tarn_pool_layer)),
    FUNCTION(tarn_pool_volume, double (*)(const tarn_pool *)),
    FUNCTION(tarn_pool_shore, tarn_shore (*)(const tarn_pool *)),
    FUNCTION(tarn_shore_from_samples,
             tarn_result (*)(float *, int, int, float, const tarn_runtime *)),
    FUNCTION(tarn_shore_distance, float (*)(tarn_shore, float, float)),
    FUNCTION(tarn_random_seeded, tarn_random (*)(uint64_t)),
    FUNCTION(tarn_random_bits, uint32_t (*)(tarn_random *)),
    FUNCTION(tarn_random_below, int (*)(tarn_random *, int)),
    FUNCTION(tarn_random_between, float (*)(tarn_random *, float, float)),
    FUNCTION(tarn_refraction_default_def, tarn_refraction_def (*)(int, int)),
    FUNCTION(tarn_refract, tarn_result (*)(const tarn_refraction_def *, tarn_heights,
                                           const uint8_t *, uint8_t *)),
    FUNCTION(tarn_sea_default_def, tarn_sea_def (*)(void)),
    FUNCTION(tarn_sea_create, tarn_result (*)(const tarn_sea_def *, tarn_sea **)),
    FUNCTION(tarn_sea_destroy, void (*)(tarn_sea *)),
    FUNCTION(tarn_sea_set_wind, tarn_result (*)(tarn_sea *, float)),
    FUNCTION(tarn_sea_add_body, tarn_result (*)(tarn_sea *, const tarn_body_def *, tarn_body_id *)),
    FUNCTION(tarn_sea_steer, tarn_result (*)(tarn_sea *, tarn_body_id, const tarn_helm *)),
    FUNCTION(tarn_sea_fit_rotors,
             tarn_result (*)(tarn_sea *, tarn_body_id, const tarn_rotor *, int)),
    FUNCTION(tarn_sea_fire, tarn_result (*)(tarn_sea *, tarn_vec3, tarn_vec3, float)),
    FUNCTION(tarn_sea_shells, size_t (*)(const tarn_sea *, tarn_vec3 *)),
    FUNCTION(tarn_sea_impacts, size_t (*)(const tarn_sea *, tarn_impact *)),
    FUNCTION(tarn_sea_bodies, tarn_bodies *(*)(tarn_sea *)),
    FUNCTION(tarn_sea_waves, tarn_waves *(*)(tarn_sea *)),
    FUNCTION(tarn_sea_step, tarn_result (*)(tarn_sea *, int)),
    FUNCTION(tarn_sea_heights, tarn_heights (*)(const tarn_sea *)),
    FUNCTION(tarn_sea_previous_heights, tarn_heights (*)(const tarn_sea *)),
    FUNCTION(tarn_sea_foam, tarn_heights (*)(const tarn_sea *)),
    FUNCTION(tarn_sea_at, tarn_sea_sample (*)(const tarn_sea *, float, float)),
    FUNCTION(tarn_sea_shore, tarn_shore (*)(const tarn_sea *)),
    FUNCTION(tarn_shape_default_def, tarn_shape_def (*)(void)),
    FUNCTION(tarn_shape_create, tarn_result (*)(const tarn_shape_def *, tarn_shape **)),
    FUNCTION(tarn_shape_destroy, void (*)(tarn_shape *)),
    FUNCTION(tarn_shape_cut, tarn_result (*)(const tarn_shape *, tarn_vec3, float, tarn_cut *)),
    FUNCTION(tarn_shape_describe, tarn_shape_info (*)(const tarn_shape *)),
    FUNCTION(tarn_surface_create, tarn_result (*)(tarn_grid *, tarn_surface **)),
    FUNCTION(tarn_surface_destroy, void (*)(tarn_surface *)),
    FUNCTION(tarn_surface_remember, tarn_result (*)(tarn_surface *)),
    FUNCTION(tarn_surface_update,
             tarn_result (*)(tarn_surface *, float, tarn_normals, tarn_vertices *)),
    FUNCTION(tarn_surface_step,
             tarn_result (*)(tarn_surface *, int, tarn_normals, tarn_vertices *)),
    FUNCTION(tarn_normal_unpack, tarn_vec3 (*)(uint32_t)),
    FUNCTION(tarn_terrain_height_at, float (*)(tarn_terrain, float, float, tarn_vec3 *)),
    FUNCTION(tarn_scatter,
             tarn_result (*)(const tarn_scatter_def *, tarn_vec3 *, size_t, size_t *)),
    FUNCTION(tarn_foam_default_def, tarn_foam_def (*)(void)),
    FUNCTION(tarn_foam_create, tarn_result (*)(const tarn_foam_def *, tarn_foam **)),
    FUNCTION(tarn_foam_destroy, void (*)(tarn_foam *)),
    FUNCTION(tarn_foam_describe, tarn_foam_strip (*)(const tarn_foam *)),
    FUNCTION(tarn_waves_default_def, tarn_waves_def (*)(void)),
    FUNCTION(tarn_waves_create, tarn_result (*)(const tarn_waves_def *, tarn_waves **)),
    FUNCTION(tarn_waves_destroy, void (*)(tarn_waves *)),
    FUNCTION(tarn_waves_emit, tarn_result (*)(tarn_waves *, const tarn_particle *)),
    FUNCTION(tarn_waves_splash, tarn_result (*)(tarn_waves *, float, float, float)),
    FUNCTION(tarn_waves_step, tarn_result (*)(tarn_waves *, int)),
    FUNCTION(tarn_waves_heights, tarn_heights (*)(tarn_waves *)),
    FUNCTION(tarn_waves_count, size_t (*)(const tarn_waves *)),
    FUNCTION(tarn_waves_particles, size_t (*)(const tarn_waves *, tarn_particle *, size_t)),
};

int main(void)
{
    return !functions[0];
}
