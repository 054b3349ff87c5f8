/* Parts of definitions that can be changed later, or used alone. */
#ifndef TARN_SIM_DEFINITIONS_H
#define TARN_SIM_DEFINITIONS_H

#include <tarn/check.h>

bool tarn_weather_is_valid(const tarn_ocean_def *def);
bool tarn_ocean_waves_are_valid(const tarn_ocean_def *def);
bool tarn_flow_tuning_is_valid(const tarn_flow_def *def);

#endif
