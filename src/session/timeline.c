#include "session/timeline.h"

#include "embed/embedded.h"

bool preset_at(size_t index, struct preset *preset)
{
    for (size_t i = 0; i <= index; i++)
        if (!embedded_presets[i].name)
            return false;
    const struct embedded_file *file = &embedded_presets[index];
    *preset = (struct preset){.text = {file->data, file->size}};
    sscanf(file->name, "%63[^.]", preset->name);
    sscanf((const char *)file->data, "# %159[^\n] scene %63s", preset->help, preset->scene);
    return true;
}

static struct script *add_slot(struct timeline *timeline, struct failure *failure)
{
    if (timeline->count < MAX_SCRIPTS)
        return &timeline->scripts[timeline->count++];
    failure_set(failure, ERROR_USAGE, "the limit is %d scripts and presets", MAX_SCRIPTS);
    return NULL;
}

bool preset_load(struct script *script, const char *name, struct failure *failure)
{
    *script = (struct script){0};
    struct suggestion suggestion = {.typed = name};
    struct preset preset, nearest;
    for (size_t i = 0; preset_at(i, &preset); i++) {
        if (text_is(name, preset.name)) {
            char title[96];
            snprintf(title, sizeof title, "preset %s", preset.name);
            return script_parse(script, title, preset.text, failure);
        }
        suggestion_offer(&suggestion, preset.name);
        if (suggestion.nearest == preset.name) {
            nearest = preset;
            suggestion.nearest = nearest.name;
        }
    }
    failure_set(failure, ERROR_USAGE, "there is no preset '%.80s'", name);
    suggestion_advise(&suggestion, failure);
    return false;
}

bool timeline_add_preset(struct timeline *timeline, const char *name, struct failure *failure)
{
    struct script *script = add_slot(timeline, failure);
    return script && preset_load(script, name, failure);
}

bool timeline_adopt(struct timeline *timeline, struct playhead *playhead, struct script *script,
                    struct failure *failure)
{
    /* Free the slots of finished scripts. */
    while (timeline->count > 0 &&
           playhead->next[timeline->count - 1] == timeline->scripts[timeline->count - 1].count) {
        script_free(&timeline->scripts[--timeline->count]);
        playhead->next[timeline->count] = 0;
    }
    struct script *slot = add_slot(timeline, failure);
    if (slot) {
        *slot = *script;
        *script = (struct script){0};
    }
    return slot != NULL;
}

bool timeline_add_script(struct timeline *timeline, const char *path, struct failure *failure)
{
    struct script *script = add_slot(timeline, failure);
    return script && script_load(script, path, failure);
}

void timeline_free(struct timeline *timeline)
{
    while (timeline->count > 0)
        script_free(&timeline->scripts[--timeline->count]);
}

/* Finds the script whose line comes next, and returns that line's step. */
static uint64_t find_next(const struct timeline *timeline, const struct playhead *playhead,
                          size_t *which)
{
    uint64_t step = UINT64_MAX;
    for (size_t i = 0; i < timeline->count; i++) {
        const struct script *script = &timeline->scripts[i];
        if (playhead->next[i] < script->count && script->lines[playhead->next[i]].step < step) {
            step = script->lines[playhead->next[i]].step;
            *which = i;
        }
    }
    return step;
}

uint64_t timeline_next_step(const struct timeline *timeline, const struct playhead *playhead)
{
    size_t which;
    return find_next(timeline, playhead, &which);
}

bool timeline_take(const struct timeline *timeline, struct playhead *playhead, uint64_t step,
                   struct cue *cue)
{
    size_t which = 0;
    const uint64_t next = find_next(timeline, playhead, &which);
    if (next == UINT64_MAX || next > step)
        return false;
    const struct script *script = &timeline->scripts[which];
    const struct script_line *line = &script->lines[playhead->next[which]++];
    *cue = (struct cue){script, line->step, line->number, script->text + line->start};
    return true;
}

bool cue_prefix_error(const struct cue *cue, struct failure *failure)
{
    return script_locate(cue->script, cue->number, failure);
}
