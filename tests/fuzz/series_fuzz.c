/* Tables of levels. What the reader takes, the library takes too. */
#include "fuzz.h"

#include "io/text/series.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct series series;
    struct failure failure;
    if (!series_decode(&series, "a.csv", (struct bytes){data, size}, QUANTITY_LEVEL, 0, &failure))
        return 0;
    tarn_flow_def def = tarn_flow_default_def();
    def.width = def.height = 2;
    def.most_substeps = 5;
    tarn_flow *flow;
    const tarn_flow_edge edge = {TARN_FLOW_SERIES, .series = series.moments,
                                 .series_count = series.count};
    require(tarn_flow_create(&def, &flow) == TARN_OK &&
            tarn_flow_set_edge(flow, TARN_SIDE_WEST, &edge) == TARN_OK);
    tarn_flow_step(flow, 2);
    require(tarn_flow_get_account(flow).held >= 0);
    tarn_flow_destroy(flow);
    free(series.moments);
    return 0;
}
