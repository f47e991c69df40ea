#include "runtime-lib/threads/layout.h"

#include "runtime-lib/jdk.h"
#include "vm/handle.h"
#include "vm/heap/heap.h"
#include "vm/heap/roots.h"
#include "vm/interpreter/call.h"
#include "vm/java_string.h"
#include "vm/threading/java_thread.h"

enum { NORMAL_PRIORITY = 5 };

static Object *system_group, *main_group;

/* JDK 17 has these in the Thread. Later ones have them in its `holder`, which a fiber can do without. */
static KnownField holder_field = {.class = "java/lang/Thread", .name = "holder"};
static KnownField attribute_fields[] = {
    [JAVA_THREAD_STATUS] = {.name = "threadStatus"},
    [JAVA_THREAD_DAEMON] = {.name = "daemon"},
    [JAVA_THREAD_PRIORITY] = {.name = "priority"},
    [JAVA_THREAD_STACK_SIZE] = {.name = "stackSize"},
};

static void *attribute_address(Object *thread, ThreadAttribute attribute) {
    Object *holder = jdk.has_virtual_threads ? field_get(thread, &holder_field).ref : thread;
    return holder != NULL ? object_at(holder, known_field(&attribute_fields[attribute])->offset) : NULL;
}

static bool is_virtual(const Object *thread) {
    static KnownClass virtual_class = {.name = "java/lang/BaseVirtualThread"};
    return jdk.has_virtual_threads && class_is_subtype(thread->class, known_class(&virtual_class));
}

static void construct(Thread *self, Object *thread, Object *group, const char *name) {
    static KnownMethod named = {
        .class = "java/lang/Thread", .name = "<init>", .descriptor = "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V"};
    static KnownMethod numbered = {
        .class = "java/lang/Thread", .name = "<init>", .descriptor = "(Ljava/lang/ThreadGroup;Ljava/lang/Runnable;)V"};
    static KnownMethod add = {.class = "java/lang/ThreadGroup", .name = "add", .descriptor = "(Ljava/lang/Thread;)V"};
    static bool main_is_made;

    if (group == NULL)
        group = main_group;
    KEEP(self, thread);
    KEEP(self, group);
    Object *text = string_new(self, name);
    if (self->exception != NULL)
        return;
    if (!jdk.has_virtual_threads) /* The constructor copies it from the current thread, which may be this very one. */
        value_store(attribute_address(thread, JAVA_THREAD_PRIORITY), 'I', slot_int(NORMAL_PRIORITY));
    call_known(self, name != NULL ? &named : &numbered, (Slot[]){slot_ref(thread), slot_ref(group), slot_ref(text)});

    /* System.initPhase1 adds the main thread to its group. */
    if (!main_is_made)
        main_is_made = true;
    else if (jdk.groups_list_threads && self->exception == NULL)
        call_known(self, &add, (Slot[]){slot_ref(group), slot_ref(thread)});
}

void layout_install(void) {
    for (size_t i = 0; i < sizeof attribute_fields / sizeof *attribute_fields; i++)
        attribute_fields[i].class = jdk.has_virtual_threads ? "java/lang/Thread$FieldHolder" : "java/lang/Thread";
    thread_library = (ThreadLibrary){.attribute = attribute_address, .construct = construct, .is_virtual = is_virtual};
}

bool layout_create_groups(Thread *self) {
    static KnownMethod root = {.class = "java/lang/ThreadGroup", .name = "<init>", .descriptor = "()V"};
    static KnownMethod child = {.class = "java/lang/ThreadGroup",
                                .name = "<init>",
                                .descriptor = "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V"};
    roots_add_variable(&system_group);
    roots_add_variable(&main_group);
    system_group = call_new(self, known_method(&root), NULL);
    Object *name = system_group != NULL ? string_new(self, "main") : NULL;
    if (name != NULL)
        main_group = call_new(self, known_method(&child), (Slot[]){slot_ref(system_group), slot_ref(name)});
    return self->exception == NULL;
}

Object *layout_new_system_thread(Thread *self, const char *name) {
    Object *thread = object_new(self, known_class(&java_thread_class));
    KEEP(self, thread);
    if (thread != NULL)
        construct(self, thread, system_group, name);
    if (self->exception != NULL)
        return NULL;
    java_thread_set_daemon(thread, true);
    return thread;
}
