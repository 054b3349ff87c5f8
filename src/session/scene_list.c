#include "session/scene_list.h"

#include <assert.h>
#include <string.h>

const struct scene_type *const scene_types[SCENE_COUNT] = {
#define SCENE(name) &name##_scene,
#include "session/scene_list.inc"
#undef SCENE
};

size_t scene_index(const struct scene_type *type)
{
    size_t index = SCENE_COUNT - 1;
    while (index > 0 && scene_types[index] != type)
        index--;
    assert(scene_types[index] == type);
    return index;
}

bool scene_find_type(const char *name, const struct scene_type **type, struct failure *failure)
{
    struct suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < SCENE_COUNT; i++) {
        if (text_is(name, scene_types[i]->name)) {
            *type = scene_types[i];
            return true;
        }
        suggestion_offer(&suggestion, scene_types[i]->name);
    }
    failure_set(failure, ERROR_USAGE, "there is no scene '%.80s'", name);
    suggestion_advise(&suggestion, failure);
    return false;
}

/* This scene's equivalent of another scene's parameter, or null. It matches by name prefix or, for
 * files, by a mention in the help text. */
static const struct param *counterpart(const struct scene_type *type, const struct param *foreign)
{
    for (const struct param *own = type->params; own < type->params + type->param_count; own++)
        if ((own->type == PARAM_FILE && foreign->type == PARAM_FILE &&
             strstr(own->help, foreign->name)) ||
            (own->type == foreign->type && !strchr(own->name, '_') && !strchr(foreign->name, '_') &&
             (strstr(own->name, foreign->name) == own->name ||
              strstr(foreign->name, own->name) == foreign->name)))
            return own;
    return NULL;
}

bool scene_find_param(const struct scene_type *type, const char *name, size_t *param,
                      struct failure *failure)
{
    for (*param = 0; *param < type->param_count; ++*param)
        if (text_is(name, type->params[*param].name))
            return true;
    failure_set(failure, ERROR_USAGE, "the scene %s has no parameter '%.80s'", type->name, name);
    for (size_t other = 0; other < SCENE_COUNT; other++) {
        for (size_t i = 0; i < scene_types[other]->param_count; i++) {
            if (text_is(name, scene_types[other]->params[i].name)) {
                const struct param *like = counterpart(type, &scene_types[other]->params[i]);
                if (like)
                    failure_append(failure, "; did you mean '%s'?", like->name);
                else
                    failure_append(failure, "; the scene %s has, so name that scene",
                                   scene_types[other]->name);
                return false;
            }
        }
    }
    struct suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < type->param_count; i++)
        suggestion_offer(&suggestion, type->params[i].name);
    suggestion_advise(&suggestion, failure);
    return false;
}
