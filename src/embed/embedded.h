/* The shaders and assets that are compiled into the program. */
#ifndef TARN_EMBED_EMBEDDED_H
#define TARN_EMBED_EMBEDDED_H

#include <stddef.h>
#include <string.h>

struct embedded_file {
    const char *name;          /* without its folder */
    const unsigned char *data; /* followed by a zero */
    size_t size;
};

/* Each table ends with a null name. */
extern const struct embedded_file embedded_shaders[], embedded_presets[], embedded_art[];

static inline const struct embedded_file *embedded_find(const struct embedded_file *table,
                                                        const char *name)
{
    for (; table->name; table++)
        if (strcmp(table->name, name) == 0)
            return table;
    return NULL;
}

#endif
