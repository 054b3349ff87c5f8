/* Spray, fireballs and shells, as sprites; and bows' sheets. */
#include "render/mesh.h"
#include "render/realistic/passes.h"

void particles_draw(struct render_context context)
{
    static const struct vertex_format format = {
        sizeof(struct frame_particle),
        {{3, GL_FLOAT, offsetof(struct frame_particle, position)},
         {1, GL_FLOAT, offsetof(struct frame_particle, radius)},
         {1, GL_FLOAT, offsetof(struct frame_particle, age)},
         {1, GL_FLOAT, offsetof(struct frame_particle, seed)},
         {1, GL_UNSIGNED_BYTE, offsetof(struct frame_particle, kind)}}};
    const struct frame_particles *particles = &context.world->particles;
    if (particles->count == 0)
        return;
    context_use(context, "particle.vert", "particle.frag", LAYER_DIRECT, "");
    sprites_draw(context.gpu, &format, particles->items, particles->count, particles->revision);
}

void spray_draw(struct render_context context, enum layer layer, enum frame_spray_group group)
{
    static const struct vertex_format format = {
        sizeof(struct frame_spray_particle),
        {{3, GL_FLOAT, offsetof(struct frame_spray_particle, position)},
         {1, GL_FLOAT, offsetof(struct frame_spray_particle, radius)},
         {3, GL_FLOAT, offsetof(struct frame_spray_particle, velocity)},
         {1, GL_FLOAT, offsetof(struct frame_spray_particle, age)},
         {1, GL_FLOAT, offsetof(struct frame_spray_particle, seed)},
         {1, GL_FLOAT, offsetof(struct frame_spray_particle, surface)},
         {1, GL_UNSIGNED_BYTE, offsetof(struct frame_spray_particle, kind)}}};
    static const char *const shaders[SPRAY_GROUPS][2] = {{"spray.vert", "spray.frag"},
                                                         {"foam_patch.vert", "foam_patch.frag"},
                                                         {"bubble.vert", "bubble.frag"}};
    const struct frame_spray *spray = &context.world->spray;
    if (spray->counts[group] == 0)
        return;
    context_use(context, shaders[group][0], shaders[group][1], layer, "");
    sprites_draw(context.gpu, &format, spray->items[group], spray->counts[group], spray->revision);
}

void bow_sheets_draw(struct render_context context)
{
    static const struct vertex_format format = {
        sizeof(struct frame_sheet_vertex),
        {{3, GL_FLOAT, offsetof(struct frame_sheet_vertex, position)},
         {2, GL_FLOAT, offsetof(struct frame_sheet_vertex, metres)},
         {1, GL_FLOAT, offsetof(struct frame_sheet_vertex, progress)},
         {1, GL_FLOAT, offsetof(struct frame_sheet_vertex, strength)}}};
    const struct frame_spray *spray = &context.world->spray;
    if (spray->sheet_index_count == 0)
        return;
    context_use(context, "bow_sheet.vert", "bow_sheet.frag", LAYER_DIRECT, "");
    geometry_draw(context.gpu, &(struct geometry){&format, spray->sheet_vertices,
                                                  spray->sheet_vertex_count, spray->sheet_indices,
                                                  spray->sheet_index_count, spray->revision});
}
