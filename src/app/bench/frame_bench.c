/* Whole frames at 1280x720: step, describe, upload and draw. */
#include "app/bench/bench.h"

#include <stdlib.h>

struct framing {
    struct contender contender;
    struct session *session;
    struct renderer *renderer;
};

static bool go_still(struct contender *self, struct failure *failure)
{
    const struct framing *framing = (struct framing *)self;
    const struct view view = {.size = DEFAULT_SIZE, .blend = 0.5f};
    struct frame frame;
    if (!session_describe(framing->session, view, &frame, failure) ||
        !draw_frame(framing->renderer, &frame, TO_MEMORY, failure))
        return false;
    renderer_finish(framing->renderer);
    return true;
}

static bool go_moving(struct contender *self, struct failure *failure)
{
    return session_advance(((struct framing *)self)->session, 1, SHOW_BLEND, failure) &&
           go_still(self, failure);
}

/* Opens a scene with its defaults, and runs it until there are waves to draw. */
static bool framing_open(struct framing *framing, struct bench *bench,
                         const struct scene_type *scene, struct failure *failure)
{
    const struct session_request request = {.scene = scene, .runtime = bench->runtime};
    *framing = (struct framing){
        {go_moving}, calloc(1, sizeof(struct session)), bench_renderer(bench, failure)};
    return framing->renderer && (framing->session || fail_memory(failure)) &&
           session_open(framing->session, &request, failure) &&
           session_begin(framing->session, NULL, failure) &&
           session_advance(framing->session, 120, SHOW_NOTHING, failure);
}

static void framing_close(struct framing *framing)
{
    if (framing->session)
        session_close(framing->session);
    free(framing->session);
}

static bool race_still(struct bench *bench, int size, struct timing *timing,
                       struct failure *failure)
{
    (void)size;
    struct framing moving;
    bool done = framing_open(&moving, bench, &mesh_scene, failure);
    struct framing still = {{go_still}, moving.session, moving.renderer};
    done = done && bench_race(&moving.contender, &still.contender, timing, failure);
    framing_close(&moving);
    return done;
}

const struct benchmark frame_benchmarks[] = {
    {"frame mesh", "the same mesh standing still", GOAL_COST, 1.1, race_still, 0},
    {0},
};
