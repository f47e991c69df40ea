/* Opens any bytes as a module image, and reads all that it offers. */
#include "classfile/image.h"
#include "tests/fuzz/refusals.h"

static void read_image(const char *path) {
    Buffer text = {0};
    Image *image = image_open(path, &text);
    if (image != NULL) {
        ImageResource found;
        for (uint32_t cursor = 0; image_next_class(image, &cursor, &found);) {
            buffer_append(&text, found.bytes.data, found.bytes.length);
            buffer_append_text(&text, found.module);
        }
        if (image_find_class(image, "java/sql/Date", &found))
            buffer_append(&text, found.bytes.data, found.bytes.length);
        image_close(image);
    }
    buffer_free(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    run_until_exit(read_image, bytes, length);
    return 0;
}
