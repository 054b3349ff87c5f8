/* A build tool: `embed OUTPUT.c TABLE FILE...` writes the files as a table of embedded_file.
 * Shaders lose their comments and spare spaces, which are a third of their download, but keep their
 * lines. If OUTPUT doesn't end in .c, it gets each shader's name and text, each null-terminated. */
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

/* Whether the space between two characters must stay, to keep their tokens apart. */
static bool needs_space(char before, char after)
{
    static const char punctuation[] = "(){}[],;?:*/=<>&|!", signs[] = "+-";
    if (strchr(signs, before) || strchr(signs, after))
        return strchr(signs, before) && strchr(signs, after);
    return !strchr(punctuation, before) && !strchr(punctuation, after);
}

/* A string literal compiles many times as fast as a list of numbers. */
static void put_escaped(FILE *output, int byte)
{
    fprintf(output, byte == '\n' ? "\\%o\"\n\"" : "\\%o", (unsigned)byte);
}

static void put_byte(FILE *output, int byte)
{
    fputc(byte, output);
}

static bool copy_file(FILE *output, const char *path, void put(FILE *, int))
{
    FILE *input = fopen(path, "rb");
    if (!input)
        return false;
    const char *extension = strrchr(path, '.');
    const bool is_shader =
        extension &&
        (!strcmp(extension, ".vert") || !strcmp(extension, ".frag") || !strcmp(extension, ".glsl"));
    for (char line[1024]; is_shader && fgets(line, sizeof line, input);) {
        char *comment = strstr(line, "//");
        if (comment)
            memcpy(comment, "\n", 2);
        const char *start = line + strspn(line, " ");
        for (const char *at = start; *at; at++)
            if (*at != ' ' || *start == '#' || needs_space(at[-1], at[1]))
                put(output, (unsigned char)*at);
    }
    for (int byte = getc(input); byte != EOF; byte = getc(input))
        put(output, byte);
    const bool read = !ferror(input);
    fclose(input);
    return read;
}

static const char *base_name(const char *path)
{
    const char *slash = strrchr(path, '/'); /* CMake's paths have these on every system */
    return slash ? slash + 1 : path;
}

int main(int argc, char **argv)
{
    FILE *output = argc >= 3 ? fopen(argv[1], "wb") : NULL;
    if (!output) {
        fputs("usage: embed OUTPUT.c TABLE FILE...\n", stderr);
        return 1;
    }
    const char *extension = strrchr(argv[1], '.');
    const bool is_c = extension && strcmp(extension, ".c") == 0;
    fputs(is_c ? "#include \"embed/embedded.h\"\n" : "", output);
    for (int i = 3; i < argc; i++) {
        if (is_c)
            fprintf(output, "static const unsigned char file_%d[] = \"", i);
        else
            fprintf(output, "%s%c", base_name(argv[i]), '\0');
        if (!copy_file(output, argv[i], is_c ? put_escaped : put_byte)) {
            perror(argv[i]);
            fclose(output);
            return 1;
        }
        if (is_c)
            fputs("\";\n", output);
        else
            fputc('\0', output);
    }
    if (is_c) {
        fprintf(output, "const struct embedded_file %s[] = {\n", argv[2]);
        for (int i = 3; i < argc; i++)
            fprintf(output, "{\"%s\", file_%d, sizeof file_%d - 1},\n", base_name(argv[i]), i, i);
        fputs("{NULL, NULL, 0}};\n", output);
    } else {
        fputc('\0', output);
    }
    return fclose(output) == 0 ? 0 : 1;
}
