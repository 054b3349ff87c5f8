/* Paints and parts for vehicles' superstructures. */
#ifndef TARN_SCENES_ENTITIES_FITTINGS_H
#define TARN_SCENES_ENTITIES_FITTINGS_H

#include "kit/models/model.h"

// clang-format off
#define PAINT_WHITE {0xE9E6DD, 0.38f}
#define PAINT_GLASS {0x14222E, 0.1f}
#define PAINT_BLACK {0x1C1C1E, 0.72f}
#define PAINT_RED {0xB0291C, 0.42f}
#define PAINT_OCHRE {0xDD9E22, 0.42f}
#define PAINT_ALLOY {0xD0D3D8, 0.33f, 1}
#define PAINT_CLOTH {0xF0ECE0, 0.9f}
#define PAINT_TEAK {0x9A7650, 0.8f}
// clang-format on

/* A block with rounded corners and a cambered top, which is `taper` times as wide as its foot. */
void fit_house(struct model *model, vec3s foot, vec3s size, float taper);

/* `count` uprights around such a block, which divide its glass into panes. */
void fit_mullions(struct model *model, vec3s foot, vec3s size, float taper, int count);
void fit_post(struct model *model, vec3s foot, float radius, float height);
void fit_bar(struct model *model, vec3s from, vec3s to, float radius);

/* A torus about the x axis, rotated `yaw` radians about y. */
void fit_ring(struct model *model, vec3s centre, float radius, float thickness, float yaw);

/* A bar along the points, on posts of this height. */
void fit_railing(struct model *model, const vec3s *feet, int count, float height);

/* boats.c and aircraft.c */
void model_tugboat(struct model *model);
void model_catamaran(struct model *model);
void model_speedboat(struct model *model);
void model_skiff(struct model *model);
void model_helicopter(struct model *model);
void model_twinfan(struct model *model);
void model_turret(struct model *model);

#endif
