/* Every function, constant and struct that the public headers gained, as a program built against
 * them has it. ./dev test-web compiles this for WebAssembly too. */
#include <tarn/tarn.h>

#define VALUE(name, value) _Static_assert((name) == (value), #name)
/* Layouts are those of 64-bit systems, and then of wasm32. */
#ifdef __wasm32__
#define IS(got, wide, wasm) ((got) == (wasm))
#else
#define IS(got, wide, wasm) (sizeof(void *) != 8 || (got) == (wide))
#endif
#define SIZE(type, wide, wasm) _Static_assert(IS(sizeof(type), wide, wasm), #type)
#define FIELD(type, field, wide, wasm) _Static_assert(IS(offsetof(type, field), wide, wasm), #field)
/* Only one of the same type compiles, and only one that is still there links. */
#define FUNCTION(name, type) \
    _Generic(name, type : (void (*)(void))(name)) /* NOLINT: a type takes no brackets */

VALUE(TARN_MAX_EVENTS, 128);
VALUE(TARN_CAUSTICS_MAX_SIDE, 2048);
VALUE(TARN_DRAW_PARAMETERS, 20);
VALUE(TARN_DRAW_WINDOW_ROW, 4);
VALUE(TARN_DRAW_INSTANCES, 2048);
VALUE(TARN_DRAW_WINDOWS, 4);
VALUE(TARN_DRAW_MAX_SIDE, 2048);
VALUE(TARN_FOAM_PATTERN_SIDE, 512);
VALUE(TARN_FLOW_MAX_SIDE, 4096);
VALUE(TARN_FLOW_MAX_SPRINGS, 64);
VALUE(TARN_FLOW_MAX_SERIES, 1000000);
VALUE(TARN_GRID_MIN_SIDE, 8);
VALUE(TARN_GRID_MAX_SIDE, 8192);
VALUE(TARN_MAX_FOILS, 8);
VALUE(TARN_MAX_PROPELLERS, 4);
VALUE(TARN_MAX_LOADS, 16);
VALUE(TARN_OCEAN_CASCADES, 4);
VALUE(TARN_OCEAN_CELLS, 256);
VALUE(TARN_OCEAN_MODES, 128);
VALUE(TARN_OCEAN_MAX_WINDOWS, 32);
VALUE(TARN_PICTURE_MAX_SIDE, 16384);
VALUE(TARN_MAX_ROTORS, 4);
VALUE(TARN_MAX_SHELLS, 64);
VALUE(TARN_MESH_MAX_TRIANGLES, 1000000);
VALUE(TARN_SPRAY_MAX_BUDGET, 4000000);
VALUE(TARN_BOW_SHEET_RAYS, 24);
VALUE(TARN_MAX_BOW_SHEETS, 24);
VALUE(TARN_NORMAL_UNIT, 32752);
VALUE(TARN_TERRAIN_MAX_SIDE, 4097);
VALUE(TARN_WORLD_MAX_SIDE, 2048);
VALUE(TARN_EVENT_SPLASH, 0);
VALUE(TARN_EVENT_SLAM, 1);
VALUE(TARN_EVENT_GROUNDING, 2);
VALUE(TARN_EVENT_CONTACT, 3);
VALUE(TARN_TEXTURE_INSTANCES, 0);
VALUE(TARN_TEXTURE_DISPLACEMENTS, 1);
VALUE(TARN_TEXTURE_SLOPES, 2);
VALUE(TARN_TEXTURE_WAKES, 3);
VALUE(TARN_TEXTURE_FLOW, 4);
VALUE(TARN_TEXTURE_BED, 5);
VALUE(TARN_TEXTURE_FOAM, 6);
VALUE(TARN_TEXTURE_KINDS, 7);
VALUE(TARN_LOAD_BUOYANCY, 0);
VALUE(TARN_LOAD_FRICTION, 1);
VALUE(TARN_LOAD_PRESSURE, 2);
VALUE(TARN_LOAD_LIFT, 3);
VALUE(TARN_LOAD_PLANING, 4);
VALUE(TARN_LOAD_WAVE_MAKING, 5);
VALUE(TARN_LOAD_DAMPING, 6);
VALUE(TARN_LOAD_ADDED_MASS, 7);
VALUE(TARN_LOAD_WINDAGE, 8);
VALUE(TARN_LOAD_FOILS, 9);
VALUE(TARN_LOAD_PROPELLERS, 10);
VALUE(TARN_LOAD_BED, 11);
VALUE(TARN_LOAD_KINDS, 12);

SIZE(tarn_event, 64, 64);
FIELD(tarn_event, kind, 0, 0);
FIELD(tarn_event, body, 4, 4);
FIELD(tarn_event, other, 12, 12);
FIELD(tarn_event, place, 20, 20);
FIELD(tarn_event, speed, 32, 32);
FIELD(tarn_event, energy, 36, 36);
SIZE(tarn_refusal, 312, 312);
FIELD(tarn_refusal, field, 0, 0);
FIELD(tarn_refusal, value, 48, 48);
FIELD(tarn_refusal, low, 56, 56);
FIELD(tarn_refusal, high, 64, 64);
FIELD(tarn_refusal, message, 72, 72);
SIZE(tarn_drawing_def, 200, 156);
FIELD(tarn_drawing_def, world, 0, 0);
FIELD(tarn_drawing_def, ocean, 8, 4);
FIELD(tarn_drawing_def, sheet, 16, 8);
FIELD(tarn_drawing_def, columns, 24, 12);
FIELD(tarn_drawing_def, rows, 28, 16);
FIELD(tarn_drawing_def, spacing, 32, 20);
FIELD(tarn_drawing_def, spray, 40, 24);
FIELD(tarn_drawing_def, quads, 48, 28);
FIELD(tarn_drawing_def, mipmaps, 52, 32);
FIELD(tarn_drawing_def, runtime, 56, 36);
FIELD(tarn_drawing_def, without_textures, 136, 92);
SIZE(tarn_draw_view, 184, 184);
FIELD(tarn_draw_view, eye, 0, 0);
FIELD(tarn_draw_view, view_projection, 12, 12);
FIELD(tarn_draw_view, reach, 76, 76);
FIELD(tarn_draw_view, blend, 80, 80);
FIELD(tarn_draw_view, absorption, 84, 84);
FIELD(tarn_draw_view, scattering, 96, 96);
FIELD(tarn_draw_view, bed_colour, 108, 108);
SIZE(tarn_texture, 96, 84);
FIELD(tarn_texture, name, 0, 0);
FIELD(tarn_texture, texels, 24, 24);
FIELD(tarn_texture, width, 32, 28);
FIELD(tarn_texture, height, 36, 32);
FIELD(tarn_texture, layers, 40, 36);
FIELD(tarn_texture, layer_bytes, 48, 40);
FIELD(tarn_texture, is_float, 56, 44);
FIELD(tarn_texture, repeats, 57, 45);
FIELD(tarn_texture, wants_mipmaps, 58, 46);
FIELD(tarn_texture, changed_layers, 60, 48);
SIZE(tarn_draw_frame, 1072, 984);
FIELD(tarn_draw_frame, textures, 0, 0);
FIELD(tarn_draw_frame, parameters, 672, 588);
FIELD(tarn_draw_frame, quads, 992, 908);
FIELD(tarn_draw_frame, tile_count, 996, 912);
FIELD(tarn_draw_frame, sprite_count, 1000, 916);
FIELD(tarn_draw_frame, window_count, 1004, 920);
SIZE(tarn_tile, 16, 16);
FIELD(tarn_tile, x, 0, 0);
FIELD(tarn_tile, z, 4, 4);
FIELD(tarn_tile, step, 8, 8);
FIELD(tarn_tile, side, 12, 12);
SIZE(tarn_tiling, 60, 60);
FIELD(tarn_tiling, eye, 0, 0);
FIELD(tarn_tiling, reach, 12, 12);
FIELD(tarn_tiling, quads, 16, 16);
FIELD(tarn_tiling, min_step, 20, 20);
FIELD(tarn_tiling, max_distance, 24, 24);
FIELD(tarn_forces, buoyancy, 28, 28);
FIELD(tarn_flow_def, dispersion, 128, 92);
FIELD(tarn_flow_edge, first_cell, 40, 28);
FIELD(tarn_flow_edge, cell_count, 44, 32);
FIELD(tarn_flow_account, infiltrated, 80, 80);
FIELD(tarn_grid_def, sponge, 24, 24);
SIZE(tarn_foil, 64, 64);
FIELD(tarn_foil, centre, 0, 0);
FIELD(tarn_foil, span, 12, 12);
FIELD(tarn_foil, chord, 24, 24);
FIELD(tarn_foil, angle, 36, 36);
FIELD(tarn_foil, has_end_plate, 40, 40);
FIELD(tarn_foil, is_sail, 41, 41);
SIZE(tarn_propeller, 48, 48);
FIELD(tarn_propeller, centre, 0, 0);
FIELD(tarn_propeller, axis, 12, 12);
FIELD(tarn_propeller, diameter, 24, 24);
FIELD(tarn_propeller, power, 28, 28);
SIZE(tarn_rig, 876, 876);
FIELD(tarn_rig, foils, 0, 0);
FIELD(tarn_rig, propellers, 512, 512);
FIELD(tarn_rig, foil_count, 704, 704);
FIELD(tarn_rig, propeller_count, 708, 708);
FIELD(tarn_rig, windage_area, 712, 712);
FIELD(tarn_rig, windage_centre, 724, 724);
FIELD(tarn_rig, gust, 736, 736);
FIELD(tarn_rig, scales, 748, 748);
SIZE(tarn_wrench, 24, 24);
FIELD(tarn_wrench, force, 0, 0);
FIELD(tarn_wrench, torque, 12, 12);
SIZE(tarn_loads, 556, 556);
FIELD(tarn_loads, total, 0, 0);
FIELD(tarn_loads, parts, 64, 64);
FIELD(tarn_loads, foil_angles, 448, 448);
FIELD(tarn_loads, added_mass, 480, 480);
FIELD(tarn_ocean_def, current, 152, 124);
FIELD(tarn_ocean_def, current_direction, 156, 128);
FIELD(tarn_ocean_def, extra_windows, 160, 132);
FIELD(tarn_ocean_def, without_foam, 164, 136);
FIELD(tarn_spray_def, wall_height, 104, 72);
SIZE(tarn_bow_ray, 32, 32);
FIELD(tarn_bow_ray, root, 0, 0);
FIELD(tarn_bow_ray, velocity, 12, 12);
FIELD(tarn_bow_ray, seconds, 24, 24);
FIELD(tarn_bow_ray, strength, 28, 28);
SIZE(tarn_bow_sheet, 800, 800);
FIELD(tarn_bow_sheet, rays, 0, 0);
FIELD(tarn_bow_sheet, hull_velocity, 768, 768);
FIELD(tarn_bow_sheet, spacing, 780, 780);
SIZE(tarn_depth_sample, 64, 64);
FIELD(tarn_depth_sample, submergence, 0, 0);
FIELD(tarn_depth_sample, pressure, 4, 4);
FIELD(tarn_depth_sample, velocity, 8, 8);
FIELD(tarn_depth_sample, acceleration, 20, 20);
SIZE(tarn_world_weather, 64, 64);
FIELD(tarn_world_weather, wind, 0, 0);
FIELD(tarn_world_weather, wind_direction, 4, 4);
FIELD(tarn_world_weather, fetch, 8, 8);
FIELD(tarn_world_weather, choppiness, 12, 12);
FIELD(tarn_world_weather, swell, 16, 16);
FIELD(tarn_world_weather, swell_period, 20, 20);
FIELD(tarn_world_weather, swell_direction, 24, 24);
FIELD(tarn_world_weather, current, 28, 28);
FIELD(tarn_world_weather, current_direction, 32, 32);
SIZE(tarn_world_def, 272, 240);
FIELD(tarn_world_def, land, 0, 0);
FIELD(tarn_world_def, weather, 24, 16);
FIELD(tarn_world_def, depth, 88, 80);
FIELD(tarn_world_def, tide, 92, 84);
FIELD(tarn_world_def, manning, 96, 88);
FIELD(tarn_world_def, seed, 104, 96);
FIELD(tarn_world_def, step_seconds, 112, 104);
FIELD(tarn_world_def, wake_windows, 116, 108);
FIELD(tarn_world_def, wake_cells, 120, 112);
FIELD(tarn_world_def, wake_cell_size, 124, 116);
FIELD(tarn_world_def, runtime, 128, 120);
SIZE(tarn_world_current, 16, 16);
FIELD(tarn_world_current, velocity_x, 0, 0);
FIELD(tarn_world_current, velocity_z, 4, 4);
FIELD(tarn_world_current, foam, 8, 8);
FIELD(tarn_world_current, depth, 12, 12);
SIZE(tarn_world_surface, 16, 16);
FIELD(tarn_world_surface, slope_x, 0, 0);
FIELD(tarn_world_surface, slope_z, 4, 4);
FIELD(tarn_world_surface, dampness, 8, 8);
FIELD(tarn_world_surface, exposure, 12, 12);
SIZE(tarn_world_state, 24, 16);
FIELD(tarn_world_state, currents, 0, 0);
FIELD(tarn_world_state, surfaces, 8, 4);
FIELD(tarn_world_state, revision, 16, 8);
SIZE(tarn_world_view, 200, 168);
FIELD(tarn_world_view, width, 0, 0);
FIELD(tarn_world_view, height, 4, 4);
FIELD(tarn_world_view, margin, 8, 8);
FIELD(tarn_world_view, cell_size, 12, 12);
FIELD(tarn_world_view, rim, 16, 16);
FIELD(tarn_world_view, ground, 24, 20);
FIELD(tarn_world_view, bed, 32, 24);
FIELD(tarn_world_view, floor, 40, 28);
FIELD(tarn_world_view, land_revision, 48, 32);
FIELD(tarn_world_view, before, 56, 40);
FIELD(tarn_world_view, after, 80, 56);
FIELD(tarn_world_view, blend, 104, 72);
FIELD(tarn_world_view, blend_per_step, 108, 76);
FIELD(tarn_world_view, tide, 112, 80);
FIELD(tarn_world_view, carried_cascades, 116, 84);
FIELD(tarn_world_view, ocean, 120, 88);
FIELD(tarn_world_view, time, 128, 96);
SIZE(tarn_world_statistics, 32, 32);
FIELD(tarn_world_statistics, significant_height, 0, 0);
FIELD(tarn_world_statistics, peak_depth, 4, 4);

static void (*const volatile functions[])(void) = {
    FUNCTION(tarn_body_set_user_data, tarn_result (*)(tarn_bodies *, tarn_body_id, void *)),
    FUNCTION(tarn_body_user_data, void *(*)(const tarn_bodies *, tarn_body_id)),
    FUNCTION(tarn_bodies_events, size_t (*)(const tarn_bodies *, tarn_event *)),
    FUNCTION(tarn_grid_check_def, tarn_result (*)(const tarn_grid_def *, tarn_refusal *)),
    FUNCTION(tarn_pool_check_def, tarn_result (*)(const tarn_pool_def *, tarn_refusal *)),
    FUNCTION(tarn_waves_check_def, tarn_result (*)(const tarn_waves_def *, tarn_refusal *)),
    FUNCTION(tarn_sea_check_def, tarn_result (*)(const tarn_sea_def *, tarn_refusal *)),
    FUNCTION(tarn_ocean_check_def, tarn_result (*)(const tarn_ocean_def *, tarn_refusal *)),
    FUNCTION(tarn_ripples_check_def, tarn_result (*)(const tarn_ripples_def *, tarn_refusal *)),
    FUNCTION(tarn_flow_check_def, tarn_result (*)(const tarn_flow_def *, tarn_refusal *)),
    FUNCTION(tarn_world_check_def, tarn_result (*)(const tarn_world_def *, tarn_refusal *)),
    FUNCTION(tarn_world_weather_check, tarn_result (*)(const tarn_world_weather *, tarn_refusal *)),
    FUNCTION(tarn_grid_scale_check, tarn_result (*)(const tarn_grid_scale *, tarn_refusal *)),
    FUNCTION(tarn_shape_check_def, tarn_result (*)(const tarn_shape_def *, tarn_refusal *)),
    FUNCTION(tarn_body_check_def, tarn_result (*)(const tarn_body_def *, tarn_refusal *)),
    FUNCTION(tarn_floater_check, tarn_result (*)(const tarn_floater *, tarn_refusal *)),
    FUNCTION(tarn_helm_check, tarn_result (*)(const tarn_helm *, tarn_refusal *)),
    FUNCTION(tarn_flow_edge_check, tarn_result (*)(const tarn_flow_edge *, tarn_refusal *)),
    FUNCTION(tarn_rig_check, tarn_result (*)(const tarn_rig *, tarn_refusal *)),
    FUNCTION(tarn_spray_check_def, tarn_result (*)(const tarn_spray_def *, tarn_refusal *)),
    FUNCTION(tarn_drawing_check_def, tarn_result (*)(const tarn_drawing_def *, tarn_refusal *)),
    FUNCTION(tarn_draw_view_check, tarn_result (*)(const tarn_draw_view *, tarn_refusal *)),
    FUNCTION(tarn_foam_check_def, tarn_result (*)(const tarn_foam_def *, tarn_refusal *)),
    FUNCTION(tarn_scatter_check_def, tarn_result (*)(const tarn_scatter_def *, tarn_refusal *)),
    FUNCTION(tarn_caustics_check_def, tarn_result (*)(const tarn_caustics_def *, tarn_refusal *)),
    FUNCTION(tarn_refraction_check_def,
             tarn_result (*)(const tarn_refraction_def *, tarn_refusal *)),
    FUNCTION(tarn_drawing_default_def, tarn_drawing_def (*)(void)),
    FUNCTION(tarn_draw_default_view, tarn_draw_view (*)(void)),
    FUNCTION(tarn_drawing_create, tarn_result (*)(const tarn_drawing_def *, tarn_drawing **)),
    FUNCTION(tarn_drawing_destroy, void (*)(tarn_drawing *)),
    FUNCTION(tarn_drawing_update, tarn_result (*)(tarn_drawing *, const tarn_draw_view *)),
    FUNCTION(tarn_drawing_frame, const tarn_draw_frame *(*)(const tarn_drawing *)),
    FUNCTION(tarn_walk_tiles, tarn_result (*)(const tarn_tiling *, tarn_tile_visitor *, void *)),
    FUNCTION(tarn_foam_pattern, tarn_result (*)(uint8_t *, const tarn_runtime *)),
    FUNCTION(tarn_flow_get_def, tarn_flow_def (*)(const tarn_flow *)),
    FUNCTION(tarn_flow_set_ground, tarn_result (*)(tarn_flow *, const float *, const float *)),
    FUNCTION(tarn_flow_discharge, double (*)(const tarn_flow *, tarn_place, tarn_place)),
    FUNCTION(tarn_rig_default, tarn_rig (*)(void)),
    FUNCTION(tarn_water_loads,
             tarn_result (*)(const tarn_water *, const tarn_floater *, const tarn_rig *,
                             const tarn_wrench *, tarn_loads *)),
    FUNCTION(tarn_body_set_rig, tarn_result (*)(tarn_bodies *, tarn_body_id, const tarn_rig *)),
    FUNCTION(tarn_body_foil_angle, float (*)(const tarn_bodies *, tarn_body_id, int)),
    FUNCTION(tarn_ocean_get_def, tarn_ocean_def (*)(const tarn_ocean *)),
    FUNCTION(tarn_ocean_window, tarn_ripples *(*)(tarn_ocean *, int)),
    FUNCTION(tarn_ocean_follow, tarn_result (*)(tarn_ocean *, int, tarn_place)),
    FUNCTION(tarn_ocean_splash, tarn_result (*)(tarn_ocean *, tarn_place, float, float)),
    FUNCTION(tarn_ocean_drift, tarn_position (*)(const tarn_ocean *)),
    FUNCTION(tarn_sea_offshore, struct tarn_ocean *(*)(const tarn_sea *)),
    FUNCTION(tarn_world_save, tarn_result (*)(tarn_world *, void *, size_t, size_t *)),
    FUNCTION(tarn_world_restore, tarn_result (*)(tarn_world *, const void *, size_t,
                                                 const tarn_shape *const *, size_t)),
    FUNCTION(tarn_spray_bow_sheet, const tarn_bow_sheet *(*)(const tarn_spray *, int)),
    FUNCTION(tarn_water_sample_below,
             tarn_result (*)(const tarn_water *, const tarn_vec3 *, size_t, tarn_depth_sample *)),
    FUNCTION(tarn_water_cast_ray,
             tarn_result (*)(const tarn_water *, tarn_vec3, tarn_vec3, float, float *)),
    FUNCTION(tarn_water_wind, tarn_vec3 (*)(const tarn_water *)),
    FUNCTION(tarn_world_default_def, tarn_world_def (*)(void)),
    FUNCTION(tarn_world_create, tarn_result (*)(const tarn_world_def *, tarn_world **)),
    FUNCTION(tarn_world_destroy, void (*)(tarn_world *)),
    FUNCTION(tarn_world_settle, tarn_result (*)(tarn_world *, float)),
    FUNCTION(tarn_world_step, tarn_result (*)(tarn_world *, int)),
    FUNCTION(tarn_world_water, tarn_water *(*)(tarn_world *)),
    FUNCTION(tarn_world_set_weather,
             tarn_result (*)(tarn_world *, const tarn_world_weather *, float)),
    FUNCTION(tarn_world_get_weather, tarn_world_weather (*)(const tarn_world *)),
    FUNCTION(tarn_world_set_tide, tarn_result (*)(tarn_world *, float, float)),
    FUNCTION(tarn_world_set_land, tarn_result (*)(tarn_world *, tarn_flow_area, const float *)),
    FUNCTION(tarn_world_set_springs, tarn_result (*)(tarn_world *, const tarn_spring *, size_t)),
    FUNCTION(tarn_world_pour, tarn_result (*)(tarn_world *, tarn_place, float, float)),
    FUNCTION(tarn_world_follow, tarn_result (*)(tarn_world *, int, tarn_place)),
    FUNCTION(tarn_world_splash, tarn_result (*)(tarn_world *, tarn_place, float, float)),
    FUNCTION(tarn_world_add_body,
             tarn_result (*)(tarn_world *, const tarn_body_def *, tarn_body_id *)),
    FUNCTION(tarn_world_steer, tarn_result (*)(tarn_world *, tarn_body_id, const tarn_helm *)),
    FUNCTION(tarn_world_bodies, tarn_bodies *(*)(tarn_world *)),
    FUNCTION(tarn_world_describe, tarn_world_view (*)(const tarn_world *)),
    FUNCTION(tarn_world_statistics_at, tarn_world_statistics (*)(const tarn_world *, int, int)),
};

int main(void)
{
    return !functions[0];
}
