/* What floats and stands in a site's water. */
#include "scenes/site/site.h"

/* A latitude-longitude sphere, displaced to boulder_surface_distance, with normals by finite
 * differences. */
static void build_boulder_mesh(struct boulder *boulder)
{
    enum { RINGS = 13, SIDES = 22 };
    struct model *model = &boulder->model;
    model->paint = (struct paint){0x8A857C, 0.8f};
    for (int ring = 0; ring < RINGS; ring++) {
        for (int side = 0; side <= SIDES; side++) {
            vec3s points[3];
            for (int i = 0; i < 3; i++) {
                const float latitude = 1.49f - 2.6f * (float)(RINGS - 1 - ring) / (RINGS - 1) +
                                       (i == 1 ? 0.08f : 0) + (ring == RINGS - 1 ? 0.07f : 0),
                            longitude = 2 * GLM_PIf * (float)side / SIDES + (i == 2 ? 0.1f : 0);
                const vec3s direction = xyz(cosf(latitude) * sinf(longitude), sinf(latitude),
                                            cosf(latitude) * cosf(longitude));
                points[i] = glms_vec3_scale(
                    direction, boulder->radius * boulder_surface_distance(boulder, direction));
            }
            const vec3s normal = glms_normalize(glms_cross(glms_vec3_sub(points[2], points[0]),
                                                           glms_vec3_sub(points[1], points[0])));
            model_vertex(model, points[0], ring == RINGS - 1 ? GLMS_YUP : normal);
        }
    }
    model_stitch(model, RINGS, SIDES + 1);
}

/* A ring of stones, pale for a spring and dark for a drain. */
static void build_well_mesh(struct model *model, bool drains, float radius)
{
    enum { STONES = 9 };
    model->paint = (struct paint){drains ? 0x2A2A2E : 0xC9C4B8, 0.7f};
    for (int i = 0; i < STONES; i++) {
        const vec2s direction =
            glms_vec2_scale(heading_vector(2 * GLM_PIf * (float)i / STONES), radius);
        model_ellipsoid(model, xyz(direction.x, 0, direction.y),
                        xyz(0.4f * radius, radius, 0.4f * radius), 5);
    }
}

/* Sets each object's water plane to the mean level of the wet samples around it and, among waves,
 * to their slope. */
static void set_water_plane(const struct site *site, struct frame_object *objects, size_t count,
                            float reach)
{
    const vec3s middle = glms_vec3(objects->transform.col[3]);
    float level = 0, wet = 0;
    vec2s slope = GLMS_VEC2_ZERO;
    for (int i = 0; i < 6; i++) {
        const tarn_sample near =
            site_sample(site, glms_vec2_muladds(heading_vector(GLM_PIf * (float)i / 3), reach,
                                                (vec2s){{middle.x, middle.z}}));
        level += near.depth > site->dry_threshold ? near.height : 0;
        slope = glms_vec2_muladds(heading_vector(GLM_PIf * (float)i / 3), near.height / (3 * reach),
                                  slope);
        wet += (float)(near.depth > site->dry_threshold);
    }
    slope = site->has_waves && wet == 6 ? slope : GLMS_VEC2_ZERO;
    const float lift = (site->land_view.exaggeration - 1) * (wet > 0 ? level / wet : middle.y);
    for (struct frame_object *object = objects; object < objects + count; object++) {
        object->transform.m31 += lift;
        object->sea_plane = xyz(slope.x,
                                lift + (wet > 0 ? level / wet : middle.y - 3 * reach) -
                                    slope.x * middle.x - slope.y * middle.z,
                                slope.y);
        if (object->passes != PASS_KEEP_DRY)
            object->passes = PASS_ABOVE | PASS_SHADOW | (wet > 0 ? PASS_BELOW : 0);
    }
}

static struct frame_object fixed_object(const struct model *model, vec3s position, float size)
{
    return (struct frame_object){glms_translate_make(position), model_describe(model),
                                 frame_plain_material(PATTERN_ROCK, glms_vec3_fill(size))};
}

bool site_describe_objects(struct site *site, float blend, struct frame_world *world,
                           struct failure *failure)
{
    const struct entities *entities = &site->entities;
    struct frame_object *next = site->objects;
    for (const struct entity *entity = entities->items; entity < entities->items + entities->count;
         entity++) {
        const size_t count = entity_describe(entities, entity, blend, next);
        set_water_plane(site, next, count,
                        role_of(entity) == ROLE_PROP ? next->material.half_size.y
                                                     : 0.3f * length_of(entities, entity->kind));
        next += count;
    }
    for (struct boulder *one = site->boulders; one < site->boulders + site->boulder_count;
         one++, next++) {
        if (!one->model.revision) {
            build_boulder_mesh(one);
            if (!model_finish(&site->scene, &one->model, failure))
                return false;
        }
        *next = fixed_object(&one->model, one->foot, site->land_view.bed.ground_scale);
        set_water_plane(site, next, 1, 1.1f * one->radius);
    }
    for (const tarn_spring *spring = site->springs.items;
         spring < site->springs.items + site->springs.count; spring++, next++) {
        struct model *model = &site->spring_models[spring->discharge < 0];
        if (!model->revision) {
            build_well_mesh(model, spring->discharge < 0, site->tool_scale);
            if (!model_finish(&site->scene, model, failure))
                return false;
        }
        const tarn_sample here = site_sample(site, (vec2s){{spring->place.x, spring->place.z}});
        *next = fixed_object(model, xyz(spring->place.x, here.height - here.depth, spring->place.z),
                             site->land_view.bed.ground_scale);
        set_water_plane(site, next, 1, site->tool_scale);
    }
    world->objects = site->objects;
    world->object_count = (size_t)(next - site->objects);
    return true;
}
