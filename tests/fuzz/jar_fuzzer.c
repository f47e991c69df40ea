/* Opens any bytes as a jar, and reads each entry. */
#include "classfile/jar.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    Jar jar = {0};
    if (jar_open(&jar, (Span){bytes, length}))
        for (TableEntry *entry = NULL; (entry = table_next(&jar.entries, entry)) != NULL;)
            free((void *)jar_read(&jar, entry->key).data);
    table_free(&jar.entries);
    return 0;
}
