#include "kit/scene.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

struct scene *scene_create(const struct scene_type *type, struct scene_host *host,
                           struct settings *settings, uint64_t seed, struct failure *failure)
{
    assert(type->size >= sizeof(struct scene) && type->param_count <= MAX_PARAMS);
    if (type->check && !type->check(settings, failure))
        return NULL;
    struct scene *scene = calloc(1, host->dry_run ? sizeof *scene : type->size);
    if (!scene) {
        (void)fail_memory(failure);
        return NULL;
    }
    *scene = (struct scene){
        .type = type, .host = host, .settings = settings, .random = tarn_random_seeded(seed)};
    scene->is_created = host->dry_run ? type->validate(settings, &scene->grid, failure)
                                      : type->create(scene, failure);
    if (scene->is_created)
        return scene;
    scene_destroy(scene);
    return NULL;
}

void scene_destroy(struct scene *scene)
{
    if (!scene)
        return;
    if (!scene->host->dry_run)
        scene->type->destroy(scene);
    history_free(&scene->history);
    edit_backup_free(&scene->backup);
    free(scene);
}

bool scene_back_up_edits(struct scene *scene, enum recreation_effect effect,
                         struct failure *failure)
{
    if (!scene->is_created)
        return true;
    edit_backup_free(&scene->backup);
    scene->backup.effect = effect;
    scene->type->save(scene, &scene->backup.commands);
    return !scene->backup.commands.failed || fail_memory(failure);
}

void edit_backup_free(struct edit_backup *backup)
{
    text_buffer_free(&backup->commands);
    text_buffer_free(&backup->settings);
    backup->effect = EDITS_KEPT;
}

bool scene_can_undo(const struct scene *scene)
{
    return history_can_move(&scene->history, UNDO);
}

bool scene_can_redo(const struct scene *scene)
{
    return history_can_move(&scene->history, REDO);
}

static bool apply_setting(struct scene *scene, size_t param, struct failure *failure)
{
    const struct scene_type *type = scene->type;
    if (type->check && !type->check(scene->settings, failure))
        return false;
    if (scene->host->dry_run)
        return !type->params[param].structural ||
               type->validate(scene->settings, &scene->grid, failure);
    if (!type->changed(scene, param, failure))
        return false;
    if (type->has_camera)
        camera_changed(scene);
    return true;
}

bool scene_set(struct scene *scene, size_t param, const struct value *value,
               struct failure *failure)
{
    assert(param < scene->type->param_count);
    struct settings before;
    if (!settings_copy(&before, scene->settings, failure))
        return false;
    if (settings_store(scene->settings, scene->type, param, value, failure) &&
        apply_setting(scene, param, failure)) {
        if (scene->backup.effect != EDITS_KEPT)
            settings_write(&before, scene->type, &scene->backup.settings);
        settings_free(&before);
        return true;
    }
    settings_free(scene->settings);
    *scene->settings = before;
    return false;
}

bool scene_reset(struct scene *scene, uint64_t seed, struct failure *failure)
{
    if (scene->host->dry_run)
        return true;
    scene->steps = 0;
    scene->random = tarn_random_seeded(seed);
    if (scene->type->has_camera)
        camera_restart(scene);
    if (!scene->type->reset(scene, failure))
        return false;
    if (scene->backup.effect != EDITS_KEPT)
        settings_write(scene->settings, scene->type, &scene->backup.settings);
    return true;
}

/* The data is a command, without the unused end of its path. */
static bool undo_or_redo_addition(struct scene *scene, void *data, enum history_direction direction,
                                  struct failure *failure)
{
    struct command command;
    const char *path = (const char *)data + offsetof(struct command, path);
    memcpy(&command, data, offsetof(struct command, path));
    for (struct value *value = command.arguments; value < command.arguments + command.count;
         value++) {
        value->path = value->path ? path : NULL;
        value->text = value->text ? path : NULL;
    }
    if (direction == UNDO)
        command.spec->undo(scene);
    return direction == UNDO || command.spec->apply(scene, &command, failure);
}

static bool apply_addition(struct scene *scene, const struct command *command,
                           struct failure *failure)
{
    static const struct change_type addition = {undo_or_redo_addition};
    size_t size = offsetof(struct command, path);
    for (size_t i = 0; i < command->count; i++)
        if (command->arguments[i].path || command->arguments[i].text)
            size += strlen(command->path) + 1;
    if (!history_reserve(&scene->history, 1, size, failure) ||
        !command->spec->apply(scene, command, failure))
        return false;
    history_add(&scene->history, &addition, command, size, false);
    return true;
}

bool scene_apply(struct scene *scene, const struct command *command, struct failure *failure)
{
    assert(command->verb == VERB_CUSTOM);
    if (!command_check_cell(command, scene->grid, failure))
        return false;
    if (scene->host->dry_run)
        return !command->spec->check || command->spec->check(command, failure);
    return (command->spec->undo ? apply_addition : command->spec->apply)(scene, command, failure);
}

void scene_save(const struct scene *scene, struct text_buffer *script)
{
    scene->type->save(scene, script);
    if (scene->type->has_camera)
        camera_save(scene, script);
}

float scene_height_at(const struct scene *scene, float x, float z)
{
    const struct scene_type *type = scene->type;
    if (!type->height)
        return tarn_heights_at(type->heights(scene), x, z);
    const int column = (int)x, row = (int)z;
    float patch[4][4] = {{0}}; /* 2x2 cells, and the border that tarn_heights needs */
    for (int i = 0; i < 4; i++)
        patch[1 + i / 2][1 + i % 2] = type->height(scene, column + i % 2, row + i / 2);
    return tarn_heights_at((tarn_heights){&patch[1][1], 4, 2, 2}, x - (float)column,
                           z - (float)row);
}

struct placement placement_centred(struct extent cells, float cell_size)
{
    const vec2s origin = {
        {(float)(1 - cells.width) * cell_size / 2, (float)(1 - cells.height) * cell_size / 2}};
    return (struct placement){{origin, {{cell_size, cell_size}}}, 1};
}

int scene_featured_rank(const struct scene_type *type, size_t param)
{
    for (int rank = 0; type->featured[rank]; rank++)
        if (text_is(type->featured[rank], type->params[param].name))
            return rank;
    return -1;
}

void scene_append_setting(const struct scene *scene, size_t param, char *buffer, size_t size)
{
    const struct param *row = &scene->type->params[param];
    const struct value *value = &scene->settings->values[param];
    text_append(buffer, size, "%s\t", row->label);
    if (value->word != NO_WORD)
        text_append(buffer, size, "%s", param_word_label(row, value->word));
    else
        param_append_value(buffer, size, row, value);
    text_append(buffer, size, "\n");
}

const struct layer *scene_layer(const struct scene_type *type, const char *name)
{
    for (const struct layer *layer = type->layers; layer && layer->name; layer++)
        if (text_is(name, layer->name))
            return layer;
    return NULL;
}

bool succeeded(tarn_result result, struct failure *failure)
{
    if (result == TARN_OK)
        return true;
    failure_set(failure, result == TARN_ERROR_MEMORY ? ERROR_RUNTIME : ERROR_USAGE, "%s",
                tarn_result_message(result));
    return false;
}

double scene_water_seconds(const struct scene *scene)
{
    const struct scene_type *type = scene->type;
    return type->water_seconds ? type->water_seconds(scene)
                               : (double)scene->steps / type->steps_per_second;
}
