#include "kit/controls/slider.h"

#include "kit/scene.h"

#include <stdio.h>
#include <stdlib.h>

static const double range_factor = 20; /* the range spans this factor each side of the default */
static const double near_one_offset = 1e-4; /* keeps log(1 - x) finite at a damping of 1 */

/* Rounds a limit to three significant figures, strictly up (direction 1) or down (-1), so that the
 * result is in range however the limit itself was rounded. */
static double round_inward(double limit, int direction)
{
    const double last_digit = pow(10, floor(log10(fabs(limit))) - 2);
    char text[32];
    snprintf(text, sizeof text, "%.2e", limit + direction * 0.51 * last_digit);
    return strtod(text, NULL);
}

static void narrow(struct slider *slider, const struct scene *scene, size_t index)
{
    double low = slider->low, high = slider->high;
    scene->type->narrow(scene, index, &low, &high);
    low = low > slider->low ? round_inward(low, 1) : low;
    high = high < slider->high ? round_inward(high, -1) : high;
    if (low < high) {
        slider->low = low;
        slider->high = high;
    }
}

struct slider slider_for(const struct scene *scene, size_t index)
{
    const struct param *param = &scene->type->params[index];
    if (param->type == PARAM_SIZE)
        return (struct slider){16, 1024, SLIDER_LOG, true};
    struct slider slider = {param->low, param->high, SLIDER_LINEAR, param->type == PARAM_INTEGER};
    const double default_magnitude = fabs(strtod(param->initial, NULL));
    if (default_magnitude > 0) {
        slider.high = fmin(slider.high, default_magnitude * range_factor);
        slider.low =
            fmax(slider.low, slider.low > 0 ? default_magnitude / range_factor : -slider.high);
    }
    if (scene->type->narrow)
        narrow(&slider, scene, index);
    if (slider.high <= 1 && default_magnitude > 0.9)
        slider.spread = SLIDER_LOG_NEAR_ONE;
    else if (slider.low > 0 && slider.high > 15 * slider.low)
        slider.spread = SLIDER_LOG;
    else if (slider.low <= 0 && slider.high > 5 * default_magnitude)
        slider.spread = SLIDER_CUBIC;
    return slider;
}

static double to_linear(const struct slider *slider, double number)
{
    switch (slider->spread) {
    case SLIDER_LOG: return log(number);
    case SLIDER_CUBIC: return cbrt(number);
    case SLIDER_LOG_NEAR_ONE: return -log(1 + near_one_offset - number);
    default: return number;
    }
}

static double from_linear(const struct slider *slider, double linear)
{
    switch (slider->spread) {
    case SLIDER_LOG: return exp(linear);
    case SLIDER_CUBIC: return linear * linear * linear;
    case SLIDER_LOG_NEAR_ONE: return 1 + near_one_offset - exp(-linear);
    default: return linear;
    }
}

static double clamp_to_range(const struct slider *slider, double number)
{
    return fmin(fmax(number, slider->low), slider->high);
}

float slider_fraction(const struct slider *slider, double number)
{
    const double low = to_linear(slider, slider->low), high = to_linear(slider, slider->high);
    return (float)((to_linear(slider, clamp_to_range(slider, number)) - low) / (high - low));
}

double slider_number(const struct slider *slider, float fraction)
{
    const double low = to_linear(slider, slider->low), high = to_linear(slider, slider->high);
    const double number = from_linear(slider, low + (high - low) * fraction);
    char text[32];
    if (slider->spread == SLIDER_LOG_NEAR_ONE)
        snprintf(text, sizeof text, "%.*f", number < 0.99 ? 3 : 4, number);
    else
        snprintf(text, sizeof text, "%.2e",
                 slider->low <= 0 && fabs(number) < 1e-6 * slider->high ? 0 : number);
    const double rounded = clamp_to_range(slider, strtod(text, NULL));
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
