/* The ripple tank: a sheet seen as a chart or with its pieces drawn on it, and the tools to build
 * it. */
#ifndef TARN_SCENES_TANK_TANK_H
#define TARN_SCENES_TANK_TANK_H

#include "scenes/sheet/sheet.h"

/* selection.c */
bool tank_is_shown(const struct scene *scene);
/* The piece that is selected, or null. */
const struct piece *tank_selected(const struct scene *scene);

/* chart.c */
bool chart_describe(struct scene *scene, struct view view, struct frame *frame,
                    struct failure *failure);

/* chart_plan.c. Draws the medium, in colours that are premultiplied. */
void chart_draw_plan(const struct scene *scene, const struct image *plan);

/* tank_tools.c */
extern const struct toolbox tank_toolbox;
extern const struct binding tank_bindings[];

/* The handles by which a piece can be dragged. */
enum grip { GRIP_FROM, GRIP_TO, GRIP_SIZE, GRIP_TURN, GRIPS, GRIP_BODY = GRIPS };
bool tank_grip(const struct piece *piece, enum grip grip, float reach, vec2s *cell);

/* tank_knobs.c */
size_t tank_knobs(const struct scene *scene, struct knob knobs[MAX_KNOBS]);

/* tank_plots.c. Divides a frame between the plots and the water, and returns the water's box. */
enum { MAX_PLOTS = 3 };
struct box tank_arrange(const struct scene *scene, struct extent size,
                        struct rect panels[MAX_PLOTS]);
void tank_sketch_plots(struct scene *scene, const struct frame *frame);

/* tank_view.c. Sketches the sources, the instruments and the handles over a frame of the sheet. */
bool tank_describe(struct scene *scene, struct view view, const struct frame *frame,
                   struct failure *failure);

#endif
