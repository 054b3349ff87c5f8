#include "records.h"

#include <string.h>

/* By enum field_kind. */
static const GDExtensionVariantType types[] = {
    TYPE(FLOAT),   TYPE(FLOAT),   TYPE(BOOL),       TYPE(INT),    TYPE(INT),       TYPE(INT),
    TYPE(VECTOR2), TYPE(VECTOR3), TYPE(QUATERNION), TYPE(STRING), TYPE(DICTIONARY)};

static const char *next_word(const char *words)
{
    return words + strcspn(words, ",") + (strchr(words, ',') != NULL);
}

static bool fill_word(struct call *call, const struct field *field, int *data, const variant *value)
{
    char text[64];
    variant_text(value, text, sizeof text);
    int index = 0;
    for (const char *word = field->words; *word; word = next_word(word), index++) {
        if (strlen(text) == strcspn(word, ",") && strncmp(word, text, strlen(text)) == 0) {
            *data = index;
            return true;
        }
    }
    return call_fail(call, "%s is %s; it takes %s", field->name, text, field->words);
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static bool fill_element(struct call *call, const struct field *field, void *data,
                         const variant *value)
{
    if (field->kind == FIELD_RECORD)
        return record_fill(call, field->record, data, value);
    if (field->kind == FIELD_WORD)
        return fill_word(call, field, data, value);
    union {
        double real;
        int64_t whole;
        float parts[4];
    } given = {0};
    const bool is_flag = field->kind == FIELD_UINT32 && variant_type(value) == TYPE(BOOL);
    if (!variant_read(call, value, field->name, is_flag ? TYPE(BOOL) : types[field->kind], &given))
        return false;
    if ((field->kind == FIELD_INT || field->kind == FIELD_UINT32) &&
        (given.whole > INT32_MAX || given.whole < (field->kind == FIELD_INT ? INT32_MIN : 0)))
        return call_fail(call, "%s is %.0f, which does not fit", field->name, (double)given.whole);
    if (field->kind == FIELD_FLOAT)
        given.parts[0] = (float)given.real;
    memcpy(data, &given, field->size); /* a whole number's low bytes come first */
    return true;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static bool fill_field(struct call *call, const struct field *field, char *data,
                       const variant *value)
{
    if (field->count == 0)
        return fill_element(call, field, data, value);
    if (variant_type(value) < TYPE(ARRAY) || variant_size(call, value) > field->count)
        return call_fail(call, "%s takes an array of up to %d", field->name, field->count);
    bool is_filled = true;
    for (int64_t i = variant_size(call, value); is_filled && i-- > 0;) {
        const int kept = call->temporary_count;
        is_filled =
            fill_element(call, field, data + (size_t)i * field->size, variant_item(call, value, i));
        call_release(call, kept);
    }
    return is_filled;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
bool record_fill(struct call *call, const struct record *record, void *data,
                 const variant *dictionary)
{
    if (!variant_read(call, dictionary, record->name, TYPE(DICTIONARY), NULL))
        return false;
    const variant *keys = variant_call(call, dictionary, "keys", NULL);
    const int kept = call->temporary_count;
    bool is_filled = true;
    for (int64_t i = variant_size(call, keys); is_filled && i-- > 0; call_release(call, kept)) {
        const variant *key = variant_item(call, keys, i);
        char name[64];
        variant_text(key, name, sizeof name);
        const struct field *field = record->fields;
        while (field->name && strcmp(field->name, name) != 0)
            field++;
        is_filled = field->name ? fill_field(call, field, (char *)data + field->offset,
                                             variant_get(call, dictionary, key))
                                : call_fail(call, "%s has no option %s", record->name, name);
    }
    call_release(call, kept - 1);
    return is_filled;
}

static variant *read_element(struct call *call, const struct field *field, const void *data)
{
    switch (field->kind) {
    case FIELD_FLOAT: return variant_of(call, TYPE(FLOAT), &(double){*(const float *)data});
    case FIELD_INT:
    case FIELD_UINT32: return variant_of(call, TYPE(INT), &(int64_t){*(const int *)data});
    case FIELD_WORD: {
        const char *word = field->words;
        char text[64] = "";
        for (int i = 0; i < *(const int *)data; i++)
            word = next_word(word);
        memcpy(text, word, strcspn(word, ","));
        return variant_of_text(call, text);
    }
    default: return variant_of(call, types[field->kind], data);
    }
}

variant *record_read(struct call *call, const struct record *record, const void *data)
{
    variant *dictionary = variant_empty(call, TYPE(DICTIONARY));
    const int kept = call->temporary_count;
    for (const struct field *field = record->fields; field->name; field++, call_release(call, kept))
        if (field->count == 0 && field->kind != FIELD_RECORD)
            variant_set(call, dictionary, field->name,
                        read_element(call, field, (const char *)data + field->offset));
    return dictionary;
}

variant *record_words(struct call *call, const struct record *record)
{
    variant *dictionary = variant_empty(call, TYPE(DICTIONARY));
    for (const struct field *field = record->fields; field->name; field++)
        if (field->words)
            variant_set(call, dictionary, field->name, variant_of_text(call, field->words));
    return dictionary;
}
