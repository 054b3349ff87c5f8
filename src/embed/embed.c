/* A build tool: `embed OUTPUT.c TABLE FILE...` writes the files as a table of embedded_file.
 * Shaders lose their comments and spare spaces, which are a third of their download, but keep their
 * lines. */
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

/* Whether a space between these is needed. */
static bool parts_tokens(char before, char after)
{
    static const char marks[] = "(){}[],;?:*/=<>&|!", signs[] = "+-";
    if (strchr(signs, before) || strchr(signs, after))
        return strchr(signs, before) && strchr(signs, after);
    return !strchr(marks, before) && !strchr(marks, after);
}

static bool write_array(FILE *output, int index, const char *path)
{
    FILE *input = fopen(path, "rb");
    if (!input)
        return false;
    fprintf(output, "static const unsigned char file_%d[] = {", index);
    long count = 0;
    const char *extension = strrchr(path, '.');
    const bool is_shader = extension && strstr(".vert.frag.glsl", extension);
    for (char line[1024]; is_shader && fgets(line, sizeof line, input);) {
        char *comment = strstr(line, "//");
        if (comment)
            memcpy(comment, "\n", 2);
        const char *start = line + strspn(line, " ");
        for (const char *at = start; *at; at++)
            if (*at != ' ' || *start == '#' || parts_tokens(at[-1], at[1]))
                fprintf(output, "%s%d,", count++ % 32 ? "" : "\n", (unsigned char)*at);
    }
    for (int byte = getc(input); byte != EOF; byte = getc(input))
        fprintf(output, "%s%d,", count++ % 32 ? "" : "\n", byte);
    fputs("0};\n", output);
    const bool read = !ferror(input);
    fclose(input);
    return read;
}

int main(int argc, char **argv)
{
    FILE *output = argc >= 3 ? fopen(argv[1], "w") : NULL;
    if (!output) {
        fputs("usage: embed OUTPUT.c TABLE FILE...\n", stderr);
        return 1;
    }
    fputs("#include \"embed/embedded.h\"\n", output);
    for (int i = 3; i < argc; i++) {
        if (!write_array(output, i, argv[i])) {
            perror(argv[i]);
            fclose(output);
            return 1;
        }
    }
    fprintf(output, "const struct embedded_file %s[] = {\n", argv[2]);
    for (int i = 3; i < argc; i++) {
        const char *slash = strrchr(argv[i], '/'); /* CMake's paths have these on every system */
        fprintf(output, "{\"%s\", file_%d, sizeof file_%d - 1},\n", slash ? slash + 1 : argv[i], i,
                i);
    }
    fputs("{NULL, NULL, 0}};\n", output);
    return fclose(output) == 0 ? 0 : 1;
}
