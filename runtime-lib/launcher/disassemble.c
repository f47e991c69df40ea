#include "runtime-lib/launcher/disassemble.h"

#include "runtime-lib/boot.h"
#include "threads/shutdown.h"
#include "vm/translator/listing.h"
#include "vm/translator/translator.h"
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void disassemble_and_exit(Thread *self, Class *class) {
    Buffer text = {0};
    buffer_printf(&text, "%s %s\n", class_is_interface(class) ? "interface" : "class", class_java_name(class));
    buffer_append_text(&text,
                       "Bytecode is on the left and instructions are on the right. v0, v1... are the local variables\n"
                       "and s0, s1... the operand stack. op_link rewrites itself when it first runs.\n");
    for (Method *method = class->methods; method < class->methods + class->method_count; method++) {
        buffer_printf(&text, "\n%s%s", method_is_static(method) ? "static " : "",
                      method->access & ACC_SYNCHRONIZED ? "synchronized " : "");
        method_describe(&text, method);
        if (method->access & (ACC_ABSTRACT | ACC_NATIVE)) {
            buffer_printf(&text, " is %s\n", method->access & ACC_NATIVE ? "native" : "abstract");
            continue;
        }
        const Code *code = method_code(self, method);
        if (code == NULL)
            boot_fail("Could not translate %s: %s", method->name, boot_describe_exception(self->exception));
        buffer_append_char(&text, '\n');
        listing_method(&text, code);
    }
    if ((fputs(buffer_text(&text), stdout) == EOF || fflush(stdout) == EOF) && errno != EPIPE)
        boot_fail("Could not write the listing: %s.", strerror(errno));
    buffer_free(&text);
    shutdown_halt(&self->native, EXIT_SUCCESS);
}
