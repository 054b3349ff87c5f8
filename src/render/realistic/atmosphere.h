/* Daylight, from the scattering of sunlight in the air. It needs no OpenGL.
 *
 * A "light" is an irradiance over pi, so that a matt surface's radiance is its albedo times that.
 * All are scaled as a camera's meter would, to about 1 by day and less at dusk. */
#ifndef TARN_RENDER_REALISTIC_ATMOSPHERE_H
#define TARN_RENDER_REALISTIC_ATMOSPHERE_H

#include "frame/world.h"

enum { SKY_AZIMUTHS = 24, SKY_ELEVATIONS = 32 };

struct atmosphere {
    /* The cloudless sky's radiance. Row j is at an elevation of 90 (j / last)^2 degrees, and column
     * i at 180 (i / last)^2 degrees from the sun, which puts samples where it changes fastest. */
    vec4s clear_sky[SKY_ELEVATIONS][SKY_AZIMUTHS];
    vec3s cloud_lit, cloud_shaded; /* radiances */

    vec3s key;       /* toward the sun or, once that has set, the moon */
    vec3s key_light; /* on a surface that faces it */

    /* "Toward" and "away" are horizontal directions, relative to the sun. */
    vec3s ambient_up, ambient_down, ambient_toward, ambient_away;
    vec3s zenith, horizon_toward, horizon_side, horizon_away; /* radiances, with clouds averaged */
    float haze_density;                                       /* per metre */
};

/* It takes a few milliseconds. */
void atmosphere_compute(struct atmosphere *atmosphere, const struct frame_environment *environment);

#endif
