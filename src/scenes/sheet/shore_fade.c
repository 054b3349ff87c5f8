/* A chamfer distance transform (Borgefors, 1986), by which ripples fade in from a shore. */
#include "scenes/sheet/sheet.h"

/* One of a chamfer transform's two passes: no pixel is much stronger than one behind it. */
static void fade(uint8_t *strengths, struct extent size, int way, int slope)
{
    const int slant = (int)((float)slope * 1.41f + 0.5f);
    for (int y = way > 0 ? 0 : size.height - 1; y >= 0 && y < size.height; y += way) {
        uint8_t *row = strengths + (ptrdiff_t)y * size.width;
        const uint8_t *behind =
            y - way >= 0 && y - way < size.height ? row - way * size.width : row;
        for (int x = way > 0 ? 0 : size.width - 1; x >= 0 && x < size.width; x += way) {
            const int left = x > 0 ? x - 1 : x, right = x + 1 < size.width ? x + 1 : x;
            const int limits[] = {row[way > 0 ? left : right] + slope, behind[x] + slope,
                                  behind[left] + slant, behind[right] + slant};
            for (size_t i = 0; i < COUNT_OF(limits); i++)
                row[x] = limits[i] < row[x] ? (uint8_t)limits[i] : row[x];
        }
    }
}

void fade_from_land(uint8_t *bytes, struct extent size, int levels)
{
    fade(bytes, size, 1, levels);
    fade(bytes, size, -1, levels);
}
