#include "io/model/gltf_outline.h"

#include "io/file.h"
#include "io/os/stream.h"

#include <cJSON.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_JSON = 32 << 20, MAX_STRING_LENGTH = 32, GLB_HEADER = 20 };
enum { MODE_TRIANGLES = 4, MODE_STRIP, MODE_FAN };
enum { TYPE_UNSIGNED_INT = 5125, TYPE_FLOAT };

/* Truncates strings and drops their escapes, since they may hold whole buffers as data URIs.
 * Returns the length, or 0 if the JSON is still too long. */
static size_t read_json(FILE *stream, char *json, size_t capacity)
{
    unsigned char header[GLB_HEADER];
    uint64_t left = UINT64_MAX;
    if (fread(header, 1, GLB_HEADER, stream) == GLB_HEADER && memcmp(header, "glTF", 4) == 0)
        left = little_endian(header + 12, 4);
    else
        rewind(stream);
    size_t length = 0, quoted = 0; /* how far into a string, from 1 */
    for (int character; left > 0 && length < capacity && (character = getc(stream)) != EOF;
         left--) {
        if (quoted && character == '\\' && left > 1) {
            (void)getc(stream);
            left--;
            continue;
        }
        quoted = character == '"' ? !quoted : quoted + (quoted > 0);
        if (quoted <= MAX_STRING_LENGTH)
            json[length++] = (char)character;
    }
    return length < capacity ? length : 0;
}

static const cJSON *member(const cJSON *object, const char *name)
{
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

static const cJSON *first_of(const cJSON *object, const char *name)
{
    const cJSON *array = member(object, name);
    return cJSON_IsArray(array) ? array->child : NULL;
}

/* One of the top-level arrays, which cJSON keeps as a list. */
struct table {
    struct entry {
        const cJSON *json;
        double triangles;    /* a mesh's */
        bool visited;        /* a node's */
        struct entry *stack; /* the node below on the traversal stack */
    } * entries;
    int count;
};

static struct table table_of(const cJSON *root, const char *name)
{
    struct table table = {
        calloc((size_t)cJSON_GetArraySize(member(root, name)) + 1, sizeof(struct entry))};
    for (const cJSON *item = first_of(root, name); item && table.entries; item = item->next)
        table.entries[table.count++].json = item;
    return table;
}

static struct entry *entry_at(struct table table, const cJSON *index)
{
    return index && cJSON_IsNumber(index) && index->valueint >= 0 && index->valueint < table.count
               ? &table.entries[index->valueint]
               : NULL;
}

static double triangles_of(const cJSON *primitive, struct table accessors)
{
    const cJSON *indices = member(primitive, "indices"), *mode = member(primitive, "mode");
    const struct entry *accessor = entry_at(
        accessors, indices ? indices : member(member(primitive, "attributes"), "POSITION"));
    const double count = accessor ? cJSON_GetNumberValue(member(accessor->json, "count")) : 0;
    if (!(count >= 3))
        return 0;
    switch (mode ? mode->valueint : MODE_TRIANGLES) {
    case MODE_TRIANGLES: return count / 3;
    case MODE_STRIP:
    case MODE_FAN: return count - 2;
    default: return 0;
    }
}

static bool has_type(struct table accessors, const cJSON *index, int type)
{
    const struct entry *accessor = entry_at(accessors, index);
    return accessor && cJSON_GetNumberValue(member(accessor->json, "componentType")) == type;
}

static const char *unsupported_feature(const cJSON *primitive, struct table accessors)
{
    const cJSON *positions = member(member(primitive, "attributes"), "POSITION");
    if (entry_at(accessors, positions) && !has_type(accessors, positions, TYPE_FLOAT))
        return "KHR_mesh_quantization";
    return member(member(primitive, "extensions"), "KHR_draco_mesh_compression") &&
                   has_type(accessors, member(primitive, "indices"), TYPE_UNSIGNED_INT)
               ? "Draco compression with 32-bit indices"
               : NULL;
}

/* Pushes each listed node that has not been visited. Returns the new top of the stack. */
static struct entry *push_unvisited(struct table nodes, const cJSON *index, struct entry *stack)
{
    for (; index; index = index->next) {
        struct entry *node = entry_at(nodes, index);
        if (node && !node->visited) {
            *node = (struct entry){node->json, .visited = true, .stack = stack};
            stack = node;
        }
    }
    return stack;
}

static struct gltf_outline outline_of(const cJSON *root)
{
    const struct table accessors = table_of(root, "accessors"), meshes = table_of(root, "meshes"),
                       nodes = table_of(root, "nodes");
    struct gltf_outline outline = {0};
    for (const cJSON *name = first_of(root, "extensionsRequired"); name; name = name->next)
        if (cJSON_IsString(name) && strstr(name->valuestring, "meshopt_compression"))
            outline.misread = "meshopt compression";
    for (int i = 0; i < meshes.count; i++) {
        for (const cJSON *part = first_of(meshes.entries[i].json, "primitives"); part;
             part = part->next) {
            meshes.entries[i].triangles += triangles_of(part, accessors);
            outline.misread =
                outline.misread ? outline.misread : unsupported_feature(part, accessors);
        }
    }

    const cJSON *chosen = member(root, "scene");
    const cJSON *scene = cJSON_GetArrayItem(member(root, "scenes"), chosen ? chosen->valueint : 0);
    for (struct entry *node = push_unvisited(nodes, first_of(scene, "nodes"), NULL); node;
         node = push_unvisited(nodes, first_of(node->json, "children"), node->stack)) {
        const struct entry *mesh = entry_at(meshes, member(node->json, "mesh"));
        outline.triangles += mesh ? mesh->triangles : 0;
    }
    free(accessors.entries);
    free(meshes.entries);
    free(nodes.entries);
    return outline;
}

struct gltf_outline gltf_read_outline(FILE *stream)
{
    const uint64_t size = stream_size(stream);
    const size_t capacity = size < MAX_JSON ? (size_t)size + 1 : MAX_JSON;
    rewind(stream);
    char *json = malloc(capacity);
    cJSON *root = json ? cJSON_ParseWithLength(json, read_json(stream, json, capacity)) : NULL;
    free(json);
    const struct gltf_outline outline = outline_of(root);
    cJSON_Delete(root);
    return outline;
}
