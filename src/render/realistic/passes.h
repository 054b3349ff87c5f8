/* The realistic look's passes. Each calls only those above it, and realistic.c puts them in order.
 * A *_prepare fills in its part of the frame's block, before anything is drawn. */
#ifndef TARN_RENDER_REALISTIC_PASSES_H
#define TARN_RENDER_REALISTIC_PASSES_H

#include "render/realistic/context.h"

/* sky.c */
void sky_prepare(struct render_context context);
void sky_draw_map(struct render_context context);
void sky_draw_backdrop(struct render_context context);

/* patterns.c. Bakes the textures that never change, on the first call. */
void patterns_draw(struct render_context context);

/* spectrum.c. Draws MAP_TILE: the slopes along x and z, the sum of their squares, and the height.
 */
void spectrum_draw_map(struct render_context context, int side);

/* wave_maps.c: the height field's map, the tile's, and the caustics of both. */
void wave_maps_prepare(struct render_context context);
void wave_maps_draw(struct render_context context);

/* cascades.c. cascades_set_uniforms acts on the current program. */
void cascades_draw_maps(struct render_context context);
void cascades_set_uniforms(struct render_context context);

/* temporal.c. temporal_prepare jitters the view, and temporal_resolve takes IMAGE_TONE_MAPPED and
 * IMAGE_MOTION to the display. */
bool temporal_is_on(struct render_context context);
void temporal_prepare(struct render_context context, struct extent working_size);
void temporal_set_water_uniforms(struct render_context context);
mat4s temporal_last_transform(struct render_context context, size_t index);
void temporal_resolve(struct render_context context, GLuint framebuffer);

/* land.c. land_set_uniforms gives the bed and the flow to the current program. land_draw skips the
 * tiles that the surface draws. */
void flow_draw_map(struct render_context context);
void land_set_uniforms(struct render_context context);
void land_draw(struct render_context context, enum layer layer);
/* A depth pre-pass, a little behind, so that neither land nor water is shaded where the other hides
 * it. */
void land_draw_depth(struct render_context context);

/* The weed and the stones round an eye that is under water. */
void land_draw_seabed(struct render_context context);

/* surface.c. The surface is drawn in LAYER_DIRECT, LAYER_LEVEL or LAYER_MOTION. */
void surface_draw(struct render_context context, enum layer layer);
void shoreline_draw(struct render_context context);

/* objects.c. Draws the objects that are in any of `passes`. Ground that goes on under the surface
 * is mostly hidden by it, so it is drawn after the water. */
enum stage { STAGE_ALL, STAGE_BEFORE_WATER, STAGE_AFTER_WATER };
void objects_draw(struct render_context context, enum layer layer, unsigned passes,
                  enum stage stage);
void foliage_draw(struct render_context context, enum layer layer);

/* shadow.c */
void shadow_prepare(struct render_context context);
void shadow_draw_map(struct render_context context);

/* particles.c. They are blended, and in the direct layer they read the picture's depth. */
void particles_draw(struct render_context context);
void bow_sheets_draw(struct render_context context);
void spray_draw(struct render_context context, enum layer layer, enum frame_spray_group group);

/* rain.c */
void rain_draw_map(struct render_context context);
void rain_draw(struct render_context context);

/* underwater.c. The scattering is light shafts and motes. The waterline composites IMAGE_UNDERWATER
 * over the part of IMAGE_LIGHT where the near plane is under the surface. */
void underwater_draw_scattering(struct render_context context);
void underwater_draw_waterline(struct render_context context);

/* post.c. Takes IMAGE_LIGHT to the display. */
void post_process(struct render_context context, GLuint framebuffer);

#endif
