/* The interactive run. */
#ifndef TARN_APP_WINDOW_H
#define TARN_APP_WINDOW_H

#include "app/output/product.h"

/* Runs until the user quits or --steps is reached, then writes the product. */
bool window_run(struct session *session, const struct options *options, struct product *product,
                double *frame_ms, struct failure *failure);

#endif
