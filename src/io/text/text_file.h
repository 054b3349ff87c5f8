/* The text in a file, as editors save it. */
#ifndef TARN_IO_TEXT_TEXT_FILE_H
#define TARN_IO_TEXT_TEXT_FILE_H

#include "io/file.h"

/* From UTF-8 or marked UTF-16. Returns UTF-8 without a mark, to free(); or null. */
char *text_decode(struct bytes bytes, struct failure *failure);

#endif
