/* A glTF texture in WebP, AVIF or KTX names its image in an extension, where Assimp doesn't look.
 */
#ifndef TARN_IO_MODEL_GLTF_TEXTURES_H
#define TARN_IO_MODEL_GLTF_TEXTURES_H

#include <stdio.h>

/* Returns the stream, rewound. If the model has such textures, closes the stream and returns a copy
 * in which each has an ordinary "source". */
FILE *gltf_with_plain_textures(FILE *stream);

#endif
