/* Volume and centroid are summed over tetrahedra from each wet face to an apex on the plane. The
 * cap that closes the cut would give tetrahedra of zero volume, so it is never built, however many
 * waterlines there are. */
#include "cut.h"

#include "shape.h"

/* Returns how many corners the wet part has: 0, 3 or 4. */
static int clip(const tarn_vec3 vertices[3], const float heights[3], tarn_wet_face *face)
{
    tarn_vec3 *wet = face->corners;
    int count = 0;
    for (int i = 0; i < 3; i++) {
        const int next = (i + 1) % 3;
        if (heights[i] < 0)
            wet[count++] = vertices[i];
        if ((heights[i] < 0) != (heights[next] < 0)) {
            wet[count++] = *(heights[i] < 0 ? &face->from : &face->to) =
                vec_mix(vertices[i], vertices[next], heights[i] / (heights[i] - heights[next]));
            face->at_waterline = true;
        }
    }
    return count;
}

tarn_cut tarn_solid_clip(const tarn_solid *solid, tarn_vec3 normal, float offset,
                         tarn_face_listener *listener)
{
    /* For a fully submerged solid the apex need not be on the plane, and a distant apex would cost
     * precision. */
    float top = -INFINITY;
    for (size_t i = 0; i < solid->point_count; i++)
        top = maxf(top, vec_dot(normal, solid->points[i]));
    const tarn_vec3 apex = vec_scale(normal, minf(offset, top));
    tarn_cut cut = {0};
    for (size_t t = 0; t < solid->triangle_count; t++) {
        tarn_vec3 vertices[3];
        float heights[3], face_area = 0;
        for (size_t i = 0; i < 3; i++) {
            vertices[i] = tarn_corner(solid, t, i);
            heights[i] = vec_dot(normal, vertices[i]) - offset;
        }
        if (heights[0] >= 0 && heights[1] >= 0 && heights[2] >= 0)
            continue;
        tarn_wet_face face = {0};
        const tarn_vec3 *wet = face.corners;
        face.corner_count = clip(vertices, heights, &face);
        for (int i = 2; i < face.corner_count; i++) {
            const tarn_vec3 area =
                vec_scale(vec_cross(vec_sub(wet[i - 1], wet[0]), vec_sub(wet[i], wet[0])), 0.5f);
            const tarn_vec3 sum = vec_add(vec_add(wet[0], wet[i - 1]), wet[i]);
            const float volume = vec_dot(area, vec_sub(wet[0], apex)) / 3;
            cut.volume += volume;
            cut.centroid = vec_add_scaled(cut.centroid, vec_add(sum, apex), volume / 4);
            face.area = vec_add(face.area, area);
            face.centre = vec_add_scaled(face.centre, sum, vec_length(area) / 3);
            face_area += vec_length(area);
        }
        if (!(face_area > 0))
            continue;
        cut.wet_area += face_area;
        cut.waterplane_area -= vec_dot(face.area, normal);
        cut.waterline_length += vec_gap(face.from, face.to);
        face.centre = vec_scale(face.centre, 1 / face_area);
        if (listener)
            listener->on_face(listener, &face);
    }
    cut.volume = maxf(cut.volume, 0);
    cut.centroid = cut.volume > 1e-12f ? vec_scale(cut.centroid, 1 / cut.volume) : vec(0, 0, 0);
    return cut;
}

void tarn_face_divide(const tarn_wet_face *face, float size, tarn_patch_callback *on_patch,
                      tarn_face_listener *listener)
{
    for (int fan = 2; fan < face->corner_count; fan++) {
        const tarn_vec3 a = face->corners[0], b = face->corners[fan - 1], c = face->corners[fan];
        const float longest = maxf(vec_gap(a, b), maxf(vec_gap(b, c), vec_gap(c, a)));
        const int divisions = 1 + (int)(longest / size);
        const tarn_vec3 first = vec_scale(vec_sub(b, a), 1 / (float)divisions),
                        second = vec_scale(vec_sub(c, a), 1 / (float)divisions);
        const tarn_vec3 area = vec_scale(vec_cross(first, second), 0.5f),
                        third = vec_scale(vec_add(first, second), 1.0f / 3);
        for (int i = 0; i < divisions; i++) {
            for (int j = 0; i + j < divisions; j++) {
                const tarn_vec3 corner =
                    vec_add_scaled(vec_add_scaled(a, first, (float)i), second, (float)j);
                on_patch(listener, vec_add(corner, third), area);
                if (i + j + 1 < divisions)
                    on_patch(listener, vec_add_scaled(corner, third, 2), area);
            }
        }
    }
}

tarn_result tarn_shape_cut(const tarn_shape *shape, tarn_vec3 normal, float offset, tarn_cut *cut)
{
    if (!shape || !cut || !vec_is_valid(normal) || !(vec_length(normal) > 1e-9f) ||
        !isfinite(offset))
        return TARN_ERROR_ARGUMENT;
    /* A plane far past the shape cuts it no differently, and would only cost precision. */
    const float reach = 1.01f * shape->info.radius;
    *cut = tarn_solid_clip(&shape->surface, vec_normalize(normal),
                           clamp(offset / vec_length(normal), -reach, reach), NULL);
    return TARN_OK;
}
