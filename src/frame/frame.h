/* One frame, as plain data: scenes write it and the renderer draws it.
 *
 * The world is right-handed with y up. Pointers are borrowed from the scene until its next command
 * or step. Bulky data carries a revision, which is never 0 and is new whenever the data is, so that
 * the renderer can keep what it has uploaded.
 */
#ifndef TARN_FRAME_FRAME_H
#define TARN_FRAME_FRAME_H

#include "frame/lake.h"
#include "frame/sketch.h"
#include "frame/world.h"

enum { FRAME_LIGHTS = 3, FRAME_MARKER_POINTS = 48 };

enum frame_look { LOOK_CLASSIC, LOOK_SMOOTH, LOOK_REALISTIC };

/* What the device has time for, beyond what the look and its quality always do. */
enum frame_antialiasing {
    ANTIALIAS_PLAIN,
    ANTIALIAS_EDGES,    /* the classic look is multisampled */
    ANTIALIAS_TEMPORAL, /* so too; and a realistic frame is blended with those just before it */
    ANTIALIAS_OFFLINE   /* a realistic frame at medium quality is supersampled */
};

struct frame_camera {
    vec3s eye;
    vec3s target;
    float field_of_view; /* vertical, in degrees */
    float nearest;
    float farthest;
    float skew; /* for one eye of two: its offset to the right, over the convergence */
};

enum frame_stereo_mode { STEREO_OFF, STEREO_SIDE_BY_SIDE, STEREO_ANAGLYPH, STEREO_QUAD_BUFFER };

struct frame_stereo {
    enum frame_stereo_mode mode;
    float separation;
    float convergence; /* the distance at which the two eyes agree */
};

/* The water of the classic and smooth looks. Cell (x, z) stands at
 * origin + (x * spacing.x, height, z * spacing.y). */
struct frame_sheet {
    const float *heights;
    const uint32_t *normals; /* x and z along the grid's axes, packed as libtarn does; or null */
    const float *speeds;     /* of the waves, 0 to 1, where 0 is a wall; or null */
    ptrdiff_t stride;        /* of all three arrays */
    struct extent cells;
    vec3s origin;
    vec2s spacing; /* may be negative */
    uint64_t revision;
    uint64_t speeds_revision;
};

/* Ripples over the frame's picture, as tarn_refract draws them. That picture is then premultiplied
 * by its alpha, and may have any size. */
struct frame_refraction {
    struct frame_field slopes;    /* for each cell, the fall to the next along x and along z */
    struct frame_image strengths; /* optional: one byte a pixel */
    vec2s corner, size;           /* of the picture in the frame, in pixels from the top left */
    float bend, light;
    bool opaque;      /* the bars round the picture are black, not clear */
    bool shows_walls; /* tints where the strength is 0 */
};

/* For picking: the scene's own cell (x, z) lies at origin + (x, z) * spacing. That is on the still
 * water or, in a frame that is a picture, in pixels. */
struct frame_grid {
    vec2s origin;
    vec2s spacing;
};

/* Its strength is 1 / (1 + (distance / falloff)^2), and zero beyond its range. */
struct frame_light {
    vec3s position;
    vec3s colour;
    float falloff;
    float range;
};

/* A closed line that marks a place for the user. Only windows show it. */
struct frame_marker {
    bool shown;
    vec3s points[FRAME_MARKER_POINTS];
};

struct frame {
    struct extent size; /* in pixels */
    /* If this has pixels it is the whole frame, and of the rest only `refraction`, `lake`, `grid`
     * and `sketch` are used. */
    struct frame_image picture;
    struct frame_refraction refraction;
    struct frame_lake lake;
    struct frame_sketch sketch;

    vec3s backdrop;
    struct frame_camera camera;
    struct frame_stereo stereo;
    enum frame_look look;
    bool wireframe;
    enum frame_antialiasing antialiasing;
    struct frame_sheet sheet;
    struct frame_image texture;
    float texture_per_cell; /* copies of the texture from one cell to the next */
    float ambient;
    struct frame_light lights[FRAME_LIGHTS];
    int light_count;
    struct frame_marker marker;
    struct frame_grid grid;
    struct frame_world world;
};

/* Whether the picture is already final, at the frame's size, apart from the sketch. */
static inline bool frame_is_canvas(const struct frame *frame)
{
    return frame->picture.pixels && !frame->refraction.slopes.values && !frame->lake.shore.pixels;
}

struct ray {
    vec3s origin;
    vec3s direction; /* of length 1 */
};

static inline float frame_aspect(const struct frame *frame)
{
    return (float)frame->size.width / (float)frame->size.height /
           (frame->stereo.mode == STEREO_SIDE_BY_SIDE ? 2.0f : 1.0f);
}

static inline mat4s camera_view_projection(const struct frame_camera *camera, float aspect)
{
    mat4s projection =
        glms_perspective(glm_rad(camera->field_of_view), aspect, camera->nearest, camera->farthest);
    projection.m20 = -projection.m00 * camera->skew;
    return glms_mat4_mul(projection, glms_lookat(camera->eye, camera->target, GLMS_YUP));
}

static inline mat4s frame_view_projection(const struct frame *frame)
{
    return camera_view_projection(&frame->camera, frame_aspect(frame));
}

/* The ray through a place in the picture, from (0, 0) at the top left to (1, 1). */
static inline struct ray frame_ray(const struct frame *frame, vec2s position)
{
    const struct frame_camera *camera = &frame->camera;
    if (frame->stereo.mode == STEREO_SIDE_BY_SIDE)
        position.x = 2 * position.x - (position.x > 0.5f ? 1.0f : 0.0f);
    const vec3s ahead = glms_normalize(glms_vec3_sub(camera->target, camera->eye));
    const vec3s right = glms_normalize(glms_cross(ahead, GLMS_YUP));
    const float tan_half_fov = tanf(glm_rad(camera->field_of_view) / 2);
    vec3s direction =
        glms_vec3_muladds(right, (2 * position.x - 1) * tan_half_fov * frame_aspect(frame), ahead);
    direction =
        glms_vec3_muladds(glms_cross(right, ahead), (1 - 2 * position.y) * tan_half_fov, direction);
    return (struct ray){camera->eye, glms_normalize(direction)};
}

/* The place in the grid, in cells, that lies under a point. */
static inline vec2s frame_grid_cell(const struct frame *frame, vec3s point)
{
    return glms_vec2_div(glms_vec2_sub((vec2s){{point.x, point.z}}, frame->grid.origin),
                         frame->grid.spacing);
}

/* Where a ray meets the plane y = level, if it does. */
static inline bool ray_meets_level(struct ray ray, float level, vec3s *point)
{
    const float distance = (level - ray.origin.y) / ray.direction.y;
    if (!isfinite(distance) || distance <= 0)
        return false;
    *point = glms_vec3_muladds(ray.direction, distance, ray.origin);
    return true;
}

/* The place in the grid that a place in the picture shows. It may be off the grid. The still level
 * is taken, not the waves, which would shake a pointer about. */
static inline bool frame_pick(const struct frame *frame, vec2s position, vec2s *cell)
{
    vec3s point = {
        {position.x * (float)frame->size.width, 0, position.y * (float)frame->size.height}};
    if (!frame->picture.pixels && !ray_meets_level(frame_ray(frame, position), 0, &point))
        return false;
    *cell = frame_grid_cell(frame, point);
    return true;
}

/* The inverse of frame_pick. False if the cell is behind the camera, or is shown twice. */
static inline bool frame_show(const struct frame *frame, vec2s cell, vec2s *position)
{
    const vec2s point = glms_vec2_muladd(cell, frame->grid.spacing, frame->grid.origin);
    if (frame->picture.pixels) {
        *position =
            (vec2s){{point.x / (float)frame->size.width, point.y / (float)frame->size.height}};
        return true;
    }
    const vec4s clip =
        glms_mat4_mulv(frame_view_projection(frame), (vec4s){{point.x, 0, point.y, 1}});
    *position = (vec2s){{0.5f + clip.x / clip.w / 2, 0.5f - clip.y / clip.w / 2}};
    return clip.w > 0 && frame->stereo.mode != STEREO_SIDE_BY_SIDE;
}

static inline vec2s clamp_to_grid(vec2s cell, struct extent grid)
{
    return (vec2s){{glm_clamp(cell.x, 0, (float)grid.width - 1),
                    glm_clamp(cell.y, 0, (float)grid.height - 1)}};
}

static inline vec2s nearest_cell(vec2s cell, struct extent grid)
{
    cell = clamp_to_grid(cell, grid);
    return (vec2s){{roundf(cell.x), roundf(cell.y)}};
}

#endif
