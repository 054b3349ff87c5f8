/* Binary numbers in a file, as a table: NumPy's .npy, and formats with no header at all. */
#ifndef TARN_IO_ARRAY_H
#define TARN_IO_ARRAY_H

#include "io/file.h"

struct number_type {
    char kind; /* 'f', 'i' or 'u', as NumPy has them */
    int bytes;
    bool big_endian;
};

/* A view of a file's bytes, which it does not own. */
struct array {
    const unsigned char *data;
    struct number_type type;
    int rows, columns, channels;
    bool column_major;
};

bool number_type_is_known(struct number_type type);
double number_at(const unsigned char *at, struct number_type type);
double array_at(const struct array *array, int row, int column, int channel);

bool array_is_npy(struct bytes bytes);
bool array_from_npy(struct array *array, struct bytes bytes, struct failure *failure);

#endif
