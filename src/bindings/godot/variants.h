/* Godot's Variants, through its C interface. Those that are made here last until the call ends. */
#ifndef TARN_BINDINGS_GODOT_VARIANTS_H
#define TARN_BINDINGS_GODOT_VARIANTS_H

#include <gdextension_interface.h>
#include <stdbool.h>

#define TYPE(name) GDEXTENSION_VARIANT_TYPE_##name

typedef struct variant {
    uint64_t opaque[5];
} variant;

enum { MAX_TEMPORARIES = 96, ERROR_SIZE = 512 };

/* One call from a script. Only its first failure is kept. */
struct call {
    const variant *const *arguments;
    char *error; /* of ERROR_SIZE; empty until it fails */
    variant temporaries[MAX_TEMPORARIES];
    int temporary_count;
};

void variants_load(GDExtensionInterfaceGetProcAddress find);

/* Returns false. */
bool call_fail(struct call *call, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Destroys the temporaries past the first `count`. */
void call_release(struct call *call, int count);

GDExtensionVariantType variant_type(const variant *value);
void variant_copy(variant *uninitialised, const variant *value);

/* `value` is the type's own data: a double, an int64_t, a uint8_t for a bool, or a vector's floats.
 */
variant *variant_of(struct call *call, GDExtensionVariantType type, const void *value);
variant *variant_of_text(struct call *call, const char *text);
variant *variant_empty(struct call *call, GDExtensionVariantType type);

/* An int will do for a float. Otherwise it fails, by `name`, unless the types are the same. */
bool variant_read(struct call *call, const variant *value, const char *name,
                  GDExtensionVariantType type, void *data);
void variant_text(const variant *value, char *text, int size);

variant *variant_call(struct call *call, const variant *self, const char *method,
                      const variant *argument /* optional */);
int64_t variant_size(struct call *call, const variant *collection);
variant *variant_item(struct call *call, const variant *array, int64_t index);
variant *variant_get(struct call *call, const variant *dictionary, const variant *key);
void variant_set(struct call *call, variant *dictionary, const char *key, const variant *value);

/* For packed arrays of bytes, floats, Vector2 and Vector3. An empty one's elements are null. */
variant *variant_packed(struct call *call, GDExtensionVariantType type, size_t count,
                        void **elements);
bool variant_unpack(struct call *call, const variant *value, const char *name,
                    GDExtensionVariantType type, const void **elements, size_t *count);

/* Names that are never freed, for registering. */
typedef struct string_name {
    void *opaque;
} string_name;
string_name static_name(const char *text);

#endif
