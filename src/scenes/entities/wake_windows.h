/* Shares an ocean's windows for wakes among a scene's groups of boats. Places are measured from the
 * water's origin. */
#ifndef TARN_SCENES_ENTITIES_WAKE_WINDOWS_H
#define TARN_SCENES_ENTITIES_WAKE_WINDOWS_H

#include "scenes/entities/entities.h"

enum { WAKE_WINDOWS = TARN_DRAW_WINDOWS }; /* the ocean must have so many */

/* For a new ocean: moves all but the first window far away, where they take no work. */
void wake_windows_park(tarn_ocean *ocean);

/* One window keeps astern of the followed boat, or at `otherwise` if there is none. Each of the
 * rest trails a boat that no window before it covers. */
void wake_windows_follow(const struct entities *entities, tarn_ocean *ocean, vec2s otherwise);

/* Whether a place is in a window, and clear of the worst of its absorbing rim. */
bool wake_windows_cover(tarn_ocean *ocean, vec2s place);

#endif
