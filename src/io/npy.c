#include "io/npy.h"

#include <string.h>

enum { HEADER_BYTES = 128, PREAMBLE_BYTES = 10 };

bool npy_write(struct output *output, tarn_heights heights, struct failure *failure)
{
    return npy_write_floats(output, floats_of(heights), failure);
}

bool npy_write_floats(struct output *output, struct floats floats, struct failure *failure)
{
    const uint16_t one = 1;
    unsigned char first_byte;
    memcpy(&first_byte, &one, 1);

    /* Version 1.0: a preamble, then a Python dictionary padded to a multiple of 64 bytes. */
    char dictionary[HEADER_BYTES - PREAMBLE_BYTES];
    snprintf(dictionary, sizeof dictionary,
             "{'descr': '%cf4', 'fortran_order': False, 'shape': (%d, %d%s), }",
             first_byte ? '<' : '>', floats.height, floats.width,
             floats.channels == 3   ? ", 3"
             : floats.channels == 2 ? ", 2"
                                    : "");
    const unsigned char preamble[PREAMBLE_BYTES] = {
        0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0, (unsigned char)sizeof dictionary, 0};
    fwrite(preamble, 1, sizeof preamble, output->stream);
    fprintf(output->stream, "%-*s\n", (int)sizeof dictionary - 1, dictionary);

    for (int z = 0; z < floats.height && !ferror(output->stream); z++)
        fwrite(floats.values + z * floats.stride, sizeof(float) * (size_t)floats.channels,
               (size_t)floats.width, output->stream);
    return !ferror(output->stream) || output_failed(output, failure);
}
