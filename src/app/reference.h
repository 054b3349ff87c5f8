/* `tarn params`: a scene's parameters, commands, presets and keys. */
#ifndef TARN_APP_REFERENCE_H
#define TARN_APP_REFERENCE_H

#include "scenes/scene.h"

void reference_print(FILE *stream, const struct scene_type *type, bool markdown);

/* Appends a line "key\thelp\n" for each key of the scene, then for those that every scene has. */
void reference_append_keys(char *buffer, size_t size, const struct scene_type *type);

#endif
