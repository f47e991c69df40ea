#include "runtime-lib/invoke/shortcuts.h"

#include "runtime-lib/reflect/mirrors.h"
#include "vm/classes/loader.h"
#include <string.h>

typedef struct {
    const char *owner, *name;
    const char *descriptor_end; /* What follows the Lookup and the name. */
    CallTarget (*link)(Thread *self, const CallSite *site);
} Shortcut;

static const char descriptor_start[] = "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;";

static const Shortcut shortcuts[] = {
    {"java/lang/invoke/StringConcatFactory", "makeConcatWithConstants",
     "Ljava/lang/invoke/MethodType;Ljava/lang/String;[Ljava/lang/Object;)Ljava/lang/invoke/CallSite;", concat_link},
    {"java/lang/invoke/LambdaMetafactory", "metafactory",
     "Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodHandle;"
     "Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite;",
     lambda_link},
    {"java/lang/invoke/LambdaMetafactory", "altMetafactory",
     "Ljava/lang/invoke/MethodType;[Ljava/lang/Object;)Ljava/lang/invoke/CallSite;", lambda_link_alternate},
    {"java/lang/runtime/ObjectMethods", "bootstrap",
     "Ljava/lang/invoke/TypeDescriptor;Ljava/lang/Class;Ljava/lang/String;[Ljava/lang/invoke/MethodHandle;)"
     "Ljava/lang/Object;",
     record_methods_link},
    {"java/lang/runtime/SwitchBootstraps", "typeSwitch",
     "Ljava/lang/invoke/MethodType;[Ljava/lang/Object;)Ljava/lang/invoke/CallSite;", type_switch_link},
};

static bool shortcut_matches(const Shortcut *shortcut, MemberConstant method) {
    size_t start = sizeof descriptor_start - 1;
    return strcmp(method.name, shortcut->name) == 0 && strcmp(method.owner, shortcut->owner) == 0 &&
           strncmp(method.descriptor, descriptor_start, start) == 0 &&
           strcmp(method.descriptor + start, shortcut->descriptor_end) == 0;
}

CallTarget shortcut_link(Thread *self, Class *caller, uint16_t index) {
    const ClassFile *file = caller->file;
    DynamicConstant constant = constant_dynamic(file, index);
    BootstrapMethod bootstrap = classfile_bootstrap_method(file, constant.bootstrap_index);
    MethodHandleConstant handle = constant_method_handle(file, bootstrap.method_handle);
    MemberConstant method = constant_member(file, handle.member_index);
    CallSite site = {caller, constant.name, constant.descriptor, bootstrap.arguments};
    for (size_t i = 0; i < sizeof shortcuts / sizeof shortcuts[0]; i++)
        if (handle.kind == REF_INVOKE_STATIC && shortcut_matches(&shortcuts[i], method))
            return shortcuts[i].link(self, &site);
    return (CallTarget){0};
}

uint16_t site_argument(const CallSite *site, unsigned position, ConstantTag tag) {
    uint16_t index = position < site->arguments.count ? index_list_get(site->arguments, position) : 0;
    return constant_tag(site->caller->file, index) == tag ? index : 0;
}

/* Java 8 is the last version in which any method of a class may set its final fields. */
void generated_begin(ClassWriter *writer, const CallSite *site, const char *suffix) {
    Buffer name = {0};
    buffer_printf(&name, "%s%s", site->caller->name, suffix);
    writer_begin(writer, MAJOR_JAVA_8, ACC_FINAL | ACC_SUPER | ACC_SYNTHETIC, name.data, "java/lang/Object");
    buffer_free(&name);
}

uint16_t generated_member(ClassWriter *writer, ConstantTag tag, const char *name, const char *descriptor) {
    uint16_t owner = writer->this_class, member = writer_name_and_type(writer, name, descriptor);
    uint8_t body[] = {owner >> 8, owner & 0xff, member >> 8, member & 0xff};
    return writer_constant(writer, tag, body, sizeof body);
}

Class *generated_define(Thread *self, ClassWriter *writer, const CallSite *site, bool nestmate) {
    Arena scratch = {};
    Span bytes = writer_finish(writer, &scratch);
    ClassDefinition definition = {.bytes = bytes.data,
                                  .length = bytes.length,
                                  .source = class_java_name(site->caller),
                                  .hidden = true,
                                  .trusted = true};
    if (nestmate) {
        definition.nest_host = class_nest_host(self, site->caller);
        definition.protection_domain = class_protection_domain(site->caller);
    }
    Class *class = self->exception == NULL ? loader_define(self, site->caller->home, definition) : NULL;
    arena_free(&scratch);
    return class != NULL && class_initialize(self, class) ? class : NULL;
}
