/* What a server does: asks an ocean for its surface at any time and place, with no picture. */
#include <tarn/tarn.h>

#include <stdio.h>

int main(void)
{
    tarn_ocean_def def = tarn_ocean_default_def();
    def.wind = 12;

    tarn_ocean *ocean;
    const tarn_result result = tarn_ocean_create(&def, &ocean);
    if (result != TARN_OK) {
        fprintf(stderr, "%s\n", tarn_result_message(result));
        return 1;
    }
    printf("significant height %.2f m\n", tarn_ocean_describe(ocean).significant_height);

    /* A week on, and 100 km east. */
    tarn_water *water = tarn_ocean_water(ocean);
    tarn_ocean_set_time(ocean, 7 * 24 * 3600.0);
    tarn_water_set_origin(water, (tarn_position){100000, 0, 0});
    for (int line = 0; line < 30; line++) {
        tarn_sample here;
        tarn_water_sample(water, &(tarn_place){0, 0}, 1, &here);
        printf("%+.2f m %*s\n", here.height, (int)(30 + 12 * here.height), "o");
        tarn_ocean_step(ocean, 20);
    }
    tarn_ocean_destroy(ocean);
    return 0;
}
