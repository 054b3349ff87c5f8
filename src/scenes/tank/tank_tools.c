/* The ripple tank's tools: adding pieces and changing them by hand. */
#include "scenes/tank/tank.h"

/* The templates below are about the origin, for a tank with this many cells on its short side. In
 * them a source's period holds its wavelength, and its amplitude is a multiple of the colour
 * range. */
static const float reference_side = 225;

enum piece_template {
    NEW_SOURCE,
    NEW_PULSE,
    NEW_MOVER,
    NEW_LINE_SOURCE,
    NEW_WALL,
    NEW_SLIT,
    NEW_SLITS,
    NEW_ARC,
    NEW_PARABOLA,
    NEW_ELLIPSE,
    NEW_LENS,
    NEW_PRISM,
    NEW_BLOCK,
    NEW_PROBE,
    NEW_PROFILE,
    NEW_FAR_FIELD,
    NEW_RULER,
    NEW_PROTRACTOR,
    TEMPLATES
};

static const struct piece templates[TEMPLATES] = {
    [NEW_SOURCE] = {PIECE_SOURCE, .values = {14, 10}},
    [NEW_PULSE] = {PIECE_SOURCE, .values = {14, 16, 0, 1}},
    [NEW_MOVER] = {PIECE_SOURCE, .values = {20, 10, 0, 0, 0.4, 90}},
    [NEW_LINE_SOURCE] = {PIECE_LINE_SOURCE, {{0, -225}}, {{0, 225}}, {14, 0.9}},
    [NEW_WALL] = {PIECE_WALL, {{0, -50}}, {{0, 50}}, {1}},
    [NEW_SLIT] = {PIECE_SLITS, {{0, -225}}, {{0, 225}}, {31, 1, 50}},
    [NEW_SLITS] = {PIECE_SLITS, {{0, -225}}, {{0, 225}}, {7, 2, 48}},
    [NEW_ARC] = {PIECE_ARC, {{0, 0}}, {{-90, 0}}, {100}},
    [NEW_PARABOLA] = {PIECE_PARABOLA, {{0, 0}}, {{-50, 0}}, {170}},
    [NEW_ELLIPSE] = {PIECE_ELLIPSE, {{-100, 0}}, {{100, 0}}, {120}},
    [NEW_LENS] = {PIECE_LENS, {{0, -80}}, {{0, 80}}, {44, 0.65}},
    [NEW_PRISM] = {PIECE_PRISM, {{-40, -45}}, {{40, -45}}, {120, 0.65}},
    [NEW_BLOCK] = {PIECE_BLOCK, {{0, -60}}, {{0, 60}}, {60, 0.65}},
    [NEW_PROBE] = {PIECE_PROBE},
    [NEW_PROFILE] = {PIECE_PROFILE, {{0, -225}}, {{0, 225}}},
    [NEW_FAR_FIELD] = {PIECE_FAR_FIELD, {{0, -225}}, {{0, 225}}},
    [NEW_RULER] = {PIECE_RULER, {{-40, 0}}, {{40, 0}}},
    [NEW_PROTRACTOR] = {PIECE_PROTRACTOR, {{0, 0}}, {{80, 0}}, {-45}},
};

bool tank_grip(const struct piece *piece, enum grip grip, float reach, vec2s *cell)
{
    const bool travels = piece->kind == PIECE_SOURCE && piece->values[SOURCE_SPEED] > 0;
    if (grip == GRIP_SIZE)
        return piece_size_handle(piece, cell);
    if (grip != GRIP_TURN)
        *cell = grip == GRIP_FROM ? piece->from : piece->to;
    else
        *cell = glms_vec2_muladds(travels ? direction_of_heading(piece->values[SOURCE_HEADING])
                                          : piece_direction(piece),
                                  2.4f * reach, piece->to);
    return piece_length(piece) > 0 || (travels && grip == GRIP_TURN);
}

/* The 1-based index of the piece at a cell, or 0. Small pieces take priority over large ones
 * beneath them. */
static size_t piece_under(const struct scene *scene, vec2s cell)
{
    static const float penalties[FAMILIES] = {
        [FAMILY_WALLS] = 0.4f, [FAMILY_SHALLOWS] = 1.5f, [FAMILY_INSTRUMENTS] = 0.2f};
    const struct layout *layout = &const_sheet_of(scene)->layout;
    size_t found = 0;
    float best = INFINITY;
    for (size_t i = 0; i < layout->piece_count; i++) {
        const struct piece *piece = &layout->pieces[i];
        struct figure figure;
        piece_figure(piece, &figure);
        float distance = figure_distance(&figure, cell);
        if (piece->kind == PIECE_SLITS)
            distance = line_distance((struct line){piece->from, piece->to}, cell);
        if (piece->kind == PIECE_SOURCE)
            distance = fminf(
                distance,
                glms_vec2_distance(source_at(scene, piece, sheet_clock(scene)).position, cell));
        const float relative_distance = fmaxf(distance, 0) / scene->tool_state.reach,
                    score = relative_distance + penalties[family_of(piece->kind)] -
                            (piece_is_point(piece) ? 0.7f : 0);
        if (relative_distance <= 1 && score <= best) {
            best = score;
            found = i + 1;
        }
    }
    return found;
}

static enum grip grip_under(const struct piece *piece, const struct tool_state *state)
{
    enum grip found = GRIP_BODY;
    float nearest = fminf(
        state->reach, piece && piece_length(piece) > 0 ? piece_length(piece) / 3 + 1 : INFINITY);
    for (enum grip grip = 0; piece && grip < GRIPS; grip++) {
        vec2s cell;
        if (tank_grip(piece, grip, state->reach, &cell) &&
            glms_vec2_distance(cell, state->cell) < nearest) {
            nearest = glms_vec2_distance(cell, state->cell);
            found = grip;
        }
    }
    return found;
}

static vec2s round_cell(vec2s cell)
{
    return xy(roundf(cell.x) + 0, roundf(cell.y) + 0);
}

/* A source or a probe snaps to a mirror's focus. */
static vec2s snap_to_focus(const struct scene *scene, vec2s cell)
{
    const struct layout *layout = &const_sheet_of(scene)->layout;
    vec2s foci[2];
    for (size_t i = 0; i < layout->piece_count; i++)
        for (int focus = piece_foci(&layout->pieces[i], foci); focus-- > 0;)
            if (glms_vec2_distance(foci[focus], cell) < 0.7f * scene->tool_state.reach)
                return clamp_to_grid(foci[focus], scene->grid);
    return nearest_cell(cell, scene->grid);
}

/* A gap slides along the nearest wall, since anywhere else it can't be seen. */
static vec2s snap_to_wall(const struct scene *scene, vec2s cell)
{
    vec2s nearest = cell;
    float minimum = INFINITY;
    for (const struct piece *wall = NULL;
         (wall = layout_next(&const_sheet_of(scene)->layout, PIECE_WALL, wall));) {
        const float along =
            glm_clamp(glms_vec2_dot(glms_vec2_sub(cell, wall->from), piece_direction(wall)), 0,
                      piece_length(wall));
        const vec2s foot = glms_vec2_muladds(piece_direction(wall), along, wall->from);
        if (glms_vec2_distance(foot, cell) < minimum) {
            minimum = glms_vec2_distance(foot, cell);
            nearest = foot;
        }
    }
    return nearest_cell(nearest, scene->grid);
}

/* A line's end snaps to the row or the column of its other end. */
static vec2s snap_to_axes(const struct scene *scene, vec2s other)
{
    vec2s cell = nearest_cell(scene->tool_state.cell, scene->grid);
    const vec2s off = magnitudes(glms_vec2_sub(cell, other));
    const int axis = off.y < off.x;
    if (off.raw[axis] < 0.3f * scene->tool_state.reach)
        cell.raw[axis] = other.raw[axis];
    return cell;
}

/* These pieces are dragged out from the press to the pointer. The others follow the pointer as a
 * whole. */
static bool is_dragged_out(enum piece_kind kind)
{
    return kind == PIECE_WALL || kind == PIECE_SLITS || kind == PIECE_LINE_SOURCE ||
           kind == PIECE_PROFILE || kind == PIECE_FAR_FIELD || kind == PIECE_RULER;
}

static void add_piece(struct scene *scene, struct piece piece, struct command_lines *lines)
{
    struct tool_state *state = &scene->tool_state;
    const struct layout *layout = &sheet_of(scene)->layout;
    const float scale = fminf((float)scene->grid.width, (float)scene->grid.height) / reference_side;
    const vec2s at = piece_is_point(&piece) ? snap_to_focus(scene, state->cell)
                                            : nearest_cell(state->cell, scene->grid);
    piece.from = glms_vec2_add(round_cell(glms_vec2_scale(piece.from, scale)), at);
    piece.to = glms_vec2_add(round_cell(glms_vec2_scale(piece.to, scale)), at);
    if (piece.kind != PIECE_WALL)
        piece_scale_values(&piece, scale);
    if (is_dragged_out(piece.kind)) {
        piece.from = clamp_to_grid(piece.from, scene->grid);
        piece.to = clamp_to_grid(piece.to, scene->grid);
    }
    if (family_of(piece.kind) == FAMILY_SOURCES) {
        piece.values[SOURCE_PERIOD] =
            fmax(round(piece.values[SOURCE_PERIOD] / sheet_wave_speed(scene)), 3);
        piece.values[SOURCE_AMPLITUDE] *= sheet_setting(scene, SHEET_COLOUR_RANGE)->number;
        const struct piece *existing =
            layout_next(layout, piece.kind, NULL); /* so that they stay in phase */
        if (existing) {
            source_set_wavelength(scene, &piece, source_wavelength(scene, existing));
            piece.values[SOURCE_PERIOD] = existing->values[SOURCE_PERIOD]; /* exactly */
        }
    }
    piece_clamp(&piece, scene->grid);
    char line[256] = "";
    piece_append(line, sizeof line, &piece);
    command_lines_add(lines, "%s", line);
    state->tool = 0;
    state->selected = layout->piece_count + 1;
    state->grip = is_dragged_out(piece.kind) ? -1 : GRIP_BODY;
    state->offset = glms_vec2_sub(piece_middle(&piece), at);
    state->has_acted = true;
}

static bool press(struct scene *scene, struct command_lines *lines)
{
    struct tool_state *state = &scene->tool_state;
    const struct sheet_kind *kind = sheet_of(scene)->kind;
    const bool on_water =
        glms_vec2_distance(state->cell, clamp_to_grid(state->cell, scene->grid)) < state->reach;
    state->has_acted = false;
    if (state->tool > 0) {
        if (on_water)
            add_piece(scene, templates[tank_toolbox.tools[state->tool].use], lines);
        return on_water;
    }
    state->grip = (int)grip_under(tank_selected(scene), state);
    if (state->grip == GRIP_BODY)
        state->selected = on_water ? piece_under(scene, state->cell) : 0;
    if (tank_selected(scene)) {
        state->offset = glms_vec2_sub(piece_middle(tank_selected(scene)), state->cell);
        return true;
    }
    const vec2s cell = nearest_cell(state->cell, scene->grid);
    if (on_water && kind->ignores_mouse && kind->ignores_mouse(scene))
        command_lines_add(lines, "drop %g %g %g 6", cell.x, cell.y,
                          fmin(6 * sheet_setting(scene, SHEET_COLOUR_RANGE)->number, 1e6));
    return false;
}

static void drag(struct scene *scene, const struct piece *piece, struct command_lines *lines)
{
    struct tool_state *state = &scene->tool_state;
    const size_t number = state->selected;
    const char *again = state->has_acted ? " again" : "";
    vec2s from = piece->from, to = piece->to;
    state->has_acted = true;
    switch (state->grip) {
    case GRIP_BODY: {
        /* The piece moves by whole cells, and the pointer is clamped to the grid. */
        const vec2s middle = piece_middle(piece),
                    goal = glms_vec2_add(clamp_to_grid(state->cell, scene->grid), state->offset),
                    cell = piece->kind == PIECE_GAP ? snap_to_wall(scene, goal)
                           : piece_is_point(piece)
                               ? snap_to_focus(scene, goal)
                               : glms_vec2_add(middle, round_cell(glms_vec2_sub(goal, middle)));
        command_lines_add(lines, "move %zu %.7g %.7g%s", number, cell.x, cell.y, again);
        return;
    }
    case GRIP_TURN: {
        const float heading = heading_of_direction(glms_vec2_sub(state->cell, piece_middle(piece))),
                    near = 15 * roundf(heading / 15);
        command_lines_add(lines, "turn %zu %g%s", number,
                          (fabsf(heading - near) < 2.5f ? near : roundf(heading)) + 0, again);
        return;
    }
    case GRIP_SIZE: {
        const struct param *row = piece_value_params(piece);
        command_lines_add(
            lines, "adjust %zu %s %.1f%s", number, row->name,
            glm_clamp(piece_size_at(piece, state->cell), (float)row->low, (float)row->high), again);
        return;
    }
    case GRIP_FROM: from = snap_to_axes(scene, to); break;
    case GRIP_TO: to = snap_to_axes(scene, from); break;
    default: from = nearest_cell(state->start, scene->grid); to = snap_to_axes(scene, from);
    }
    command_lines_add(lines, "ends %zu %.7g %.7g %.7g %.7g%s", number, from.x, from.y, to.x, to.y,
                      again);
}

static bool use(struct scene *scene, const struct frame *frame, enum pointer_phase phase,
                struct command_lines *lines)
{
    (void)frame;
    if (phase == POINTER_DOWN)
        return press(scene, lines);
    if (phase == POINTER_DRAG && tank_selected(scene))
        drag(scene, tank_selected(scene), lines);
    return true;
}

static void delete_selected(const struct scene *scene, struct command_lines *lines)
{
    if (tank_selected(scene))
        command_lines_add(lines, "delete %zu", scene->tool_state.selected);
}

static bool has_selection(const struct scene *scene)
{
    return tank_selected(scene) != NULL;
}

static bool has_stopwatch(const struct scene *scene)
{
    return const_sheet_of(scene)->instruments.stopwatch != STOPWATCH_HIDDEN;
}

static bool is_timing(const struct scene *scene)
{
    return const_sheet_of(scene)->instruments.stopwatch == STOPWATCH_RUNNING;
}

static bool can_start_timing(const struct scene *scene)
{
    return has_stopwatch(scene) && !is_timing(scene);
}

static void toggle_stopwatch(const struct scene *scene, struct command_lines *lines)
{
    command_lines_add(lines, "stopwatch %s", has_stopwatch(scene) ? "hide" : "reset");
}

static bool is_slow(const struct scene *scene)
{
    return sheet_setting(scene, SHEET_TIME_SCALE)->number < 1;
}

static void toggle_slow_motion(const struct scene *scene, struct command_lines *lines)
{
    command_lines_add(lines, "set time_scale %s", is_slow(scene) ? "1" : "0.2");
}

static bool shows_intensity(const struct scene *scene)
{
    return sheet_look_is(scene, "intensity");
}

static void toggle_intensity(const struct scene *scene, struct command_lines *lines)
{
    command_lines_add(lines, "set look %s", shows_intensity(scene) ? "heights" : "intensity");
}

static bool is_3d(const struct scene *scene)
{
    return !sheet_is_chart(scene);
}

static bool can_show_3d(const struct scene *scene)
{
    return scene->type->has_camera;
}

static bool has_profile(const struct scene *scene)
{
    return const_sheet_of(scene)->layout.kind_counts[PIECE_PROFILE] > 0;
}

static bool has_far_field(const struct scene *scene)
{
    return const_sheet_of(scene)->layout.kind_counts[PIECE_FAR_FIELD] > 0;
}

static bool has_probe(const struct scene *scene)
{
    return const_sheet_of(scene)->layout.kind_counts[PIECE_PROBE] > 0;
}

static void toggle_3d(const struct scene *scene, struct command_lines *lines)
{
    command_lines_add(lines, "set look %s", is_3d(scene) ? "heights" : "smooth");
    if (is_3d(scene))
        return;
    const double distance = 7.2 * fmax(scene->grid.width, 1.6 * scene->grid.height);
    const vec3s middle = scene->camera.rig.home.target;
    /* The same eye looks 12 degrees further down, which lifts the tank clear of its plots. */
    if (has_profile(scene) || has_far_field(scene) || has_probe(scene))
        command_lines_add(lines, "camera 0 62 %.0f %g %.0f %g", 1.37 * distance, middle.x,
                          -0.44 * distance, -middle.z);
    else
        command_lines_add(lines, "camera 0 50 %.0f", distance);
}

static const struct tool tools[] = {
    {"Move", "Drag anything to move it. Its handles turn and stretch it."},
    {"Source", "Click to put down a source of rings.", "Add", NEW_SOURCE},
    {"Pulse", "Click to put down a source of single pulses.", "Add", NEW_PULSE},
    {"Moving source", "Click where it starts.", "Add", NEW_MOVER},
    {"Straight waves", "Click for a source right across the tank, or drag out a shorter one.",
     "Add", NEW_LINE_SOURCE},
    {"Wall", "Drag from one end to the other.", "Add", NEW_WALL},
    {"One slit", "Click for a wall right across the tank, or drag out a shorter one.", "Add",
     NEW_SLIT},
    {"Two slits", "Click for a wall right across the tank, or drag out a shorter one.", "Add",
     NEW_SLITS},
    {"Arc", "Click to put down a circular mirror.", "Add", NEW_ARC},
    {"Parabola", "Click to put down a parabolic mirror.", "Add", NEW_PARABOLA},
    {"Ellipse", "Click to put down an elliptic wall.", "Add", NEW_ELLIPSE},
    {"Lens", "Click to put down a lens of shallow water.", "Add", NEW_LENS},
    {"Prism", "Click to put down a prism of shallow water.", "Add", NEW_PRISM},
    {"Block", "Click to put down a block of shallow water.", "Add", NEW_BLOCK},
    {"Probe", "Click to plot the height there against time.", "Measure", NEW_PROBE},
    {"Profile", "Drag out a line to plot the waves along it.", "Measure", NEW_PROFILE},
    {"Far field", "Click just beyond some slits to plot their beams against the angle.", "Measure",
     NEW_FAR_FIELD},
    {"Ruler", "Drag from one place to another.", "Measure", NEW_RULER},
    {"Protractor", "Click where its corner goes, then drag its arms.", "Measure", NEW_PROTRACTOR},
    {"Stopwatch", "Show it, or put it away.", "Measure", .call = toggle_stopwatch,
     .is_on = has_stopwatch},
    {"Save the profiles", "As CSV.", "Measure", .layer = "profile", .applies = has_profile},
    {"Save the far fields", "As CSV.", "Measure", .layer = "far_field", .applies = has_far_field},
    {"Save the probes", "As CSV.", "Measure", .layer = "traces", .applies = has_probe},
    {"Intensity", "Show the mean square of the height.", .call = toggle_intensity,
     .is_on = shows_intensity},
    {"Slow", "A fifth of the speed.", .call = toggle_slow_motion, .is_on = is_slow},
    {"3D", "Tip the tank.", .call = toggle_3d, .applies = can_show_3d, .is_on = is_3d},
    HISTORY_TOOLS,
    {"Delete", "Take out what is picked.", .call = delete_selected, .applies = has_selection},
    {"Send a pulse", "From every source of pulses.", .text = "pulse", .applies = sheet_has_pulses,
     .occasional = true},
    {"Start timing", "From zero.", .text = "stopwatch reset;stopwatch start",
     .applies = can_start_timing, .occasional = true},
    {"Stop timing", "Hold the stopwatch.", .text = "stopwatch stop", .applies = is_timing,
     .occasional = true},
    {0},
};

static const char *caption_of(const struct scene *scene)
{
    return const_sheet_of(scene)->caption;
}

const struct toolbox tank_toolbox = {tools, tank_is_shown, use, tank_knobs, caption_of};

const struct binding tank_bindings[] = {
    {.shown = "Left button", .help = "use the bar's tool", .applies = tank_is_shown},
    {"delete", "Delete", "delete the object that is selected", ACTION_CALL, .call = delete_selected,
     .applies = tank_is_shown, .label = "Delete"},
    {0},
};
