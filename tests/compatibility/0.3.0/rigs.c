/* A sea's snapshot, which lies beside this. Its boat has a propeller and a rudder, and 2 seconds on
 * it is where it was. */
#include <math.h>
#include <stdio.h>
#include <tarn/tarn.h>

int main(void)
{
    static unsigned char bytes[1 << 16];
    FILE *stream = fopen("sea.snapshot", "rb");
    if (!stream)
        return 1;
    const size_t size = fread(bytes, 1, sizeof bytes, stream);
    fclose(stream);

    tarn_shape *box = NULL;
    tarn_sea *sea = NULL;
    tarn_sea_def def = tarn_sea_default_def();
    def.waves.width = def.waves.height = 32;
    def.waves.budget = 128;
    def.waves.cell_size = 1;
    tarn_body_state boat = {0};
    const bool failed = tarn_shape_create(&(tarn_shape_def){TARN_SHAPE_BOX, {1, 0.5f, 2}}, &box) ||
                        tarn_sea_create(&def, &sea) ||
                        tarn_sea_restore(sea, bytes, size, (const tarn_shape *[]){box}, 1) ||
                        tarn_sea_step(sea, 120) ||
                        tarn_body_get(tarn_sea_bodies(sea), (tarn_body_id){0, 1}, &boat);
    tarn_sea_destroy(sea);
    tarn_shape_destroy(box);
    return failed || !(hypotf(boat.position.x - 0.1475f, boat.position.z - 1.7984f) < 0.01f);
}
