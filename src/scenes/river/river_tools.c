/* The river's toolbox. The parameter `tool` chooses among them. */
#include "scenes/river/river.h"

/* In the land's own metres. */
static const float dam_height = 1.9f, digging_speed = 2.4f, pouring_speed = 2.2f;

enum { STEPS_IN_DAB = 6 }; /* what a touch is worth while time stands still */

/* With a floor, it is the untouched ground that counts, down to that. A tool that aimed at its own
 * work would creep toward the eye. */
static float aimed_height(const struct river *river, vec2s place, const float *floor)
{
    const struct land *land = &river->land;
    const vec2s cell = nearest_cell(land_cell(land, place), land->grid);
    return floor ? fmaxf(land->ground[(int)cell.y * land->grid.width + (int)cell.x], *floor)
                 : river_sample(river, place).height;
}

static bool pick(const struct river *river, const struct frame *frame, vec2s pointer,
                 const float *floor, vec2s *place)
{
    const struct land *land = &river->land;
    if (frame->picture.pixels) {
        vec2s cell = {0};
        frame_pick(frame, pointer, &cell);
        *place = glms_vec2_muladds(cell, land->cell_size, land_place(land, 0, 0));
        return river_holds(river, *place);
    }
    const struct ray ray = frame_ray(frame, pointer);
    const float across = glms_vec2_norm(land_half(land)),
                middle = glms_vec3_distance(ray.origin,
                                            xyz(0, land->low * river->land_view.exaggeration, 0)),
                reach = 2 * across + (land->high - land->low) * river->land_view.exaggeration,
                stride = fmaxf(land->cell_size / 4, reach / 4000);
    for (int i = 0; (float)i * stride < 2 * reach; i++) {
        const vec3s at = glms_vec3_muladds(
            ray.direction, fmaxf(middle - reach, 0) + (float)i * stride, ray.origin);
        *place = (vec2s){{at.x, at.z}};
        if (river_holds(river, glms_vec2_scale(*place, 1.001f)) &&
            at.y <= river->land_view.exaggeration * aimed_height(river, *place, floor))
            return true;
    }
    return false;
}

/* Some way over the nearest water, and never under the ground where it starts. */
static float crest_for(const struct river *river, vec2s place)
{
    const float brush = river_brush(river), height = dam_height * brush / 2.4f,
                ground = river_sample(river, place).height;
    for (int i = 0; i < 16 * 12; i++) {
        const int ring = i / 16;
        const tarn_sample near =
            river_sample(river, glms_vec2_muladds(way_of(GLM_PIf * (float)i / 8),
                                                  (float)ring * brush / 2, place));
        if (near.depth > 10 * river_film(river))
            return fmaxf(near.height + height, ground);
    }
    return ground + height;
}

/* The earthwork that this drag of the mouse has last made, or null. */
static const struct earthwork *stroke_end(const struct river *river, enum earthwork_kind kind,
                                          enum pointer_phase phase)
{
    const struct earthworks *works = &river->earthworks;
    return phase != POINTER_DOWN && works->in_stroke && works->items[works->count - 1].kind == kind
               ? &works->items[works->count - 1]
               : NULL;
}

static void drag_dam(const struct river *river, const struct frame *frame, enum pointer_phase phase,
                     struct command_lines *lines)
{
    const struct earthwork *last = stroke_end(river, EARTH_DAM, phase);
    const float floor = last ? last->height - dam_height * river_brush(river) / 2.4f : 0;
    vec2s place;
    if (!pick(river, frame, river->scene.tool_state.place, last ? &floor : NULL, &place) ||
        (last && glms_vec2_distance(place, last->to) < river->land.scale / 2))
        return;
    const vec2s from = last ? last->to : place;
    command_lines_add(lines, "dam %.6g %.6g %.6g %.6g %.7g%s", from.x, from.y, place.x, place.y,
                      river->land.datum + (last ? last->height : crest_for(river, place)),
                      last ? " again" : "");
}

/* It digs by the step. While time stands still, it digs by the way that it is drawn. */
static void drag_heap(const struct river *river, const char *name, vec2s place,
                      enum pointer_phase phase, struct command_lines *lines)
{
    const struct earthwork *last = stroke_end(river, EARTH_HEAP, phase);
    const float brush = river_brush(river);
    const bool has_moved = !last || glms_vec2_distance(place, last->from) > brush / 8;
    const int steps = river->scene.tool_state.paused ? STEPS_IN_DAB * has_moved
                      : last                         ? river->scene.tool_state.steps
                                                     : int_max(river->scene.tool_state.steps, 1);
    place = has_moved ? place : last->from;
    if (steps > 0)
        command_lines_add(lines, "%s %.6g %.6g %.3g %.3g%s", name, place.x, place.y,
                          digging_speed * brush / 2.4f / RIVER_STEPS_PER_SECOND * (float)steps,
                          brush, last ? " again" : "");
}

static void pour(const struct river *river, vec2s place, enum pointer_phase phase,
                 struct command_lines *lines)
{
    const float brush = river_brush(river), each_step = brush / 2.4f / RIVER_STEPS_PER_SECOND;
    const int steps = phase != POINTER_DOWN            ? river->scene.tool_state.steps
                      : river->scene.tool_state.paused ? STEPS_IN_DAB
                                                       : 1;
    if (steps > 0)
        command_lines_add(lines, "pour %.6g %.6g %.3g %.3g", place.x, place.y,
                          fminf(pouring_speed * each_step * brush * brush * (float)steps, 1e12f),
                          brush);
}

static bool has_spring_at(const struct river *river, vec2s place)
{
    for (const tarn_spring *spring = river->springs.items;
         spring < river->springs.items + river->springs.count; spring++)
        if (hypotf(spring->place.x - place.x, spring->place.z - place.y) < spring->radius)
            return true;
    return false;
}

static void click(const struct river *river, enum river_tool tool, vec2s place,
                  struct command_lines *lines)
{
    static const char *const things[] = {FLOTSAM_NAMES};
    const float brush = river_brush(river), discharge = 0.45f * brush * brush * sqrtf(brush);
    if (tool == TOOL_BREACH)
        command_lines_add(lines, "breach %.6g %.6g %.3g", place.x, place.y, 2 * brush);
    else if (tool == TOOL_BOULDER)
        command_lines_add(lines, "boulder %.6g %.6g %.3g", place.x, place.y,
                          glm_clamp(0.6f * brush, 1e-3f, 1e4f));
    else if (tool == TOOL_TOSS)
        command_lines_add(lines, "toss %s %.6g %.6g", things[river->tossed % FLOTSAM_KINDS],
                          place.x, place.y);
    else if (tool == TOOL_BOAT)
        command_lines_add(lines, "boat %s %.6g %.6g",
                          river->entities.prefabs[ENTITY_OWN].shape ? "own" : "skiff", place.x,
                          place.y);
    else if (has_spring_at(river, place))
        command_lines_add(lines, "plug %.6g %.6g", place.x, place.y);
    else
        command_lines_add(lines, "%s %.6g %.6g %.3g %.3g", tool == TOOL_SPRING ? "spring" : "drain",
                          place.x, place.y,
                          fminf(tool == TOOL_SPRING ? discharge : 3 * discharge, 1e9f), brush);
}

static bool use(struct scene *scene, const struct frame *frame, enum pointer_phase phase,
                struct command_lines *lines)
{
    const struct river *river = river_of(scene);
    const enum river_tool tool = (enum river_tool)setting_word(scene->settings, RIVER_TOOL);
    vec2s place;
    if (phase == POINTER_UP) {
        if (river->earthworks.in_stroke)
            command_lines_add(lines, "lift");
    } else if (tool == TOOL_DAM) {
        drag_dam(river, frame, phase, lines);
    } else if (pick(river, frame, scene->tool_state.place,
                    tool == TOOL_RAISE ? &river->land.low : NULL, &place)) {
        if (tool == TOOL_POUR)
            pour(river, place, phase, lines);
        else if (tool == TOOL_DIG || tool == TOOL_RAISE)
            drag_heap(river, tool == TOOL_DIG ? "dig" : "raise", place, phase, lines);
        else if (phase == POINTER_DOWN)
            click(river, tool, place, lines);
    }
    return true;
}

const struct toolbox river_toolbox = {.use = use, .is_continuous = true};
