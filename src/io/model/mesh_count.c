#include "io/model/mesh_count.h"

#include "io/file.h"
#include "io/os/stream.h"
#include "io/text/text.h"

#include <stdlib.h>
#include <string.h>
#include <tarn/shape.h>

/* The triangles that a line of OBJ or of text STL adds. */
static size_t triangles_in(const char *line)
{
    line += strspn(line, " \t");
    if (strncmp(line, "facet", 5) == 0)
        return 1;
    size_t words = 0;
    for (bool is_face = line[0] == 'f' && (line[1] == ' ' || line[1] == '\t');
         is_face && *line && *line != '#'; words++) {
        line += strcspn(line, " \t\r\n");
        line += strspn(line, " \t\r\n\\");
    }
    return words > 3 ? words - 3 : 0;
}

static unsigned long faces_in_ply(FILE *stream)
{
    static const char faces[] = "element face ";
    for (char line[1024]; fgets(line, sizeof line, stream) && strncmp(line, "end_header", 10) != 0;)
        if (strncmp(line, faces, sizeof faces - 1) == 0)
            return strtoul(line + sizeof faces - 1, NULL, 10);
    return 0;
}

bool mesh_exceeds_limits(FILE *stream, const char *path)
{
    if (text_ends_with(path, ".ply"))
        return faces_in_ply(stream) > TARN_MESH_MAX_TRIANGLES;
    if (!text_ends_with(path, ".obj") && !text_ends_with(path, ".stl"))
        return false;
    enum { STL_HEADER = 84, STL_TRIANGLE = 50 };
    unsigned char header[STL_HEADER];
    if (text_ends_with(path, ".stl") && fread(header, 1, STL_HEADER, stream) == STL_HEADER) {
        const uint64_t count = little_endian(header + 80, 4);
        if (stream_size(stream) == STL_HEADER + count * STL_TRIANGLE)
            return count > TARN_MESH_MAX_TRIANGLES;
    }
    if (fseek(stream, 0, SEEK_SET) != 0)
        return false;
    size_t count = 0;
    for (char line[1024]; count <= TARN_MESH_MAX_TRIANGLES && fgets(line, sizeof line, stream);)
        count += triangles_in(line);
    return count > TARN_MESH_MAX_TRIANGLES;
}
