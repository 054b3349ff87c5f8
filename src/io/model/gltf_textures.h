/* A glTF texture in WebP, AVIF or KTX names its image in an extension, where Assimp doesn't look.
 */
#ifndef TARN_IO_MODEL_GLTF_TEXTURES_H
#define TARN_IO_MODEL_GLTF_TEXTURES_H

#include <stdio.h>

/* Returns the stream, rewound. If it has such textures, closes it and returns a copy in which they
 * name their images plainly. */
FILE *gltf_with_plain_textures(FILE *stream);

#endif
