#include "vm/heap/collector.h"

#include "classfile/table.h"
#include "threads/registry.h"
#include "vm/handle.h"
#include "vm/interpreter/stack.h"

#include <stdlib.h>

/* One of the two is set. */
typedef struct Registration {
    struct Registration *next;
    RootSource source;
    Object **variable;
} Registration;

static LeafLock lock; /* Guards the three below, which the collector reads without it. */
static Registration *strong, *weak;
static Table pins; /* From an object to how often it is pinned. */

static void add_to(Registration **list, RootSource source, Object **variable) {
    Registration *registration = allocation_checked(malloc(sizeof *registration));
    leaf_lock(&lock);
    *registration = (Registration){*list, source, variable};
    *list = registration;
    leaf_unlock(&lock);
}

void roots_add_strong(RootSource source) { add_to(&strong, source, NULL); }
void roots_add_weak(RootSource source) { add_to(&weak, source, NULL); }
void roots_add_variable(Object **variable) { add_to(&strong, NULL, variable); }

static void visit_registered(const Registration *list, RootVisitor visit) {
    for (; list != NULL; list = list->next)
        if (list->source != NULL)
            list->source(visit);
        else
            visit(list->variable);
}

static void visit_thread(Thread *thread, RootVisitor visit, void (*keep)(Class *)) {
    visit(&thread->exception);
    visit(&thread->asynchronous_exception);
    visit(&thread->object);
    visit(&thread->current);
    visit(&thread->scoped_value_cache);
    for (Handle *handle = thread->handles; handle != NULL; handle = handle->previous)
        for (size_t i = 0; i < handle->count; i++)
            visit(&handle->variable[i]);
    stack_visit_roots(thread, visit, keep);
}

void roots_visit_strong(RootVisitor visit, void (*keep)(Class *)) {
    for (NativeThread *thread = thread_first(); thread != NULL; thread = thread_next(thread))
        visit_thread((Thread *)thread, visit, keep);
    visit_registered(strong, visit);
}

void roots_visit_weak(RootVisitor visit) { visit_registered(weak, visit); }

static void add_pins(Object *object, intptr_t change) {
    leaf_lock(&lock);
    intptr_t count = (intptr_t)table_get(&pins, object) + change;
    if (count > 0)
        table_put(&pins, object, (void *)count);
    else
        table_remove(&pins, object);
    leaf_unlock(&lock);
}

void heap_pin(Object *object) { add_pins(object, 1); }
void heap_unpin(Object *object) { add_pins(object, -1); }
bool roots_have_pins(void) { return pins.count > 0; }

void roots_visit_pins(void (*visit)(Object *pinned)) {
    for (TableEntry *entry = NULL; (entry = table_next(&pins, entry)) != NULL;)
        visit((Object *)entry->key);
}
