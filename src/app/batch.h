/* `tarn render` and `tarn export`: a run with no window, as fast as it will go. */
#ifndef TARN_APP_BATCH_H
#define TARN_APP_BATCH_H

#include "app/output/product.h"

/* How many steps the options and the scripts call for. */
bool batch_count_steps(const struct options *options, const struct session *session,
                       const struct product *product, uint64_t *steps, struct failure *failure);

bool batch_run(struct session *session, uint64_t steps, struct product *product,
               struct failure *failure);

#endif
