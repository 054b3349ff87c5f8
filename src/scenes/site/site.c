/* A site's life, and its place in the world. */
#include "scenes/site/site.h"

#include <stdlib.h>

void site_clear(struct site *site)
{
    land_free(&site->land);
    earthworks_free(site);
    for (enum entity_kind kind = ENTITY_CRATE; kind <= ENTITY_BALL; kind++)
        prefab_free(&site->entities.prefabs[kind]);
    prefab_free(&site->entities.prefabs[ENTITY_USER_MODEL]);
    entities_clear(&site->entities);
    site->flotsam_count = 0;
    tarn_spray_clear(site->splashes.spray);
    land_view_invalidate(&site->land_view);
    for (size_t i = 0; i < COUNT_OF(site->spring_models); i++)
        model_free(&site->spring_models[i]);
    springs_free(site);
    free(site->levels);
    free(site->chart_fields);
    site->levels = site->chart_fields = NULL;
}

void site_destroy(struct site *site)
{
    site_clear(site);
    entities_free(&site->entities);
    splashes_free(&site->splashes);
    land_view_free(&site->land_view);
    image_free(&site->chart.image);
}

void site_build_scenery(struct site *site)
{
    const struct land *land = &site->land;
    const struct landscape *landscape = land->landscape;
    const float scale = land->scale;
    struct failure ignored;
    for (size_t i = 0; landscape && i < landscape->boulder_count; i++) {
        const vec3s boulder = glms_vec3_scale(landscape->boulders[i], scale);
        const struct earthwork work = earth_boulder(site, glms_vec2(boulder), boulder.z);
        earthwork_build(site, &work, &ignored);
    }
    for (size_t i = 0; landscape && i < landscape->dam_count; i++) {
        const struct dam *dam = &landscape->dams[i];
        const struct earthwork work =
            earth_dam(site, (struct dam){glms_vec2_scale(dam->from, scale),
                                         glms_vec2_scale(dam->to, scale), dam->crest * scale});
        earthwork_build(site, &work, &ignored);
    }
}

struct placement site_placement(const struct scene *scene)
{
    return placement_centred(scene->grid, const_site_of(scene)->land.cell_size);
}

void site_locate(const struct scene *scene, struct georeference *geo, const bool **outside)
{
    *geo = const_site_of(scene)->land.geo;
    *outside = const_site_of(scene)->land.outside;
}

bool site_report_body(const struct scene *scene, size_t index, struct report_body *body)
{
    const struct site *site = const_site_of(scene);
    if (!entities_report_body(scene, index, body))
        return false;
    body->position.y = (float)(body->position.y + site->land.datum);
    return true;
}
