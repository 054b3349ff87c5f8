/* A dam vanishes, and its lake runs out over a dry plain. Prints the depth where the dam stood,
 * which Ritter (1892) found to stay at 4/9 of the lake's, and draws the water from the side. */
#include <tarn/tarn.h>

#include <stdio.h>

enum { LENGTH = 240, BREADTH = 2 };

int main(void)
{
    tarn_flow_def def = tarn_flow_default_def();
    def.width = LENGTH;
    def.height = BREADTH;
    def.manning = 0;

    float levels[BREADTH * LENGTH];
    for (int i = 0; i < BREADTH * LENGTH; i++)
        levels[i] = i % LENGTH < LENGTH / 2 ? 9 : 0;

    tarn_flow *flow;
    const tarn_result result = tarn_flow_create(&def, &flow);
    if (result != TARN_OK) {
        fprintf(stderr, "%s\n", tarn_result_message(result));
        return 1;
    }
    tarn_flow_set_water(flow, levels, NULL);
    tarn_flow_step(flow, 6 * 60);

    const tarn_flow_view view = tarn_flow_describe(flow);
    for (int metres = 8; metres >= 0; metres--) {
        for (int x = 0; x < LENGTH; x += 3)
            putchar(view.depths[x] > (float)metres + 0.01f ? '~' : ' ');
        putchar('\n');
    }
    tarn_sample dam;
    tarn_water_sample(tarn_flow_water(flow), &(tarn_place){0, 0}, 1, &dam);
    printf("at the dam: %.2f m deep, at %.2f m/s\n", dam.depth, dam.velocity.x);
    tarn_flow_destroy(flow);
    return 0;
}
