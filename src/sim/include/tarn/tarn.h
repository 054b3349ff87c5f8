/* libtarn: real-time water with no graphics dependency. This header includes all the others. */
#ifndef TARN_TARN_H
#define TARN_TARN_H

#include "base.h"
#include "body.h"
#include "caustics.h"
#include "check.h"
#include "draw.h"
#include "elementary.h"
#include "floating.h"
#include "flow.h"
#include "grid.h"
#include "hull.h"
#include "ocean.h"
#include "pool.h"
#include "random.h"
#include "refraction.h"
#include "ripples.h"
#include "sea.h"
#include "shape.h"
#include "snapshot.h"
#include "spray.h"
#include "surface.h"
#include "terrain.h"
#include "water.h"
#include "waves.h"
#include "world.h"

#endif
