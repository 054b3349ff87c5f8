/* Whether the tank is shown, and which of its pieces is selected. */
#include "scenes/tank/tank.h"

bool tank_is_shown(const struct scene *scene)
{
    const struct sheet *sheet = const_sheet_of(scene);
    const struct layout *layout = &sheet->layout;
    const size_t *kind_counts = layout->kind_counts;
    return sheet_is_chart(scene) ||
           (scene->type->has_camera &&
            (sheet->caption[0] ||
             layout->piece_count > kind_counts[PIECE_WALL] + kind_counts[PIECE_GAP]));
}

const struct piece *tank_selected(const struct scene *scene)
{
    const struct layout *layout = &const_sheet_of(scene)->layout;
    const size_t number = scene->tool_state.selected;
    return number > 0 && number <= layout->piece_count && tank_is_shown(scene)
               ? &layout->pieces[number - 1]
               : NULL;
}
