#include "runtime-lib/intrinsics/intrinsics.h"

#include "classfile/table.h"
#include "vm/classes/loader.h"

#include <pthread.h>
#include <string.h>

static Table first_rows; /* By class name. Each class's rows stand together. */
static Symbol unsafe_name;

static void index_rows(void) {
    const IntrinsicRow *const tables[] = {number_intrinsics, object_intrinsics, string_intrinsics, array_intrinsics};
    for (size_t index = 0; index < sizeof tables / sizeof tables[0]; index++)
        for (const IntrinsicRow *row = tables[index]; row->name != NULL; row++)
            if (row->class_name != NULL)
                table_put(&first_rows, symbol_intern(row->class_name), (void *)row);
    unsafe_name = symbol_intern("jdk/internal/misc/Unsafe");
    string_intrinsics_start();
}

Intrinsic intrinsics_find(const Method *method) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (method->class->loader != &boot_loader)
        return (Intrinsic){0};
    pthread_once(&once, index_rows);
    if (method->class->name == unsafe_name)
        return unsafe_intrinsic(method);
    const IntrinsicRow *first = table_get(&first_rows, method->class->name);
    for (const IntrinsicRow *row = first; row != NULL && row->name != NULL && (row == first || row->class_name == NULL);
         row++)
        if (row->name[0] == method->name[0] && strcmp(row->name, method->name) == 0 &&
            strcmp(row->descriptor, method->descriptor) == 0)
            return row->intrinsic;
    return (Intrinsic){0};
}
