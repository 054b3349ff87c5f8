/* The text in a file, as editors save it. */
#ifndef TARN_IO_TEXT_TEXT_FILE_H
#define TARN_IO_TEXT_TEXT_FILE_H

#include "io/file.h"

/* Decodes UTF-8, or UTF-16 with a byte-order mark (BOM). Returns UTF-8 without a BOM, to free(); or
 * null. */
char *text_decode(struct bytes bytes, struct failure *failure);

#endif
