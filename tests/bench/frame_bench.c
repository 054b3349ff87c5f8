/* Whole scenes: their frames at 1280x720 (step, describe, upload and draw). */
#include "bench.h"

#include "io/os/path.h"

#include <stdlib.h>

enum { FILM_FRAMES = 10 };

struct framing {
    struct contender contender;
    struct session *session;
    struct renderer *renderer;
};

static bool go_frame(struct contender *self, struct failure *failure)
{
    const struct framing *framing = (struct framing *)self;
    const struct view view = {.size = DEFAULT_SIZE, .blend = 0.5f};
    struct frame frame;
    if (!session_advance(framing->session, 1, SHOW_BLEND, failure) ||
        !session_describe(framing->session, view, &frame, failure) ||
        !draw_frame(framing->renderer, &frame, TO_MEMORY, failure))
        return false;
    renderer_finish(framing->renderer);
    return true;
}

/* Opens a scene with its defaults, or a preset if that is not null, and runs it until there are
 * waves to draw. */
static bool framing_open(struct framing *framing, struct bench *bench,
                         const struct scene_type *scene, const char *preset,
                         struct failure *failure)
{
    const struct session_request request = {
        .scene = scene, .presets = {&preset, preset ? 1 : 0}, .host.runtime = bench->runtime};
    *framing = (struct framing){
        {go_frame}, calloc(1, sizeof(struct session)), bench_renderer(bench, failure)};
    return framing->renderer && (framing->session || fail_memory(failure)) &&
           session_open(framing->session, &request, failure) &&
           session_begin(framing->session, NULL, failure) &&
           session_advance(framing->session, 300, SHOW_NOTHING, failure);
}

static void framing_close(struct framing *framing)
{
    if (framing->session)
        session_close(framing->session);
    free(framing->session);
    renderer_destroy(framing->renderer);
}

static bool race_classic(struct bench *bench, int scene, const char *preset, const char *setting,
                         struct timing *timing, struct failure *failure)
{
    struct framing ours = {0}, classic = {0};
    const bool done = framing_open(&ours, bench, scene_types[scene], preset, failure) &&
                      (!setting || session_run_line(ours.session, setting, failure)) &&
                      framing_open(&classic, bench, &mesh_scene, NULL, failure) &&
                      bench_race(&ours.contender, &classic.contender, timing, failure);
    framing_close(&ours);
    framing_close(&classic);
    return done;
}

static bool race_low(struct bench *bench, int scene, struct timing *timing, struct failure *failure)
{
    return race_classic(bench, scene, NULL, "set quality low", timing, failure);
}

static bool race_medium(struct bench *bench, int scene, struct timing *timing,
                        struct failure *failure)
{
    return race_classic(bench, scene, NULL, "set quality medium", timing, failure);
}

static bool race_lake(struct bench *bench, int scene, struct timing *timing,
                      struct failure *failure)
{
    return race_classic(bench, scene, "lake", NULL, timing, failure);
}

static bool go_describe(struct contender *self, struct failure *failure)
{
    struct session *session = ((struct framing *)self)->session;
    struct frame frame;
    return session_advance(session, 1, SHOW_BLEND, failure) &&
           session_describe(session, (struct view){DEFAULT_SIZE, 0.5f}, &frame, failure);
}

/* All of a frame that is not calls to OpenGL, on one thread, a simulated minute in. */
static bool time_own_code(struct bench *bench, int scene, struct timing *timing,
                          struct failure *failure)
{
    (void)bench;
    const struct session_request request = {.scene = scene_types[scene]};
    struct framing own = {{go_describe}, calloc(1, sizeof(struct session))};
    const bool done = (own.session || fail_memory(failure)) &&
                      session_open(own.session, &request, failure) &&
                      session_begin(own.session, NULL, failure) &&
                      session_advance(own.session, 60 * (uint64_t)request.scene->steps_per_second,
                                      SHOW_NOTHING, failure) &&
                      bench_race(&own.contender, &own.contender, timing, failure);
    framing_close(&own);
    timing->baseline = scene == SCENE_INDEX_pool ? 3e-3 : 6e-3;
    return done;
}

struct filming {
    struct framing framing;
    struct capture capture;
    struct image_sink sink;
    bool in_turn;
};

static bool go_filming(struct contender *self, struct failure *failure)
{
    struct filming *filming = (struct filming *)self;
    struct session *session = filming->framing.session;
    bool valid = true;
    for (int frame = 1; frame <= FILM_FRAMES && valid; frame++)
        valid = session_advance(session, 1, SHOW_NEWEST, failure) &&
                capture_frame(&filming->capture, session, (struct view){DEFAULT_SIZE, 1},
                              &filming->sink, failure) &&
                ((!filming->in_turn && frame < FILM_FRAMES) ||
                 (capture_flush(&filming->capture, &filming->sink, failure) &&
                  image_sink_finish(&filming->sink, failure)));
    return valid;
}

/* Numbered PNGs, written to nowhere. */
static bool race_films(struct bench *bench, int scene, struct timing *timing,
                       struct failure *failure)
{
    struct filming films[2] = {{.in_turn = false}, {.in_turn = true}};
    bool done = true;
    for (struct filming *film = films; film < films + 2 && done; film++) {
        done =
            framing_open(&film->framing, bench, scene_types[scene], NULL, failure) &&
            image_sink_open(
                &film->sink,
                &(struct image_sink_request){PATH_NOWHERE, bench->runtime.tasks.workers}, failure);
        film->framing.contender.go = go_filming;
        film->capture.renderer = film->framing.renderer;
    }
    done = done &&
           bench_race(&films[0].framing.contender, &films[1].framing.contender, timing, failure);
    for (struct filming *film = films; film < films + 2; film++) {
        image_sink_close(&film->sink);
        capture_close(&film->capture);
        framing_close(&film->framing);
    }
    if (done)
        *timing = (struct timing){timing->ours / FILM_FRAMES, timing->baseline / FILM_FRAMES};
    return done;
}

const struct benchmark frame_benchmarks[] = {
    {"frame pool", "a classic mesh frame", GOAL_COST, 8, race_medium, SCENE_INDEX_pool},
    {"frame pool, low quality", "a classic mesh frame", GOAL_COST, 3.5, race_low, SCENE_INDEX_pool},
    {"frame coast", "a classic mesh frame", GOAL_COST, 15, race_medium, SCENE_INDEX_coast},
    {"frame coast, low quality", "a classic mesh frame", GOAL_COST, 6, race_low, SCENE_INDEX_coast},
    {"frame ocean", "a classic mesh frame", GOAL_COST, 15, race_medium, SCENE_INDEX_ocean},
    {"frame ocean, low quality", "a classic mesh frame", GOAL_COST, 6, race_low, SCENE_INDEX_ocean},
    {"frame river", "a classic mesh frame", GOAL_COST, 15, race_medium, SCENE_INDEX_river},
    {"frame river, low quality", "a classic mesh frame", GOAL_COST, 6, race_low, SCENE_INDEX_river},
    {"frame shore", "a classic mesh frame", GOAL_COST, 15, race_medium, SCENE_INDEX_shore},
    {"frame shore, low quality", "a classic mesh frame", GOAL_COST, 6, race_low, SCENE_INDEX_shore},
    {"frame lake", "a classic mesh frame", GOAL_COST, 3.6, race_lake, SCENE_INDEX_picture},
    {"own code, pool", "a budget of 3 ms", GOAL_COST, 1, time_own_code, SCENE_INDEX_pool},
    {"own code, coast", "a budget of 6 ms", GOAL_COST, 1, time_own_code, SCENE_INDEX_coast},
    {"own code, ocean", "a budget of 6 ms", GOAL_COST, 1, time_own_code, SCENE_INDEX_ocean},
    {"own code, river", "a budget of 6 ms", GOAL_COST, 1, time_own_code, SCENE_INDEX_river},
    {"own code, shore", "a budget of 6 ms", GOAL_COST, 1, time_own_code, SCENE_INDEX_shore},
    {"PNGs of the mesh", "each stage in turn", GOAL_SPEED_UP, 1.2, race_films, SCENE_INDEX_mesh},
    {"PNGs of the picture", "each stage in turn", GOAL_SPEED_UP, 0.95, race_films,
     SCENE_INDEX_picture},
    {0},
};
