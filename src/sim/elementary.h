/* The library's own additions to <tarn/elementary.h>. */
#ifndef TARN_SIM_ELEMENTARY_H
#define TARN_SIM_ELEMENTARY_H

enum { TARN_POW_BATCH = 8 };

/* Replaces each x by tarn_pow(x, y), with the same bits, or by 0 if that is subnormal. Each x is 0
 * or a normal number up to 1, and y is from 2 to 1000. The series run side by side, which is
 * several times as fast. */
void tarn_pow_batch(double x[TARN_POW_BATCH], double y);

#endif
