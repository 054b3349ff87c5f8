/* Writes JSON. */
#ifndef TARN_IO_TEXT_JSON_H
#define TARN_IO_TEXT_JSON_H

#include <stdio.h>

/* In quotes, or null. */
void json_write_string(FILE *stream, const char *text);

#endif
