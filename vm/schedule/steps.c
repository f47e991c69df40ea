#include "vm/schedule/steps.h"

#include "threads/safepoint.h"
#include "threads/seeded/schedule.h"
#include "vm/backtrace.h"
#include "vm/classes/known.h"
#include "vm/classes/loader.h"
#include "vm/classes/resolve.h"
#include "vm/interpreter/opcodes.h"
#include "vm/interpreter/rewrite.h"
#include "vm/schedule/sharing.h"
#include "vm/threading/java_thread.h"

#include <string.h>

enum { PRIVATE_INSTRUCTIONS_PER_STEP = 16 };

typedef enum { POINT_NONE, POINT_FIELD, POINT_ELEMENT, POINT_LOCK, POINT_NATIVE, POINT_LOOP, POINT_CALL } Point;

/* What an instruction means to other threads. */
typedef enum {
    USE_PRIVATE,
    USE_LOOP,
    USE_HOUSEKEEPING, /* The library's use of its own state, such as the buffer of System.out. */
    USE_SHARED,
} Use;

static void (*on_uncaught)(Thread *self, Object *exception);
static const Method *thread_dispatcher, *group_handler; /* An uncaught exception is the last argument of each. */
static __thread bool call_is_fresh;                     /* The program's latest call has taken no shared step yet. */

bool method_is_in_program(const Method *method) { return !method->class->trusted && !method->class->hidden; }

/* A method reference, such as list::clear, has no frame of the program's but that of its generated class. */
static bool acts_for_program(const Method *method) {
    return method_is_in_program(method) || (method->class->hidden && method->class->loader->kind >= LOADER_APPLICATION);
}

static const uint8_t *bytecode_at(const Code *code, const Instruction *ip) {
    return code->method->info->code + code_origin(code, ip)->bytecode_offset;
}

static Point point_at(const Code *code, const Instruction *ip) {
    Handler handler = instruction_handler(ip);
    unsigned traits = code_origin(code, ip)->traits;
    if (handler == op_monitorenter)
        return POINT_LOCK;
    if (handler == op_native)
        return POINT_NATIVE;
    if ((traits & USES_TABLE) || ((traits & USES_TARGET) && ip->operand.target <= ip))
        return POINT_LOOP;
    if (traits & AT_ENTRY)
        return POINT_NONE;
    switch (*bytecode_at(code, ip)) {
    case BC_GETSTATIC ... BC_PUTFIELD: return POINT_FIELD;
    case BC_IALOAD ... BC_SALOAD:
    case BC_IASTORE ... BC_SASTORE: return POINT_ELEMENT;
    case BC_INVOKEVIRTUAL ... BC_INVOKEDYNAMIC: return acts_for_program(code->method) ? POINT_CALL : POINT_NONE;
    default: return POINT_NONE;
    }
}

static bool dispatches_uncaught(const Code *code, const Instruction *ip) {
    return (code->method == thread_dispatcher || code->method == group_handler) && ip == code->instructions;
}

/* The library reads its tables and caches all the time, and no bug of the program's lies there. */
static Use use_of_shared(const Method *user, bool belongs_to_library, bool is_plain_read) {
    if (!belongs_to_library || method_is_in_program(user))
        return USE_SHARED;
    return is_plain_read ? USE_PRIVATE : USE_HOUSEKEEPING;
}

static Use use_of_object(const Method *user, const Object *object, bool is_plain_read) {
    return sharing_is_shared(object) ? use_of_shared(user, sharing_is_from_start_up(object), is_plain_read)
                                     : USE_PRIVATE;
}

/* This, use_element and use_native also publish the reference that is about to be stored. */
static Use use_field(Thread *self, const Method *user, const uint8_t *bytecode) {
    Bytecode opcode = bytecode[0];
    bool is_static = opcode < BC_GETFIELD, reads = opcode == BC_GETFIELD || opcode == BC_GETSTATIC;
    if (!is_static && !sharing_is_shared(self->frame[self->ip->left].ref))
        return USE_PRIVATE;
    const Field *field = resolve_field(self, user, (uint16_t)(bytecode[1] << 8 | bytecode[2]), opcode);
    if (field == NULL || (reads && (field->access & ACC_FINAL))) /* NULL has thrown what the instruction would. */
        return USE_PRIVATE;
    if (!reads && field->kind == 'L')
        sharing_publish(self->frame[is_static ? self->ip->left : self->ip->right].ref);
    bool is_plain_read = reads && !(field->access & ACC_VOLATILE);
    return is_static ? use_of_shared(user, field->class->trusted, is_plain_read)
                     : use_of_object(user, self->frame[self->ip->left].ref, is_plain_read);
}

static Use use_element(Thread *self, const Method *user, Bytecode opcode) {
    if (opcode == BC_BALOAD && !method_is_in_program(user)) /* Nearly always a string's bytes, which never change. */
        return USE_PRIVATE;
    Use use = use_of_object(user, self->frame[self->ip->left].ref, opcode <= BC_SALOAD);
    if (use != USE_PRIVATE && opcode == BC_AASTORE)
        sharing_publish(self->frame[self->ip->third].ref);
    return use;
}

static bool starts_with(const char *text, const char *prefix) { return strncmp(text, prefix, strlen(prefix)) == 0; }

enum { NO_ARGUMENT = -1, LAST_ARGUMENT = -2 };

/* The natives that matter to a schedule, by the start of their class's name and of their own. The first row that fits
 * is taken. `target` is the argument that it works on, and `stored` the one that it may publish. */
static const struct {
    const char *class, *name;
    Use use;
    int target, stored;
} NATIVE_USES[] = {
    {"jdk/internal/misc/Unsafe", "putReference", USE_SHARED, 1, LAST_ARGUMENT},
    {"jdk/internal/misc/Unsafe", "compareAndSetReference", USE_SHARED, 1, LAST_ARGUMENT},
    {"jdk/internal/misc/Unsafe", "compareAndExchangeReference", USE_SHARED, 1, LAST_ARGUMENT},
    {"jdk/internal/misc/Unsafe", "compareAnd", USE_SHARED, 1, NO_ARGUMENT},
    {"jdk/internal/misc/Unsafe", "get", USE_SHARED, 1, NO_ARGUMENT},
    {"jdk/internal/misc/Unsafe", "put", USE_SHARED, 1, NO_ARGUMENT},
    {"jdk/internal/misc/Unsafe", "park", USE_SHARED, NO_ARGUMENT, NO_ARGUMENT},
    {"jdk/internal/misc/Unsafe", "unpark", USE_SHARED, NO_ARGUMENT, NO_ARGUMENT},
    {"java/lang/System", "arraycopy", USE_SHARED, 2, 0},
    {"java/lang/System", "nanoTime", USE_LOOP, NO_ARGUMENT, NO_ARGUMENT}, /* So that two readings differ. */
    {"java/lang/Object", "wait", USE_SHARED, NO_ARGUMENT, NO_ARGUMENT},
    {"java/lang/Thread", "start0", USE_SHARED, NO_ARGUMENT, 0},
    {"java/lang/Thread", "interrupt0", USE_SHARED, NO_ARGUMENT, NO_ARGUMENT},
    {"java/lang/Thread", "sleep", USE_SHARED, NO_ARGUMENT, NO_ARGUMENT},
    {"java/lang/Shutdown", "", USE_SHARED, NO_ARGUMENT, NO_ARGUMENT},
    {"java/io/", "", USE_HOUSEKEEPING, NO_ARGUMENT, NO_ARGUMENT}, /* Files are shared too. */
    {"sun/nio/", "", USE_HOUSEKEEPING, NO_ARGUMENT, NO_ARGUMENT},
};

static Use use_native(const Method *method, const Slot *arguments) {
    for (size_t i = 0; i < sizeof NATIVE_USES / sizeof *NATIVE_USES; i++) {
        int target = NATIVE_USES[i].target, stored = NATIVE_USES[i].stored;
        if (!starts_with(method->name, NATIVE_USES[i].name) ||
            !starts_with(method->class->name, NATIVE_USES[i].class) ||
            (target != NO_ARGUMENT && !starts_with(method->descriptor, "(Ljava/lang/Object;")))
            continue;
        Use use = NATIVE_USES[i].use;
        /* Unsafe names memory outside the heap by null, and a static field by its class's mirror. */
        const Object *object = target != NO_ARGUMENT ? arguments[target].ref : NULL;
        if (object != NULL && object->class->shape != SHAPE_MIRROR)
            use = use_of_object(method, object, false);
        if (use != USE_PRIVATE && stored != NO_ARGUMENT)
            sharing_publish(arguments[stored == LAST_ARGUMENT ? method->argument_count - 1 : stored].ref);
        return use;
    }
    return method_is_in_program(method) ? USE_SHARED : USE_PRIVATE;
}

static Use use_of_instruction(Thread *self, const Code *code) {
    switch (point_at(code, self->ip)) {
    case POINT_FIELD: return use_field(self, code->method, bytecode_at(code, self->ip));
    case POINT_ELEMENT: return use_element(self, code->method, *bytecode_at(code, self->ip));
    case POINT_NATIVE: return use_native(code->method, self->frame);
    case POINT_LOCK: return use_of_object(code->method, self->frame[self->ip->left].ref, false);
    case POINT_LOOP: return method_is_in_program(code->method) ? USE_LOOP : USE_PRIVATE;
    case POINT_CALL: call_is_fresh = true; return USE_PRIVATE;
    default: return USE_PRIVATE;
    }
}

static uint32_t site_of(Frame frame) {
    uint32_t method = symbol_hash(frame.method->class->name) * 31 + symbol_hash(frame.method->name);
    return method * 31 + (uint32_t)frame_bytecode_offset(frame);
}

/* A library call's first shared step stands for the whole call, at the program's line. The rest lie deeper, where
 * fewer seeds switch. What the VM itself asks of the library, such as loading a class, is never the program's race. */
static Step place_shared_step(Thread *self, Use use) {
    Frame top = stack_top(self), frame = top;
    if (!call_is_fresh && (use == USE_HOUSEKEEPING || top.method->class == known_class(&java_thread_class)))
        return (Step){.kind = STEP_PRIVATE};
    uint32_t depth = 0;
    while (frame.method != NULL && !acts_for_program(frame.method) && depth < DEEPEST_STEP) {
        Frame caller = stack_caller(frame);
        if (frame.called_from_c && caller.method != NULL)
            return (Step){.kind = STEP_PRIVATE};
        depth += !method_is_hidden(frame.method);
        frame = caller;
    }
    bool stands_for_call = call_is_fresh || depth == 0;
    call_is_fresh = false;
    if (frame.method == NULL || depth == DEEPEST_STEP)
        return (Step){STEP_SHARED, site_of(top), DEEPEST_STEP};
    return stands_for_call ? (Step){STEP_SHARED, site_of(frame), 0} : (Step){STEP_SHARED, site_of(top), depth};
}

static void take_step(Thread *self) {
    static unsigned private_instructions;
    if (!schedule_is_on)
        return;
    const Code *code = self->frame[HEADER_CODE].code;
    if (dispatches_uncaught(code, self->ip))
        on_uncaught(self, self->frame[code->method->argument_count - 1].ref);
    Use use = use_of_instruction(self, code);
    Step step = {.kind = use == USE_LOOP ? STEP_LOOP : STEP_PRIVATE};
    if (use >= USE_HOUSEKEEPING)
        step = place_shared_step(self, use);
    if (self->exception != NULL ||
        (step.kind == STEP_PRIVATE && ++private_instructions % PRIVATE_INSTRUCTIONS_PER_STEP != 0))
        return;
    schedule_step(&self->native, step);
    if (safepoint_is_requested(&self->native)) /* Here, so that a collection moves no thread on. */
        safepoint_poll(&self->native);
}

static bool wants_step(const Code *code, const Instruction *ip) {
    return point_at(code, ip) != POINT_NONE || dispatches_uncaught(code, ip);
}

void steps_install(void (*uncaught)(Thread *self, Object *exception)) {
    static KnownMethod dispatcher = {
        .class = "java/lang/Thread", .name = "dispatchUncaughtException", .descriptor = "(Ljava/lang/Throwable;)V"};
    static KnownMethod handler = {.class = "java/lang/ThreadGroup",
                                  .name = "uncaughtException",
                                  .descriptor = "(Ljava/lang/Thread;Ljava/lang/Throwable;)V"};
    on_uncaught = uncaught;
    thread_dispatcher = known_method(&dispatcher);
    group_handler = known_method(&handler); /* A bobbin.Fiber calls it directly. */
    hook_install(HOOK_SCHEDULE, (HookClient){wants_step, take_step});
}
