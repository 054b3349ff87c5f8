/* A site's toolbox. The parameter `tool` chooses among them. */
#include "scenes/site/site.h"

/* In metres and m/s, at tool scale 1. */
static const float dam_height = 1.9f, digging_speed = 2.4f, pouring_speed = 2.2f;

enum { STEPS_PER_CLICK = 6 }; /* the steps that one click counts as while paused */

/* The height that picking rays hit. With `floor`, it is the original ground, clamped to at least
 * *floor: a tool that hit its own edits would creep toward the camera. */
static float pick_height(const struct site *site, vec2s position, const float *floor)
{
    const struct land *land = &site->land;
    const vec2s cell = nearest_cell(land_cell(land, position), land->grid);
    return floor ? fmaxf(land->ground[(int)cell.y * land->grid.width + (int)cell.x], *floor)
                 : site_sample(site, position).height;
}

static bool pick(const struct site *site, const struct frame *frame, vec2s pointer,
                 const float *floor, vec2s *position)
{
    const struct land *land = &site->land;
    if (frame->picture.pixels) {
        vec2s cell = {0};
        frame_pick(frame, pointer, &cell);
        *position = glms_vec2_muladds(cell, land->cell_size, land_position(land, 0, 0));
        return site_contains(site, *position);
    }
    const struct ray ray = frame_ray(frame, pointer);
    const float exaggeration = site->land_view.exaggeration,
                map_radius = glms_vec2_norm(land_half(land)),
                centre_distance =
                    glms_vec3_distance(ray.origin, xyz(0, land->low * exaggeration, 0)),
                half_span = 2 * map_radius + (land->high - land->low) * exaggeration,
                march_step = fmaxf(land->cell_size / 4, half_span / 4000);
    for (int i = 0; (float)i * march_step < 2 * half_span; i++) {
        const vec3s at = glms_vec3_muladds(
            ray.direction, fmaxf(centre_distance - half_span, 0) + (float)i * march_step,
            ray.origin);
        *position = (vec2s){{at.x, at.z}};
        if (site_contains(site, glms_vec2_scale(*position, 1.001f)) &&
            at.y <= exaggeration * pick_height(site, *position, floor))
            return true;
    }
    return false;
}

/* A dam's crest height: above the nearest water, and never below the ground at its start. */
static float crest_for(const struct site *site, vec2s position)
{
    const float brush = site_brush(site), height = dam_height * brush / 2.4f,
                ground = site_sample(site, position).height;
    for (int i = 0; i < 16 * 12; i++) {
        const int ring = i / 16;
        const tarn_sample near =
            site_sample(site, glms_vec2_muladds(heading_vector(GLM_PIf * (float)i / 8),
                                                (float)ring * brush / 2, position));
        if (near.depth > 10 * site->dry_threshold)
            return fmaxf(near.height + height, ground);
    }
    return ground + height;
}

/* The last earthwork made by the current drag, or null. */
static const struct earthwork *stroke_end(const struct site *site, enum earthwork_kind kind,
                                          enum pointer_phase phase)
{
    const struct earthworks *works = &site->earthworks;
    return phase != POINTER_DOWN && works->in_stroke && works->items[works->count - 1].kind == kind
               ? &works->items[works->count - 1]
               : NULL;
}

static void drag_dam(const struct site *site, const struct frame *frame, enum pointer_phase phase,
                     struct command_lines *lines)
{
    const struct earthwork *last = stroke_end(site, EARTH_DAM, phase);
    const float floor = last ? last->height - dam_height * site_brush(site) / 2.4f : 0;
    vec2s position;
    if (!pick(site, frame, site->scene.tool_state.position, last ? &floor : NULL, &position) ||
        (last && glms_vec2_distance(position, last->to) < site->tool_scale / 2))
        return;
    const vec2s from = last ? last->to : position;
    command_lines_add(
        lines, "dam %.6g %.6g %.6g %.6g %.7g%s", from.x, from.y, position.x, position.y,
        site->land.datum + (last ? last->height : crest_for(site, position)), last ? " again" : "");
}

/* Digs or raises in proportion to the steps elapsed or, while paused, to the distance dragged. */
static void drag_heap(const struct site *site, const char *name, vec2s position,
                      enum pointer_phase phase, struct command_lines *lines)
{
    const struct earthwork *last = stroke_end(site, EARTH_HEAP, phase);
    const float brush = site_brush(site);
    const bool has_moved = !last || glms_vec2_distance(position, last->from) > brush / 8;
    const int steps = site->scene.tool_state.paused ? STEPS_PER_CLICK * has_moved
                      : last                        ? site->scene.tool_state.steps
                                                    : int_max(site->scene.tool_state.steps, 1);
    position = has_moved ? position : last->from;
    if (steps > 0)
        command_lines_add(lines, "%s %.6g %.6g %.3g %.3g%s", name, position.x, position.y,
                          digging_speed * brush / 2.4f / SITE_STEPS_PER_SECOND * (float)steps,
                          brush, last ? " again" : "");
}

static void pour(const struct site *site, vec2s position, enum pointer_phase phase,
                 struct command_lines *lines)
{
    const float brush = site_brush(site), each_step = brush / 2.4f / SITE_STEPS_PER_SECOND;
    const int steps = phase != POINTER_DOWN           ? site->scene.tool_state.steps
                      : site->scene.tool_state.paused ? STEPS_PER_CLICK
                                                      : 1;
    if (steps > 0)
        command_lines_add(lines, "pour %.6g %.6g %.3g %.3g", position.x, position.y,
                          fminf(pouring_speed * each_step * brush * brush * (float)steps, 1e12f),
                          brush);
}

static bool has_spring_at(const struct site *site, vec2s position)
{
    for (const tarn_spring *spring = site->springs.items;
         spring < site->springs.items + site->springs.count; spring++)
        if (hypotf(spring->place.x - position.x, spring->place.z - position.y) < spring->radius)
            return true;
    return false;
}

static void click(const struct site *site, enum site_tool tool, vec2s position,
                  struct command_lines *lines)
{
    static const char *const things[] = {FLOTSAM_NAMES};
    const float brush = site_brush(site), discharge = 0.45f * brush * brush * sqrtf(brush);
    if (tool == TOOL_BREACH)
        command_lines_add(lines, "breach %.6g %.6g %.3g", position.x, position.y, 2 * brush);
    else if (tool == TOOL_BOULDER)
        command_lines_add(lines, "boulder %.6g %.6g %.3g", position.x, position.y,
                          glm_clamp(0.6f * brush, 1e-3f, 1e4f));
    else if (tool == TOOL_TOSS)
        command_lines_add(lines, "toss %s %.6g %.6g", things[site->flotsam_count % FLOTSAM_KINDS],
                          position.x, position.y);
    else if (tool == TOOL_BOAT)
        command_lines_add(lines, "boat %s %.6g %.6g",
                          site->entities.prefabs[ENTITY_USER_MODEL].shape ? "own" : "skiff",
                          position.x, position.y);
    else if (has_spring_at(site, position))
        command_lines_add(lines, "plug %.6g %.6g", position.x, position.y);
    else
        command_lines_add(lines, "%s %.6g %.6g %.3g %.3g", tool == TOOL_SPRING ? "spring" : "drain",
                          position.x, position.y,
                          fminf(tool == TOOL_SPRING ? discharge : 3 * discharge, 1e9f), brush);
}

static bool use(struct scene *scene, const struct frame *frame, enum pointer_phase phase,
                struct command_lines *lines)
{
    const struct site *site = site_of(scene);
    const enum site_tool tool =
        (enum site_tool)setting_word(scene->settings, site->type->tool_param);
    vec2s position;
    if (phase == POINTER_UP) {
        if (site->earthworks.in_stroke)
            command_lines_add(lines, "lift");
    } else if (tool == TOOL_DAM) {
        drag_dam(site, frame, phase, lines);
    } else if (pick(site, frame, scene->tool_state.position,
                    tool == TOOL_RAISE ? &site->land.low : NULL, &position)) {
        if (tool == TOOL_POUR)
            pour(site, position, phase, lines);
        else if (tool == TOOL_DIG || tool == TOOL_RAISE)
            drag_heap(site, tool == TOOL_DIG ? "dig" : "raise", position, phase, lines);
        else if (phase == POINTER_DOWN)
            click(site, tool, position, lines);
    }
    return true;
}

const struct toolbox site_toolbox = {.use = use, .is_continuous = true};
