/* The open sea's level: a tide that is set or follows a gauge's record, and a tsunami. */
#include "scenes/shore/shore.h"

static const float max_tide_rate = 0.03f; /* m/s: a new setting that came faster would be a bore */
static const float tsunami_seconds = 70, drawdown = 0.6f; /* that is a fraction of its height */

bool tide_load(struct shore *shore, struct failure *failure)
{
    const char *path = shore->site.scene.settings->values[SHORE_TIDE].path;
    struct record record = {0};
    if (path && !record_load(&record, path, QUANTITY_LEVEL, 0, failure))
        return false;
    record_free(&shore->tide_record);
    shore->tide_record = record;
    shore->tide_record.since = tarn_world_describe(shore->world).time;
    return true;
}

float tide_wanted(const struct shore *shore)
{
    if (!shore->tide_record.path)
        return setting_float(shore->site.scene.settings, SHORE_TIDE);
    const float level = record_mean(&shore->tide_record, tarn_world_describe(shore->world).time,
                                    1.0 / SITE_STEPS_PER_SECOND);
    return glm_clamp(level, -TARN_WORLD_MAX_TIDE, TARN_WORLD_MAX_TIDE);
}

/* A leading-depression N-wave (Tadepalli and Synolakis, 1994), here of two raised cosines. */
static float tsunami_level(const struct tsunami *tsunami, double time)
{
    const float phase = (float)((time - tsunami->start) / tsunami->seconds);
    if (tsunami->height == 0 || phase >= 1)
        return 0;
    const float trough = glm_pow2(sinf(GLM_PIf * glm_clamp_zo(phase / 0.6f))),
                crest = glm_pow2(sinf(GLM_PIf * glm_clamp_zo((phase - 0.4f) / 0.6f)));
    return tsunami->height * (crest - drawdown * trough);
}

void tide_step(struct shore *shore)
{
    const float max_change = max_tide_rate / SITE_STEPS_PER_SECOND;
    const tarn_world_view view = tarn_world_describe(shore->world);
    shore->tide += glm_clamp(tide_wanted(shore) - shore->tide, -max_change, max_change);
    const float level = glm_clamp(shore->tide + tsunami_level(&shore->tsunami, view.time),
                                  -TARN_WORLD_MAX_TIDE, TARN_WORLD_MAX_TIDE);
    if (level != view.tide)
        tarn_world_set_tide(shore->world, level, 0);
}

/* One that is under way runs its course. */
static bool start_tsunami(struct scene *scene, const struct command *command,
                          struct failure *failure)
{
    (void)failure;
    struct shore *shore = shore_of(scene);
    const double now = tarn_world_describe(shore->world).time;
    if (now >= shore->tsunami.start + shore->tsunami.seconds)
        shore->tsunami = (struct tsunami){argument_or(command, 0, 4), now,
                                          argument_or(command, 1, tsunami_seconds)};
    return true;
}

const struct command_spec tsunami_command = {
    "tsunami", "the open sea draws back, and then stands so many metres high",
    ARGUMENTS(NUMBER("HEIGHT", 0, 30), NUMBER("SECONDS", 20, 7200)), 2, .apply = start_tsunami};
