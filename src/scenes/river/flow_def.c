/* The flow's definition, from the settings. */
#include "scenes/river/river.h"

static const float foam_seconds = 2.2f;
static const double mm_per_hour_in_m_per_s = 3.6e6;
static const double max_cell_updates = 2e8; /* per step; they take about a second */

tarn_flow_def river_flow_def(const struct river *river, const struct land *land)
{
    const struct scene *scene = &river->site.scene;
    const struct settings *settings = scene->settings;
    tarn_flow_def def = tarn_flow_default_def();
    def.width = land->grid.width;
    def.height = land->grid.height;
    def.cell_size = land->cell_size;
    def.bed = land->ground;
    def.step_seconds = (float)(setting(settings, RIVER_TIME_SCALE) / SITE_STEPS_PER_SECOND);
    def.manning = setting_float(settings, RIVER_MANNING);
    def.rainfall =
        (float)((settings->values[RIVER_RAINFALL].path ? river->rainfall
                                                       : setting(settings, RIVER_RAINFALL)) /
                mm_per_hour_in_m_per_s);
    def.foam_life = foam_seconds * sqrtf(fmaxf(land->scale, 0.01f));
    def.most_substeps = (int)fmax(max_cell_updates / (double)land_cells(land), 100);
    def.dispersion = setting_word(settings, RIVER_DISPERSION) == 1;
    def.runtime = scene->host->runtime;
    return def;
}
