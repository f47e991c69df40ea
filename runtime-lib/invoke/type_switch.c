/* A switch over patterns: what java.lang.runtime.SwitchBootstraps.typeSwitch does, as one static method. It takes a
 * value and the first label to try, and returns the position of the label that matches: -1 for null, and the number of
 * labels if none does. */
#include "runtime-lib/invoke/shortcuts.h"
#include "runtime-lib/jdk.h"
#include "vm/classes/resolve.h"
#include "vm/exceptions.h"
#include <string.h>

enum { MOST_LABELS = 3000 }; /* Their tests fit in one method. */

/* A string, or a class that the caller can reach. If it cannot, the library meets the same error and reports it. */
static bool label_is_usual(Thread *self, const CallSite *site, unsigned position) {
    uint16_t index = site_argument(site, position, CONSTANT_CLASS);
    if (index == 0)
        return site_argument(site, position, CONSTANT_STRING) != 0;
    const Class *class = resolve_class(self, site->caller, index);
    exception_take(self);
    return class != NULL && !class->hidden;
}

static void write_label(ClassWriter *writer, const CallSite *site, uint16_t position) {
    enum { FROM_TEST_TO_END = 14, FROM_COMPARISON_TO_END = 7 };
    const ClassFile *file = site->caller->file;
    uint16_t index = index_list_get(site->arguments, position);
    if (constant_tag(file, index) == CONSTANT_CLASS) {
        writer_op(writer, BC_ALOAD_0);
        writer_op_u2(writer, BC_INSTANCEOF, writer_class(writer, constant_class_name(file, index)));
    } else {
        writer_op_u2(writer, BC_LDC_W, writer_string(writer, constant_string(file, index)));
        writer_op(writer, BC_ALOAD_0);
        writer_op_member(writer, BC_INVOKEVIRTUAL, "java/lang/String", "equals", "(Ljava/lang/Object;)Z");
    }
    writer_op_u2(writer, BC_IFEQ, FROM_TEST_TO_END);
    writer_op(writer, BC_ILOAD_1);
    writer_op_u2(writer, BC_SIPUSH, position);
    writer_op_u2(writer, BC_IF_ICMPGT, FROM_COMPARISON_TO_END);
    writer_op_u2(writer, BC_SIPUSH, position);
    writer_op(writer, BC_IRETURN);
}

static void write_switch(ClassWriter *writer, const CallSite *site) {
    enum { PAST_THE_RETURN = 5 };
    writer_op(writer, BC_ILOAD_1);
    writer_op_u2(writer, BC_SIPUSH, site->arguments.count + 1);
    writer_op_member(writer, BC_INVOKESTATIC, "java/util/Objects", "checkIndex", "(II)I");
    writer_op(writer, BC_POP);
    writer_op(writer, BC_ALOAD_0);
    writer_op_u2(writer, BC_IFNONNULL, PAST_THE_RETURN);
    writer_op(writer, BC_ICONST_M1);
    writer_op(writer, BC_IRETURN);
    for (uint16_t position = 0; position < site->arguments.count; position++)
        write_label(writer, site, position);
    writer_op_u2(writer, BC_SIPUSH, site->arguments.count);
    writer_op(writer, BC_IRETURN);
}

CallTarget type_switch_link(Thread *self, const CallSite *site) {
    bool usual = jdk.has_type_switch && site->arguments.count <= MOST_LABELS && site->descriptor[1] == 'L' &&
                 strcmp(strchr(site->descriptor, ';'), ";I)I") == 0;
    for (unsigned position = 0; usual && position < site->arguments.count; position++)
        usual = label_is_usual(self, site, position);
    if (!usual)
        return (CallTarget){0};
    ClassWriter writer;
    generated_begin(&writer, site, "$$TypeSwitch");
    write_switch(&writer, site);
    writer_method(&writer, ACC_PRIVATE | ACC_STATIC, "typeSwitch", site->descriptor, 2, 2);
    Class *class = generated_define(self, &writer, site, true);
    return (CallTarget){.method = class != NULL ? &class->methods[0] : NULL};
}
