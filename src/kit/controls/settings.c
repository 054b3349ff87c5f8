#include "kit/controls/settings.h"

#include "io/text/words.h"
#include "kit/scene.h"

#include <stdlib.h>

void settings_init(struct settings *settings, const struct scene_type *type)
{
    *settings = (struct settings){0};
    for (size_t i = 0; i < type->param_count; i++) {
        /* No default is a file, and a test sees that each one parses. */
        char path[PATH_LIMIT];
        struct failure failure;
        param_parse(&type->params[i], type->params[i].initial, NULL, &settings->values[i], path,
                    &failure);
        settings->values[i].path = NULL;
    }
}

static bool store(struct settings *settings, size_t param, const struct value *value,
                  struct failure *failure)
{
    char *path = value->path ? text_copy(value->path) : NULL;
    if (value->path && !path)
        return fail_memory(failure);
    free(settings->paths[param]);
    settings->paths[param] = path;
    settings->values[param] = *value;
    settings->values[param].path = path;
    return true;
}

bool settings_copy(struct settings *copy, const struct settings *settings, struct failure *failure)
{
    *copy = (struct settings){0};
    for (size_t i = 0; i < MAX_PARAMS; i++) {
        if (!store(copy, i, &settings->values[i], failure)) {
            settings_free(copy);
            return false;
        }
    }
    return true;
}

void settings_free(struct settings *settings)
{
    for (size_t i = 0; i < MAX_PARAMS; i++)
        free(settings->paths[i]);
    *settings = (struct settings){0};
}

bool settings_store(struct settings *settings, const struct scene_type *type, size_t param,
                    const struct value *value, struct failure *failure)
{
    if (!store(settings, param, value, failure))
        return false;
    if (type->imply)
        type->imply(settings, param);
    return true;
}

void settings_write(const struct settings *settings, const struct scene_type *type,
                    struct text_buffer *script)
{
    for (size_t i = 0; i < type->param_count; i++) {
        char value[LINE_LIMIT] = "";
        param_append_value(value, sizeof value, &type->params[i], &settings->values[i]);
        text_buffer_printf(script, "set %s %s\n", type->params[i].name, value);
    }
}
