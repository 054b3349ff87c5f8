#include "variants.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>

// clang-format off
#define INTERFACE(X) \
    X(VariantNewCopy, variant_new_copy) X(VariantDestroy, variant_destroy) X(VariantCall, variant_call) \
    X(VariantConstruct, variant_construct) X(VariantGetType, variant_get_type) X(VariantStringify, variant_stringify) \
    X(VariantGetKeyed, variant_get_keyed) X(VariantSetKeyed, variant_set_keyed) X(VariantGetIndexed, variant_get_indexed) \
    X(VariantGetPtrDestructor, variant_get_ptr_destructor) X(GetVariantGetInternalPtrFunc, variant_get_ptr_internal_getter) \
    X(GetVariantFromTypeConstructor, get_variant_from_type_constructor) X(GetVariantToTypeConstructor, get_variant_to_type_constructor) \
    X(StringNewWithUtf8Chars, string_new_with_utf8_chars) X(StringToUtf8Chars, string_to_utf8_chars) \
    X(StringNameNewWithLatin1Chars, string_name_new_with_latin1_chars) \
    X(PackedByteArrayOperatorIndexConst, packed_byte_array_operator_index_const) \
    X(PackedFloat32ArrayOperatorIndexConst, packed_float32_array_operator_index_const) \
    X(PackedVector2ArrayOperatorIndexConst, packed_vector2_array_operator_index_const) \
    X(PackedVector3ArrayOperatorIndexConst, packed_vector3_array_operator_index_const)
#define DECLARE(type, name) GDExtensionInterface##type name;
#define FIND(type, name) godot.name = (GDExtensionInterface##type)find(#name);
// clang-format on

static struct {
    INTERFACE(DECLARE)
} godot;

void variants_load(GDExtensionInterfaceGetProcAddress find)
{
    INTERFACE(FIND)
}

bool call_fail(struct call *call, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    if (!call->error[0])
        vsnprintf(call->error, ERROR_SIZE, format, values);
    va_end(values);
    return false;
}

void call_release(struct call *call, int count)
{
    while (call->temporary_count > count)
        godot.variant_destroy(&call->temporaries[--call->temporary_count]);
}

/* The caller constructs it. */
static variant *temporary(struct call *call)
{
    assert(call->temporary_count < MAX_TEMPORARIES);
    return &call->temporaries[call->temporary_count++];
}

GDExtensionVariantType variant_type(const variant *value)
{
    return godot.variant_get_type(value);
}

void variant_copy(variant *uninitialised, const variant *value)
{
    godot.variant_new_copy(uninitialised, value);
}

variant *variant_of(struct call *call, GDExtensionVariantType type, const void *value)
{
    variant *made = temporary(call);
    godot.get_variant_from_type_constructor(type)(made, (void *)value);
    return made;
}

variant *variant_of_text(struct call *call, const char *text)
{
    void *string;
    godot.string_new_with_utf8_chars(&string, text);
    variant *made = variant_of(call, TYPE(STRING), &string);
    godot.variant_get_ptr_destructor(TYPE(STRING))(&string);
    return made;
}

variant *variant_empty(struct call *call, GDExtensionVariantType type)
{
    variant *made = temporary(call);
    godot.variant_construct(type, made, NULL, 0, &(GDExtensionCallError){0});
    return made;
}

void variant_text(const variant *value, char *text, int size)
{
    void *string;
    godot.string_new_with_utf8_chars(&string, "");
    godot.variant_stringify(value, &string);
    const GDExtensionInt length = godot.string_to_utf8_chars(&string, text, size - 1);
    text[length < size ? length : size - 1] = '\0';
    godot.variant_get_ptr_destructor(TYPE(STRING))(&string);
}

static bool has_type(struct call *call, const variant *value, const char *name,
                     GDExtensionVariantType type)
{
    if (variant_type(value) == type || (type == TYPE(FLOAT) && variant_type(value) == TYPE(INT)))
        return true;
    char text[64];
    variant_text(value, text, sizeof text);
    return call_fail(call, "%s is %s, which is of the wrong type", name, text);
}

bool variant_read(struct call *call, const variant *value, const char *name,
                  GDExtensionVariantType type, void *data)
{
    if (!has_type(call, value, name, type))
        return false;
    if (data)
        godot.get_variant_to_type_constructor(type)(data, (void *)value);
    return true;
}

variant *variant_call(struct call *call, const variant *self, const char *method,
                      const variant *argument)
{
    string_name name;
    variant *result = temporary(call);
    godot.string_name_new_with_latin1_chars(&name, method, false);
    godot.variant_call((void *)self, &name, &(GDExtensionConstVariantPtr){argument},
                       argument != NULL, result, &(GDExtensionCallError){0});
    godot.variant_get_ptr_destructor(TYPE(STRING_NAME))(&name);
    return result;
}

int64_t variant_size(struct call *call, const variant *collection)
{
    int64_t size = 0;
    variant_read(call, variant_call(call, collection, "size", NULL), "a size", TYPE(INT), &size);
    call_release(call, call->temporary_count - 1);
    return size;
}

variant *variant_item(struct call *call, const variant *array, int64_t index)
{
    variant *item = temporary(call);
    godot.variant_get_indexed(array, index, item, &(GDExtensionBool){0}, &(GDExtensionBool){0});
    return item;
}

variant *variant_get(struct call *call, const variant *dictionary, const variant *key)
{
    variant *value = temporary(call);
    godot.variant_get_keyed(dictionary, key, value, &(GDExtensionBool){0});
    return value;
}

void variant_set(struct call *call, variant *dictionary, const char *key, const variant *value)
{
    godot.variant_set_keyed(dictionary, variant_of_text(call, key), value, &(GDExtensionBool){0});
    call_release(call, call->temporary_count - 1);
}

static const void *elements_of(const variant *packed)
{
    const GDExtensionVariantType type = variant_type(packed);
    const void *array = godot.variant_get_ptr_internal_getter(type)((void *)packed);
    if (type == TYPE(PACKED_BYTE_ARRAY))
        return godot.packed_byte_array_operator_index_const(array, 0);
    if (type == TYPE(PACKED_FLOAT32_ARRAY))
        return godot.packed_float32_array_operator_index_const(array, 0);
    return type == TYPE(PACKED_VECTOR2_ARRAY)
               ? godot.packed_vector2_array_operator_index_const(array, 0)
               : godot.packed_vector3_array_operator_index_const(array, 0);
}

/* A new array shares its elements with no other, so they may be written. */
variant *variant_packed(struct call *call, GDExtensionVariantType type, size_t count,
                        void **elements)
{
    variant *packed = variant_empty(call, type);
    variant_call(call, packed, "resize", variant_of(call, TYPE(INT), &(int64_t){(int64_t)count}));
    call_release(call, call->temporary_count - 2);
    *elements = count > 0 && variant_size(call, packed) == (int64_t)count
                    ? (void *)elements_of(packed)
                    : NULL;
    if (count > 0 && !*elements)
        call_fail(call, "out of memory");
    return packed;
}

bool variant_unpack(struct call *call, const variant *value, const char *name,
                    GDExtensionVariantType type, const void **elements, size_t *count)
{
    if (!has_type(call, value, name, type))
        return false;
    *count = (size_t)variant_size(call, value);
    *elements = *count > 0 ? elements_of(value) : NULL;
    return true;
}

string_name static_name(const char *text)
{
    string_name name;
    godot.string_name_new_with_latin1_chars(&name, text, true);
    return name;
}
