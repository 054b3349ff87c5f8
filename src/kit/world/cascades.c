#include "kit/world/cascades.h"

#include <string.h>

_Static_assert(FRAME_CASCADES == TARN_OCEAN_CASCADES && FRAME_WINDOWS == TARN_DRAW_WINDOWS,
               "a frame has room for them all");

/* The renderer walks the tiles anew for each pass, paints the foam's pattern once for all scenes,
 * and makes its slopes on the graphics card. */
static tarn_result create_drawing(const struct scene *scene, tarn_ocean *ocean,
                                  tarn_drawing **drawing)
{
    tarn_drawing_def def = tarn_drawing_default_def();
    def.ocean = ocean;
    def.without_textures =
        1u << TARN_TEXTURE_INSTANCES | 1u << TARN_TEXTURE_SLOPES | 1u << TARN_TEXTURE_FOAM;
    def.runtime = scene->host->runtime;
    return tarn_drawing_create(&def, drawing);
}

static struct frame_texture describe_texture(struct scene *scene, struct cascades_view *view,
                                             tarn_texture_kind kind, int layers)
{
    const tarn_texture *texture = &tarn_drawing_frame(view->drawing)->textures[kind];
    if (texture->changed_layers)
        view->revisions[kind] = scene_new_revision(scene);
    return (struct frame_texture){texture->texels,
                                  {texture->width, texture->height},
                                  int_min(int_max(layers, 1), texture->layers),
                                  view->revisions[kind]};
}

static void describe_wakes(struct scene *scene, struct cascades_view *view,
                           struct cascades_request request, struct frame_ocean *ocean)
{
    const tarn_draw_frame *drawn = tarn_drawing_frame(view->drawing);
    ocean->wakes = describe_texture(scene, view, TARN_TEXTURE_WAKES, drawn->window_count);
    ocean->wake_spacing = tarn_ocean_get_def(request.ocean).ripple_cell_size;
    for (int i = 0; i < ocean->wakes.layers; i++) {
        const float *row = drawn->parameters[TARN_DRAW_WINDOW_ROW + i];
        ocean->windows[i] = (vec4s){
            {row[0], row[1], row[2] - request.shift.x * row[0], row[3] - request.shift.y * row[1]}};
    }
}

bool cascades_describe(struct scene *scene, struct cascades_view *view,
                       struct cascades_request request, struct frame_ocean *ocean,
                       struct failure *failure)
{
    tarn_draw_view moment = tarn_draw_default_view();
    moment.blend = request.blend;
    if (request.seen_in && request.seen_in->stereo.mode == STEREO_OFF) {
        const mat4s to_clip = glms_translate(frame_view_projection(request.seen_in),
                                             (vec3s){{request.shift.x, 0, request.shift.y}});
        memcpy(moment.view_projection, to_clip.raw, sizeof moment.view_projection);
    }
    if ((!view->drawing &&
         !succeeded(create_drawing(scene, request.ocean, &view->drawing), failure)) ||
        !succeeded(tarn_drawing_update(view->drawing, &moment), failure))
        return false;
    const tarn_ocean_info info = tarn_ocean_describe(request.ocean);
    int displaced = 0;
    for (int i = 0; i < request.count; i++) {
        ocean->cascades[i] =
            (struct frame_cascade){info.cascades[i].length, info.cascades[i].cells != NULL};
        displaced = info.cascades[i].cells ? i + 1 : displaced;
    }
    ocean->cascade_count = request.count;
    ocean->displacements = describe_texture(scene, view, TARN_TEXTURE_DISPLACEMENTS, displaced);
    if (tarn_ocean_ripples(request.ocean))
        describe_wakes(scene, view, request, ocean);
    ocean->significant_height = info.significant_height;
    ocean->whitecaps = info.whitecap_cover;
    return true;
}

void cascades_view_free(struct cascades_view *view)
{
    tarn_drawing_destroy(view->drawing);
    view->drawing = NULL;
}
