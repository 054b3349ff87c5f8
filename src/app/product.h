/* The file that -o asks for. */
#ifndef TARN_APP_PRODUCT_H
#define TARN_APP_PRODUCT_H

#include "app/capture.h"
#include "app/options.h"
#include "io/video.h"

enum product_kind { PRODUCT_NONE, PRODUCT_PICTURE, PRODUCT_LAYER, PRODUCT_VIDEO };

struct product {
    enum product_kind kind;
    const char *name;
    const char *layer;
    bool every_step;
    struct extent size;
    struct video_request video_request;
    struct video video;
    struct capture capture;
    struct output output; /* the next file, opened early so that a bad name fails before the work */
};

/* Chooses the format by extension. Call product_close afterwards either way. */
bool product_choose(struct product *product, const struct options *options,
                    struct failure *failure);

/* `steps` is how long the run will be, if that is known. */
bool product_open(struct product *product, const struct session *session, uint64_t steps,
                  struct failure *failure);

/* What the next step will be drawn for. */
enum showing product_showing(const struct product *product, const struct session *session);

/* Writes the session's present state, or a video's frames up to it. `last` completes the product.
 */
bool product_write(struct product *product, struct session *session, bool last,
                   struct failure *failure);
void product_close(struct product *product);

#endif
