#include "app/product.h"

#include "io/npy.h"

static const struct format {
    const char *extension;
    enum mode mode;
    enum product_kind kind;
} formats[] = {
    {".png", MODE_RENDER, PRODUCT_PICTURE},
    {".npy", MODE_EXPORT, PRODUCT_ARRAY},
};

static bool refuse_extension(const struct options *options, struct failure *failure)
{
    failure_set(failure, BLAME_REQUEST, "cannot write %s; the name must end in", options->output);
    const struct format *elsewhere = NULL;
    const char *comma = "";
    for (const struct format *format = formats; format < formats + COUNT_OF(formats); format++) {
        if (format->mode == options->mode || options->mode == MODE_WINDOW) {
            failure_append(failure, "%s %s", comma, format->extension);
            comma = " or";
        } else if (text_ends_with(options->output, format->extension)) {
            elsewhere = format;
        }
    }
    if (elsewhere)
        failure_append(failure, " (tarn %s writes %s)",
                       elsewhere->mode == MODE_RENDER ? "render" : "export", elsewhere->extension);
    return false;
}

bool product_choose(struct product *product, const struct options *options, struct failure *failure)
{
    *product = (struct product){.name = options->output,
                                .size = options->size.width ? options->size : DEFAULT_SIZE};
    if (options->layer && !text_is(options->layer, "heights"))
        return refuse(failure, "there is no layer '%.80s'; choose from: heights", options->layer);
    if (!options->output)
        return true;
    product->every_step = sequence_is_pattern(options->output);
    if (product->every_step && options->mode == MODE_WINDOW)
        return refuse(failure, "the window writes only its last state; --record the run, then "
                               "give the recording to tarn render or tarn export");
    for (const struct format *format = formats; format < formats + COUNT_OF(formats); format++) {
        if ((format->mode == options->mode || options->mode == MODE_WINDOW) &&
            text_ends_with(options->output, format->extension)) {
            product->kind = format->kind;
            return true;
        }
    }
    return refuse_extension(options, failure);
}

static bool open_file(struct product *product, uint64_t number, struct failure *failure)
{
    char name[PATH_LIMIT];
    sequence_name(product->name, number, name);
    return product->output.stream || output_open(&product->output, name, failure);
}

bool product_open(struct product *product, struct failure *failure)
{
    return product->kind == PRODUCT_NONE || open_file(product, 1, failure);
}

static bool write_content(struct product *product, struct session *session, struct failure *failure)
{
    if (product->kind == PRODUCT_ARRAY)
        return npy_write(&product->output, session->scene->type->heights(session->scene), failure);
    const struct view view = {.size = product->size, .blend = 1};
    return capture_frame(&product->capture, session, view, failure) &&
           image_write_png(&product->output, &product->capture.image, failure);
}

bool product_write(struct product *product, struct session *session, struct failure *failure)
{
    if (product->kind == PRODUCT_NONE)
        return true;
    const bool written = open_file(product, session->steps, failure) &&
                         write_content(product, session, failure) &&
                         output_publish(&product->output, failure);
    output_close(&product->output);
    return written;
}

void product_close(struct product *product)
{
    output_close(&product->output);
    capture_close(&product->capture);
}
