/* Recordings that were cut short, or that a release with other physics made. */
#ifndef TARN_SESSION_OLD_RECORDINGS_H
#define TARN_SESSION_OLD_RECORDINGS_H

#include "io/text/script.h"

/* Takes off half a last line, and tells the user of that and of bodies that will move otherwise. */
void old_recording_review(struct script *script);

#endif
