#include "fuzz.h"

#include "io/file.h"

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        size_t size;
        struct failure failure;
        puts(argv[i]);
        unsigned char *data = file_read(argv[i], 1 << 21, &size, &failure);
        require(data);
        LLVMFuzzerTestOneInput(data, size);
        free(data);
    }
    return argc < 2;
}
