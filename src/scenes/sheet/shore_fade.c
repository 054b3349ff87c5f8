/* A chamfer distance transform (Borgefors, 1986), by which ripples fade in from a shore. */
#include "scenes/sheet/sheet.h"

/* One of the transform's two passes: limits each pixel to an already visited neighbour plus the
 * cost of the step to it. */
static void chamfer_pass(uint8_t *strengths, struct extent size, int direction, int axial_cost)
{
    const int diagonal_cost = (int)((float)axial_cost * 1.41f + 0.5f);
    for (int y = direction > 0 ? 0 : size.height - 1; y >= 0 && y < size.height; y += direction) {
        uint8_t *row = strengths + (ptrdiff_t)y * size.width;
        const uint8_t *previous_row =
            y - direction >= 0 && y - direction < size.height ? row - direction * size.width : row;
        for (int x = direction > 0 ? 0 : size.width - 1; x >= 0 && x < size.width; x += direction) {
            const int left = x > 0 ? x - 1 : x, right = x + 1 < size.width ? x + 1 : x;
            const int limits[] = {row[direction > 0 ? left : right] + axial_cost,
                                  previous_row[x] + axial_cost, previous_row[left] + diagonal_cost,
                                  previous_row[right] + diagonal_cost};
            for (size_t i = 0; i < COUNT_OF(limits); i++)
                row[x] = limits[i] < row[x] ? (uint8_t)limits[i] : row[x];
        }
    }
}

void fade_from_land(uint8_t *bytes, struct extent size, int levels)
{
    chamfer_pass(bytes, size, 1, levels);
    chamfer_pass(bytes, size, -1, levels);
}
