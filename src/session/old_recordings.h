/* Recordings that were cut short, or that a release with other physics made. */
#ifndef TARN_SESSION_OLD_RECORDINGS_H
#define TARN_SESSION_OLD_RECORDINGS_H

#include "io/text/script.h"

/* Drops a truncated last line, with a warning. Also warns if the physics has changed since the
 * recording was made. */
void old_recording_review(struct script *script);

#endif
