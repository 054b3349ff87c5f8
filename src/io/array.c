#include "io/array.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_HEADER_BYTES = 1024, MAX_AXES = 3, MAX_AXIS_LENGTH = 1 << 24 };

bool number_type_is_known(struct number_type type)
{
    if (type.kind == 'f')
        return type.bytes == 2 || type.bytes == 4 || type.bytes == 8;
    return (type.kind == 'i' || type.kind == 'u') &&
           (type.bytes == 1 || type.bytes == 2 || type.bytes == 4 || type.bytes == 8);
}

static double half_float(uint64_t bits)
{
    const int exponent = (int)(bits >> 10 & 31);
    const double size = exponent == 31 ? NAN
                        : exponent     ? ldexp((double)(1024 + (bits & 1023)), exponent - 25)
                                       : ldexp((double)(bits & 1023), -24);
    return bits >> 15 ? -size : size;
}

double number_at(const unsigned char *at, struct number_type type)
{
    const bool negative = type.kind == 'i' && at[type.big_endian ? 0 : type.bytes - 1] >> 7;
    uint64_t bits = negative ? UINT64_MAX : 0;
    for (int i = 0; i < type.bytes; i++)
        bits = bits << 8 | at[type.big_endian ? i : type.bytes - 1 - i];
    if (type.kind != 'f')
        return negative ? -(double)~bits - 1 : (double)bits;
    if (type.bytes == 2)
        return half_float(bits);
    double as_double;
    float as_float;
    memcpy(&as_double, &bits, sizeof as_double);
    memcpy(&as_float, &(uint32_t){(uint32_t)bits}, sizeof as_float);
    return type.bytes == 4 ? as_float : as_double;
}

double array_at(const struct array *array, int row, int column, int channel)
{
    const ptrdiff_t index =
        array->column_major
            ? ((ptrdiff_t)channel * array->columns + column) * array->rows + row
            : ((ptrdiff_t)row * array->columns + column) * array->channels + channel;
    return number_at(array->data + index * array->type.bytes, array->type);
}

bool array_is_npy(struct bytes bytes)
{
    return bytes.size >= 12 && memcmp(bytes.data, "\x93NUMPY", 6) == 0;
}

/* The header is a Python dictionary. */
static const char *value_of(const char *header, const char *key)
{
    const char *found = strstr(header, key);
    return found ? found + strlen(key) + strspn(found + strlen(key), "'\": (") : "";
}

bool array_from_npy(struct array *array, struct bytes bytes, struct failure *failure)
{
    if (!array_is_npy(bytes))
        return fail(failure, "this is not a .npy file; write it with numpy.save");
    const size_t start = bytes.data[6] == 1 ? 10 : 12,
                 length = little_endian(bytes.data + 8, (int)start - 8);
    char header[MAX_HEADER_BYTES + 1] = "";
    if (length > MAX_HEADER_BYTES || length > bytes.size - start)
        return fail(failure, "the .npy file's header is damaged");
    memcpy(header, bytes.data + start, length);

    const char *type = value_of(header, "descr");
    *array = (struct array){.data = bytes.data + start + length,
                            .column_major = *value_of(header, "fortran_order") == 'T'};
    if (strlen(type) > 3 && type[3] == '\'')
        array->type = (struct number_type){type[1], type[2] - '0', type[0] == '>'};
    if (!number_type_is_known(array->type))
        return fail(failure, "the array is not of plain numbers; save it with astype('float32')");

    long sides[MAX_AXES] = {1, 1, 1};
    int axes = 0;
    const char *next = value_of(header, "shape");
    for (char *end; *next >= '0' && *next <= '9' && axes < MAX_AXES; axes++) {
        sides[axes] = strtol(next, &end, 10);
        if (sides[axes] < 1 || sides[axes] > MAX_AXIS_LENGTH)
            return fail(failure, "the array has an axis of %ld", sides[axes]);
        next = end + strspn(end, "L, ");
    }
    if (axes < 2 || *next != ')')
        return fail(failure, "the array must have rows and columns, but it has %s",
                    axes < 2 ? "fewer than two axes" : "more than three axes");
    array->rows = (int)sides[0];
    array->columns = (int)sides[1];
    array->channels = (int)sides[2];
    return (double)array->rows * array->columns * array->channels * array->type.bytes <=
               (double)(bytes.size - start - length) ||
           fail(failure, "the .npy file is cut short");
}
