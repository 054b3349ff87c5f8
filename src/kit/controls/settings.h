/* The values of one scene's parameters. */
#ifndef TARN_KIT_CONTROLS_SETTINGS_H
#define TARN_KIT_CONTROLS_SETTINGS_H

#include "io/text/text_buffer.h"
#include "kit/controls/param.h"

enum { MAX_PARAMS = 64 };

struct settings {
    struct value values[MAX_PARAMS]; /* in the order of the scene's rows */
    char *paths[MAX_PARAMS];         /* the storage behind the values' paths */
};

struct scene_type;

/* Both overwrite their first argument without freeing it. */
void settings_init(struct settings *settings, const struct scene_type *type);
bool settings_copy(struct settings *copy, const struct settings *settings, struct failure *failure);
void settings_free(struct settings *settings);

/* Stores a value, and any others that it implies. */
bool settings_store(struct settings *settings, const struct scene_type *type, size_t param,
                    const struct value *value, struct failure *failure);

/* Writes a `set` line for each parameter. */
void settings_write(const struct settings *settings, const struct scene_type *type,
                    struct text_buffer *script);

static inline double setting(const struct settings *settings, size_t param)
{
    return settings->values[param].number;
}

static inline float setting_float(const struct settings *settings, size_t param)
{
    return (float)settings->values[param].number;
}

static inline int setting_word(const struct settings *settings, size_t param)
{
    return settings->values[param].word;
}

/* The setting's number, or `otherwise` if it is set to a word such as auto. */
static inline double setting_or(const struct settings *settings, size_t param, double otherwise)
{
    return setting_word(settings, param) == NO_WORD ? setting(settings, param) : otherwise;
}

#endif
