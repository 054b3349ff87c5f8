/* The file that -o asks for. */
#ifndef TARN_APP_PRODUCT_H
#define TARN_APP_PRODUCT_H

#include "app/capture.h"
#include "app/options.h"

enum product_kind { PRODUCT_NONE, PRODUCT_PICTURE, PRODUCT_ARRAY };

struct product {
    enum product_kind kind;
    const char *name;
    bool every_step;
    struct extent size;
    struct capture capture;
    struct output output; /* the next file, opened early so that a bad name fails before the work */
};

/* Chooses the format by extension. Call product_close afterwards either way. */
bool product_choose(struct product *product, const struct options *options,
                    struct failure *failure);
bool product_open(struct product *product, struct failure *failure);

/* Writes the session's present state. */
bool product_write(struct product *product, struct session *session, struct failure *failure);
void product_close(struct product *product);

#endif
