#include "session/seamless_loop.h"

#include "io/os/signals.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Convergence tolerances, as fractions of the highest wave. The first is below one level of a
 * 16-bit image. Rounding can keep lightly damped water from reaching it, and then the second is
 * accepted. */
static const double tolerance = 1e-5, loose_tolerance = 1e-3;

/* At the minimum damping, a wave takes 230,000 steps to decay to `tolerance`. */
enum { MAX_SETTLING_STEPS = 400000, MIN_LOOPS = 4 };

struct loop_start {
    struct settings settings;
    struct camera camera;
    uint64_t seed;
    struct extent grid;
    float *heights;
};

static bool check_script(const struct session *session, uint64_t steps, struct failure *failure)
{
    const struct scene_type *type = session->scene->type;
    struct playhead playhead = {0};
    for (struct cue cue; timeline_take(&session->timeline, &playhead, steps - 1, &cue);) {
        struct command command;
        if (!command_parse(&command, type, cue.text, cue.script->folder, failure))
            return cue_prefix_error(&cue, failure);
        if (cue.step > 0 &&
            (command.verb == VERB_SCENE || command.verb == VERB_SETUP ||
             (command.verb == VERB_SET && type->params[command.param].type == PARAM_SIZE))) {
            failure_set(failure, ERROR_USAGE, "a loop can't change its scene or its grid");
            return cue_prefix_error(&cue, failure);
        }
    }
    return true;
}

static bool restore_settings(struct session *session, const struct settings *settings,
                             struct failure *failure)
{
    const struct scene_type *type = session->scene->type;
    for (size_t i = 0; i < type->param_count; i++) {
        char now[PATH_LIMIT] = "", wanted[PATH_LIMIT] = "";
        param_append_value(now, sizeof now, &type->params[i], &session->scene->settings->values[i]);
        param_append_value(wanted, sizeof wanted, &type->params[i], &settings->values[i]);
        if (strcmp(now, wanted) != 0 &&
            !session_apply(session,
                           &(struct command){VERB_SET, .param = i, .count = 1,
                                             .arguments = {settings->values[i]}},
                           failure))
            return false;
    }
    return true;
}

static bool rewind_loop(struct session *session, const struct loop_start *start,
                        struct failure *failure)
{
    struct scene *scene = session->scene;
    if (!restore_settings(session, &start->settings, failure) ||
        !scene->type->rewind(scene, failure))
        return false;
    session->steps = session->steps_in[scene_index(scene->type)] = scene->steps = 0;
    session->stepping_seconds = 0;
    session->playhead = (struct playhead){0};
    session->seed = start->seed;
    scene->random = tarn_random_seeded(start->seed);
    scene->camera = start->camera;
    return true;
}

/* Returns the largest change from the `previous` heights, relative to the highest wave, and updates
 * `previous`. */
static double measure_change(const struct scene *scene, float *previous)
{
    const tarn_heights heights = scene->type->heights(scene);
    float highest = 0, change = 0;
    for (int z = 0; z < heights.height; z++) {
        for (int x = 0; x < heights.width; x++, previous++) {
            const float height = heights.cells[z * heights.stride + x];
            highest = glm_max(highest, fabsf(height));
            change = glm_max(change, fabsf(height - *previous));
            *previous = height;
        }
    }
    return change > 0 ? change / fmaxf(highest, change) : 0;
}

static bool run_loop(struct session *session, uint64_t steps, struct failure *failure)
{
    enum { STRIDE = 32 }; /* keeps Ctrl-C prompt */
    while (session->steps < steps) {
        const uint64_t remaining = steps - session->steps;
        if (!session_advance(session, remaining < STRIDE ? remaining : STRIDE, SHOW_NOTHING,
                             failure))
            return false;
        if (signals_interrupted())
            return fail(failure, "interrupted while the loop was settling");
    }
    return true;
}

static bool settle(struct session *session, uint64_t steps, const struct loop_start *start,
                   struct failure *failure)
{
    /* Heights might match by chance while velocities don't, so two consecutive loops must match. */
    double changes[2] = {1, 1};
    uint64_t loop = 0;
    for (; fmax(changes[0], changes[1]) > tolerance &&
           (loop < MIN_LOOPS || loop * steps < MAX_SETTLING_STEPS);
         loop++) {
        if (!run_loop(session, steps, failure))
            return false;
        if (!extent_equal(session->scene->grid, start->grid))
            return fail_usage(failure, "a loop can't change its grid");
        changes[loop % 2] = measure_change(session->scene, start->heights);
        if (!rewind_loop(session, start, failure))
            return false;
    }
    return (fmax(changes[0], changes[1]) <= loose_tolerance &&
            fmax(changes[0], changes[1]) * (double)loop < 0.5) ||
           fail(failure,
                "the water still changes from one loop to the next after %" PRIu64
                " steps; give it more damping",
                loop * steps);
}

bool seamless_loop_settle(struct session *session, uint64_t steps, struct failure *failure)
{
    struct scene *scene = session->scene;
    if (!scene->type->rewind)
        return fail_usage(
            failure,
            "--loop is for mesh, picture and ocean: the bodies in %s never come back to "
            "where they were",
            scene->type->name);
    if (steps == 0)
        return fail_usage(failure, "--loop needs --steps of at least 1");
    session->host.loop_steps = steps;
    if (scene->type->start_loop && !scene->type->start_loop(scene, failure))
        return false;
    session->end = NO_END; /* what comes at the loop's end belongs to no frame */
    const struct extent grid = scene->grid;
    struct loop_start start = {.camera = scene->camera,
                               .seed = session->seed,
                               .grid = grid,
                               .heights =
                                   calloc((size_t)grid.width * (size_t)grid.height, sizeof(float))};
    const bool done =
        (start.heights || fail_memory(failure)) && check_script(session, steps, failure) &&
        settings_copy(&start.settings, scene->settings, failure) &&
        settle(session, steps, &start, failure) && session_play_cues(session, failure);
    settings_free(&start.settings);
    free(start.heights);
    return done;
}
