#include "kit/controls/slider.h"

#include "kit/scene.h"

#include <stdio.h>
#include <stdlib.h>

static const double reach = 20;       /* times the default, either way */
static const double last_nine = 1e-4; /* how near to 1 a damping gets before its limit */

/* To three figures, and strictly to one side, so that a limit's own rounding can't matter. */
static double inward(double limit, int way)
{
    const double unit = pow(10, floor(log10(fabs(limit))) - 2);
    char text[32];
    snprintf(text, sizeof text, "%.2e", limit + way * 0.51 * unit);
    return strtod(text, NULL);
}

static void narrow(struct slider *slider, const struct scene *scene, size_t index)
{
    double low = slider->low, high = slider->high;
    scene->type->narrow(scene, index, &low, &high);
    low = low > slider->low ? inward(low, 1) : low;
    high = high < slider->high ? inward(high, -1) : high;
    if (low < high) {
        slider->low = low;
        slider->high = high;
    }
}

struct slider slider_for(const struct scene *scene, size_t index)
{
    const struct param *param = &scene->type->params[index];
    if (param->type == PARAM_SIZE)
        return (struct slider){16, 1024, SLIDER_RATIOS, true};
    struct slider slider = {param->low, param->high, SLIDER_EVEN, param->type == PARAM_INTEGER};
    const double usual = fabs(strtod(param->initial, NULL));
    if (usual > 0) {
        slider.high = fmin(slider.high, usual * reach);
        slider.low = fmax(slider.low, slider.low > 0 ? usual / reach : -slider.high);
    }
    if (scene->type->narrow)
        narrow(&slider, scene, index);
    if (slider.high <= 1 && usual > 0.9)
        slider.spread = SLIDER_NINES;
    else if (slider.low > 0 && slider.high > 15 * slider.low)
        slider.spread = SLIDER_RATIOS;
    else if (slider.low <= 0 && slider.high > 5 * usual)
        slider.spread = SLIDER_FINE_NEAR_ZERO;
    return slider;
}

static double straighten(const struct slider *slider, double number)
{
    switch (slider->spread) {
    case SLIDER_RATIOS: return log(number);
    case SLIDER_FINE_NEAR_ZERO: return cbrt(number);
    case SLIDER_NINES: return -log(1 + last_nine - number);
    default: return number;
    }
}

static double bend(const struct slider *slider, double along)
{
    switch (slider->spread) {
    case SLIDER_RATIOS: return exp(along);
    case SLIDER_FINE_NEAR_ZERO: return along * along * along;
    case SLIDER_NINES: return 1 + last_nine - exp(-along);
    default: return along;
    }
}

static double within(const struct slider *slider, double number)
{
    return fmin(fmax(number, slider->low), slider->high);
}

float slider_fraction(const struct slider *slider, double number)
{
    const double low = straighten(slider, slider->low), high = straighten(slider, slider->high);
    return (float)((straighten(slider, within(slider, number)) - low) / (high - low));
}

double slider_number(const struct slider *slider, float fraction)
{
    const double low = straighten(slider, slider->low), high = straighten(slider, slider->high);
    const double number = bend(slider, low + (high - low) * fraction);
    char text[32];
    if (slider->spread == SLIDER_NINES)
        snprintf(text, sizeof text, "%.*f", number < 0.99 ? 3 : 4, number);
    else
        snprintf(text, sizeof text, "%.2e",
                 slider->low <= 0 && fabs(number) < 1e-6 * slider->high ? 0 : number);
    const double rounded = within(slider, strtod(text, NULL));
    return slider->whole ? round(rounded) : rounded;
}

struct value slider_value(const struct scene *scene, size_t index, float fraction,
                          struct extent shape)
{
    const struct slider slider = slider_for(scene, index);
    struct value value = {.word = NO_WORD, .number = slider_number(&slider, fraction)};
    const struct param *param = &scene->type->params[index];
    if (param->type == PARAM_SIZE) {
        const double scale = value.number / fmax(shape.width, shape.height);
        value.size = (struct extent){(int)fmax(round(shape.width * scale), param->low),
                                     (int)fmax(round(shape.height * scale), param->low)};
    }
    return value;
}
