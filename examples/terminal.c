/* Rain in a terminal. Usage: terminal [FRAMES] */
#include <tarn/tarn.h>

#include <stdio.h>
#include <stdlib.h>
#include <threads.h>

enum { COLUMNS = 78, LINES = 22 };

static void draw(const tarn_grid *water)
{
    static const char shades[] = " .:-=+*#%@";
    fputs("\033[H", stdout);
    for (int line = 0; line < LINES; line++) {
        for (int column = 0; column < COLUMNS; column++) {
            /* A letter is twice as tall as it is wide. */
            const float height = tarn_grid_height_at(water, (float)column, 2 * (float)line + 0.5f);
            putchar(shades[height < 0 ? 0 : height > 9 ? 9 : (int)height]);
        }
        putchar('\n');
    }
    fflush(stdout);
}

int main(int argc, char **argv)
{
    tarn_grid_def def = tarn_grid_default_def();
    def.width = COLUMNS;
    def.height = 2 * LINES;
    def.damping = 0.99f;
    def.edges = TARN_EDGES_ABSORB;

    tarn_grid *water;
    const tarn_result result = tarn_grid_create(&def, &water);
    if (result != TARN_OK) {
        fprintf(stderr, "%s\n", tarn_result_message(result));
        return 1;
    }

    tarn_random random = tarn_random_seeded(1);
    const long frames = argc > 1 ? strtol(argv[1], NULL, 10) : 600;
    fputs("\033[2J", stdout);
    for (long frame = 0; frame < frames; frame++) {
        if (frame % 20 == 0) {
            const float x = tarn_random_between(&random, 0, COLUMNS);
            tarn_grid_drop(water, x, tarn_random_between(&random, 0, 2 * LINES), 4, 70);
        }
        tarn_grid_step(water, 1);
        draw(water);
        thrd_sleep(&(struct timespec){.tv_nsec = 33000000}, NULL);
    }
    tarn_grid_destroy(water);
    return 0;
}
