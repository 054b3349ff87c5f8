/* Drives a boat over open water, and draws its wake. Usage: wake > wake.pgm */
#include <tarn/tarn.h>

#include <math.h>
#include <stdio.h>

static tarn_result sail(tarn_sea *sea, const tarn_shape *hull)
{
    tarn_body_def def = tarn_body_default_def();
    def.shape = hull;
    def.density = 0.35f;
    def.position = (tarn_vec3){0, 0, -32};

    tarn_body_id boat;
    tarn_result result = tarn_sea_add_body(sea, &def, &boat);
    if (result == TARN_OK)
        result = tarn_sea_steer(sea, boat, &(tarn_helm){.speed = 6});
    return result == TARN_OK ? tarn_sea_step(sea, 11 * 60) : result;
}

static void print_picture(tarn_heights heights)
{
    printf("P2 %d %d 255\n", heights.width, heights.height);
    for (int z = heights.height - 1; z >= 0; z--)
        for (int x = 0; x < heights.width; x++)
            printf("%.0f\n", 128 + 127 * tanhf(10 * heights.cells[z * heights.stride + x]));
}

int main(void)
{
    tarn_sea_def sea_def = tarn_sea_default_def();
    sea_def.waves.width = sea_def.waves.height = 256; /* 80 metres */
    tarn_shape_def hull_def = tarn_shape_default_def();
    hull_def.kind = TARN_SHAPE_SPHERE;
    hull_def.size = (tarn_vec3){2.6f, 1.2f, 7};

    tarn_sea *sea = NULL;
    tarn_shape *hull = NULL;
    tarn_result result = tarn_sea_create(&sea_def, &sea);
    if (result == TARN_OK)
        result = tarn_shape_create(&hull_def, &hull);
    if (result == TARN_OK)
        result = sail(sea, hull);
    if (result == TARN_OK)
        print_picture(tarn_sea_heights(sea));
    else
        fprintf(stderr, "%s\n", tarn_result_message(result));
    tarn_sea_destroy(sea);
    tarn_shape_destroy(hull);
    return result != TARN_OK;
}
