#include "scenes/land/maps.h"

struct elevation_request map_request(const struct value values[MAP_PARAM_COUNT])
{
    const struct value *cell = &values[MAP_CELL];
    return (struct elevation_request){
        (enum elevation_encoding)values[MAP_ENCODING].word, (enum height_unit)values[MAP_UNIT].word,
        cell->word == NO_WORD ? CELL_EXPLICIT : (enum cell_unit)cell->word, cell->number};
}

void map_append_summary(char *buffer, size_t size, const char *path, const struct elevation *map,
                        struct report_map summary)
{
    const bool in_kilometres = fmax(summary.width, summary.length) >= 1e4;
    const double unit = in_kilometres ? 1000 : 1;
    text_append(buffer, size, "tarn: %s is %.4g by %.4g %s, with heights from %.5g to %.5g m%s",
                path, summary.width / unit, summary.length / unit, in_kilometres ? "km" : "m",
                summary.low, summary.high, map->assumptions);
    if (map->spacing_x == 0)
        text_append(buffer, size,
                    "; it gives no size of its own, which terrain_size or terrain_cell sets");
    if (map->outside)
        text_append(buffer, size,
                    "; where it has no data out to its edge, that is the sea or the world beyond");
    if (map->voids > 0)
        text_append(
            buffer, size,
            "; it has no data for %zu samples inside it, which are filled from those about them",
            map->voids);
    text_append(buffer, size, "\n");
}
