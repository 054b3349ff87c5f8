/* The things in and round the water: objects and plants. */
#include "render/mesh.h"
#include "render/realistic/passes.h"

#include <assert.h>

_Static_assert(FRAME_DOWNWASHES == 8, "foliage.vert has the same number");

static const char *shader_of(const struct frame_material *material, bool depth_only)
{
    if (depth_only)
        return "depth.frag";
    switch (material->pattern) {
    case PATTERN_ROCK: return "rock.frag";
    case PATTERN_TILES: return "tiles.frag";
    case PATTERN_PAVING: return "paving.frag";
    default: return material->texture.pixels ? "textured.frag" : "object.frag";
    }
}

static void set_material(struct gpu *gpu, const struct frame_material *material)
{
    uniform_vec3(gpu, "material_colour", material->colour);
    uniform_vec2(gpu, "material_finish", (vec2s){{material->roughness, material->metalness}});
    uniform_int(gpu, "pattern", (int)material->pattern);
    uniform_vec3(gpu, "half_size", material->half_size);
    if (material->texture.pixels)
        texture_bind_image(gpu, "image", &material->texture, IMAGE_COLOUR);
    if (material->pattern == PATTERN_TILES || material->pattern == PATTERN_PAVING) {
        const struct frame_field *edges = &material->edges;
        assert(edges->channels == 4);
        texture_bind_field(gpu, "edge_field", edges);
        uniform_vec4(gpu, "to_edge_field",
                     texture_mapping(edges->size, edges->origin, frame_field_span(edges)));
    }
}

static enum stage stage_of(const struct frame_object *object)
{
    return object->ground && (object->passes & PASS_BELOW) ? STAGE_AFTER_WATER : STAGE_BEFORE_WATER;
}

void objects_draw(struct render_context context, enum layer layer, unsigned passes,
                  enum stage stage)
{
    /* Reflection reverses the winding. Shadows are cast by back faces, which are dark anyway, to
     * avoid shadow acne on lit faces. */
    glCullFace(layer == LAYER_REFLECTED || layer == LAYER_SHADOW ? GL_FRONT : GL_BACK);
    const bool depth_only =
        layer == LAYER_SHADOW || layer == LAYER_MOTION || passes == PASS_KEEP_DRY;
    const struct frame_object *last = NULL;
    for (size_t i = 0; i < context.world->object_count; i++) {
        const struct frame_object *object = &context.world->objects[i];
        if (!(object->passes & passes & (object->high_and_dry ? ~(unsigned)PASS_BELOW : ~0u)) ||
            (stage != STAGE_ALL && stage != stage_of(object)))
            continue;
        /* Level ground can't be seen from under water, and its long triangles would not refract. */
        if (context.submerged && object->material.pattern == PATTERN_PAVING)
            continue;
        const char *shader =
            layer == LAYER_MOTION ? "motion.frag" : shader_of(&object->material, depth_only);
        if (!last || shader != shader_of(&last->material, depth_only) ||
            object->ground != last->ground)
            context_use(context, "object.vert", shader, layer,
                        object->ground ? "#define GROUND 1\n" : "#define GROUND 0\n");
        last = object;
        uniform_mat4(context.gpu, "transform", object->transform);
        if (layer == LAYER_MOTION)
            uniform_mat4(context.gpu, "last_transform", temporal_last_transform(context, i));
        uniform_vec3(context.gpu, "sea_plane", object->sea_plane);
        uniform_float(context.gpu, "shine", object->shine);
        if (!depth_only)
            set_material(context.gpu, &object->material);
        if (object->material.two_sided && !depth_only)
            glDisable(GL_CULL_FACE);
        else
            glEnable(GL_CULL_FACE);
        mesh_draw(context.gpu, &object->mesh);
    }
    glDisable(GL_CULL_FACE);
}

void foliage_draw(struct render_context context, enum layer layer)
{
    static const struct vertex_format format = {
        sizeof(struct frame_plant),
        {{3, GL_FLOAT, offsetof(struct frame_plant, root)},
         {1, GL_FLOAT, offsetof(struct frame_plant, size)},
         {1, GL_FLOAT, offsetof(struct frame_plant, sprite)},
         {1, GL_FLOAT, offsetof(struct frame_plant, sway)},
         {1, GL_FLOAT, offsetof(struct frame_plant, seen_from)}}};
    const struct frame_foliage *foliage = &context.world->foliage;
    struct gpu *gpu = context.gpu;
    if (foliage->count == 0 || (context.submerged && layer != LAYER_SHADOW))
        return;
    vec4s downwashes[FRAME_DOWNWASHES];
    for (int i = 0; i < foliage->downwash_count; i++)
        downwashes[i] = glms_vec4(foliage->downwashes[i], 1);
    context_use(context, "foliage.vert", "foliage.frag", layer, "");
    texture_bind_image(gpu, "image", &foliage->atlas, IMAGE_COLOUR);
    uniform_float(gpu, "sprite_width",
                  (float)foliage->atlas.size.height / (float)foliage->atlas.size.width);
    uniform_float(gpu, "wind", foliage->wind);
    uniform_float(gpu, "seconds", foliage->seconds);
    uniform_vec4s(gpu, "downwashes", downwashes, foliage->downwash_count);
    uniform_int(gpu, "downwash_count", foliage->downwash_count);
    sprites_draw(gpu, &format, foliage->plants, foliage->count, foliage->revision);
}
