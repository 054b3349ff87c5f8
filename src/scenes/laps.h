/* Makes a run a seamless loop, by running it over and over until each lap is like the last. */
#ifndef TARN_SCENES_LAPS_H
#define TARN_SCENES_LAPS_H

#include "scenes/session.h"

/* Call in place of session_begin. Leaves the session at step 0 of a lap of `steps` steps, with the
 * water that the lap will end with. */
bool laps_settle(struct session *session, uint64_t steps, struct failure *failure);

#endif
