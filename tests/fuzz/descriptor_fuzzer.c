/* Checks any text as a descriptor or a name, and reads what passes with the functions that trust those checks. */
#include "classfile/descriptor.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    char *text = strndup((const char *)bytes, length);
    Buffer out = {0};
    if (descriptor_is_valid_field(text)) {
        descriptor_print_type(&out, text);
        if (*descriptor_skip(text) != '\0')
            abort();
    }
    if (descriptor_is_valid_method(text)) {
        descriptor_print_method(&out, "Owner", "name", text);
        if (descriptor_parameter_count(text) > descriptor_parameter_slots(text))
            abort();
    }
    if (descriptor_is_valid_class_name(text))
        descriptor_print_class(&out, text);
    buffer_free(&out);
    free(text);
    return 0;
}
