#include "runtime-lib/seeded/prepare.h"

#include "classfile/constants.h"
#include "vm/classes/loader.h"
#include "vm/exceptions.h"
#include "vm/handle.h"
#include "vm/interpreter/call.h"
#include "vm/java_string.h"
#include "vm/translator/translator.h"

#include <stdio.h>
#include <string.h>

enum { MOST_CLASSES = 256 }; /* A large program names far more than a run uses. */

typedef struct {
    Class *classes[MOST_CLASSES];
    size_t count;
} Found;

static void add_class(Found *found, Class *class) {
    for (size_t i = 0; i < found->count; i++)
        if (found->classes[i] == class)
            return;
    if (found->count < MOST_CLASSES)
        found->classes[found->count++] = class;
}

static void rehearse(Thread *self, Symbol class, Symbol method) {
    static KnownMethod use = {
        .class = "bobbin/Rehearsal", .name = "use", .descriptor = "(Ljava/lang/String;Ljava/lang/String;)V"};
    Object *class_name = string_new(self, class);
    KEEP(self, class_name);
    Object *method_name = class_name != NULL ? string_new(self, method) : NULL;
    if (method_name != NULL)
        call_known(self, &use, (Slot[]){slot_ref(class_name), slot_ref(method_name)});
}

static void prepare_constant(Thread *self, Found *found, const Class *class, unsigned index) {
    ConstantTag tag = constant_tag(class->file, index);
    if (tag == CONSTANT_CLASS) {
        Class *named = loader_load(self, class->loader, constant_class_name(class->file, index));
        if (named != NULL && named->file != NULL && !named->trusted)
            add_class(found, named);
    } else if (tag == CONSTANT_METHODREF || tag == CONSTANT_INTERFACE_METHODREF) {
        MemberConstant member = constant_member(class->file, index);
        if (strncmp(member.owner, "java/", strlen("java/")) == 0)
            rehearse(self, member.owner, member.name);
    }
    exception_take(self);
}

void prepare_program(Thread *self, Class *main_class) {
    Found found = {.classes = {main_class}, .count = 1};
    for (size_t i = 0; i < found.count; i++) {
        Class *class = found.classes[i];
        for (unsigned index = 1; index < class->file->constant_count; index++)
            prepare_constant(self, &found, class, index);
        class_link(self, class);
        exception_take(self);
    }
}

/* A line for each class: its name, a space, and for each method a "1" if it was translated. */
void prepare_list_methods(char *list, size_t capacity) {
    Buffer text = {0};
    for (const Class *class = boot_loader.classes; class != NULL; class = class->next) {
        if (class->file == NULL || class->hidden)
            continue;
        buffer_printf(&text, "%s ", class->name);
        for (uint32_t i = 0; i < class->method_count; i++)
            buffer_append_char(&text, class->methods[i].code != NULL ? '1' : '0');
        buffer_append_char(&text, '\n');
    }
    snprintf(list, capacity, "%s", buffer_text(&text));
    buffer_free(&text);
}

void prepare_listed_methods(Thread *self, char *list) {
    for (char *line; (line = strsep(&list, "\n")) != NULL && list != NULL;) {
        Class *class = loader_load_boot(symbol_intern(strsep(&line, " ")));
        for (uint32_t i = 0; class != NULL && i < class->method_count && line[i] != '\0'; i++)
            if (line[i] == '1')
                method_code(self, &class->methods[i]);
    }
}
