/* A shader's text, from the files compiled into the binary. */
#ifndef TARN_RENDER_SHADER_SOURCE_H
#define TARN_RENDER_SHADER_SOURCE_H

#include <stdbool.h>
#include <stddef.h>

/* The file, with each line `#include "name"` replaced by that one, and without the functions that
 * main never reaches. To free(); null if a file or memory is lacking. */
char *shader_source_load(const char *name);

/* False in the page, until renderer_supply_shaders. */
bool shader_source_has_realistic(void);

/* `identifier` need not be terminated. */
bool shader_source_has_identifier(const char *source, const char *identifier, size_t length);

#endif
