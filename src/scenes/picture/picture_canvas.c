/* What both ways of drawing the picture share. */
#include "scenes/picture/picture.h"

#include <stdlib.h>

void picture_invalidate_canvas(struct picture *picture)
{
    image_free(&picture->scaled);
    image_free(&picture->canvas.image);
    free(picture->strengths);
    picture->strengths = NULL;
    free(picture->smoothed);
    picture->smoothed = NULL;
    picture->smoothed_cells = 0;
    image_free(&picture->layers.premultiplied);
    free(picture->layers.slopes);
    picture->layers = (struct picture_layers){0};
    picture->drawn_heights = picture->strengths_layout = 0;
}

float picture_light(const struct picture *picture)
{
    static const float lights[] = {0, 1, 0.5f, 0.25f};
    return lights[setting_word(picture->scene.settings, PICTURE_LIGHT)];
}

bool picture_shown_heights(struct picture *picture, tarn_heights *heights, struct failure *failure)
{
    *heights = picture->sheet.vertices.heights;
    return setting_word(picture->scene.settings, PICTURE_SLOPES) != SLOPES_SMOOTH ||
           picture_smooth_heights(picture, heights, failure);
}
