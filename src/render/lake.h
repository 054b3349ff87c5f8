/* Draws a frame whose picture has a lake. */
#ifndef TARN_RENDER_LAKE_H
#define TARN_RENDER_LAKE_H

#include "render/target.h"

/* `rings` is a scratch target. `framebuffer` is bound before and after. */
void lake_draw(struct gpu *gpu, struct target *rings, const struct frame *frame,
               GLuint framebuffer);

#endif
