/* vm/verify/verification.h: the state that the verifier's parts share. Private to this folder.
 *
 * The verifier runs a method on types in place of values. constraints.c first checks each instruction alone.
 * instructions.c then gives each one's effect on the current frame, and calls `flow_to` wherever control may jump.
 * Two algorithms drive it, and differ in where the frame at a jump's target comes from: checking.c reads it from the
 * StackMapTable, and inference.c, for old classes, merges the frames that arrive until none changes.
 *
 *  1. The first failure sticks. After it every function is harmless and loads nothing, so rules need not test for it.
 *  2. A long or double fills two slots, the second with TYPE_SECOND_HALF. Every use looks at both, so a store over
 *     one half need not clear the other.
 *  3. The locals of a saved frame never change, so frames share them, and equal pointers spare a comparison.
 *  4. Work that is not constant per instruction is paid for with `verify_spend`, so no input can take long. */
#pragma once

#include "classfile/bytecode.h"
#include "classfile/constants.h"
#include "classfile/handler_index.h"
#include "vm/verify/verifier.h"

typedef enum {
    TYPE_REFERENCE = 0,
    TYPE_TOP = 1, /* Nothing usable. */
    TYPE_INT = 3,
    TYPE_FLOAT = 5,
    TYPE_LONG = 7,
    TYPE_DOUBLE = 9,
    TYPE_SECOND_HALF = 11,
    TYPE_NULL = 13,
    TYPE_UNINITIALIZED_THIS = 15,
    TYPE_UNINITIALIZED = 17,  /* With the offset of its `new`. */
    TYPE_RETURN_ADDRESS = 19, /* With the offset of its subroutine. */
} TypeKind;

/* The Symbol of a class or array, which is even; or an odd TypeKind, with an offset above its low byte. */
typedef uintptr_t Type;

static inline Type type_of_class(Symbol name) { return (Type)name; }
static inline Type type_at_offset(TypeKind kind, uint32_t offset) { return (Type)offset << 8 | kind; }
static inline TypeKind type_kind(Type type) { return type & 1 ? (TypeKind)(type & 0xff) : TYPE_REFERENCE; }
static inline Symbol type_name(Type type) { return (Symbol)type; }
static inline uint32_t type_offset(Type type) { return (uint32_t)(type >> 8); }
static inline bool type_is_wide(Type type) { return type == TYPE_LONG || type == TYPE_DOUBLE; }
static inline bool type_is_object(Type type) { return type_kind(type) == TYPE_REFERENCE || type == TYPE_NULL; }
static inline bool type_is_array(Type type) { return type_kind(type) == TYPE_REFERENCE && *type_name(type) == '['; }
static inline bool type_is_uninitialized(Type type) {
    return type == TYPE_UNINITIALIZED_THIS || type_kind(type) == TYPE_UNINITIALIZED;
}

/* A subroutine that has been entered with jsr on every path to some instruction. Lists of these never change. */
typedef struct Subroutine {
    const struct Subroutine *outer;
    uint32_t entry;
    uint64_t written[]; /* A bit for each local that may have been stored to since the jsr. */
} Subroutine;

typedef struct {
    Type *locals;
    Type *stack;
    uint32_t local_count; /* Those from here on are TYPE_TOP. */
    uint32_t depth;
    bool this_uninitialized; /* A constructor has yet to call another. */
    const Subroutine *subroutines;
} Frame;

typedef enum {
    MARK_INSTRUCTION = 1, /* One starts at this offset. */
    MARK_JOIN = 2,        /* Inference keeps a frame here. */
} Mark;

typedef struct Verifier {
    const ClassFile *file;
    const VerifierEnvironment *environment;
    Buffer *message;
    bool failed;
    int64_t budget;
    Type this_type, object_type, throwable_type;
    uint8_t *protection; /* For each member constant, what members.c has found out. */
    void (*flow_to)(struct Verifier *verifier, uint32_t target, const Frame *frame);

    /* For the method in hand. */
    Arena arena;
    const MethodInfo *method;
    DecodedBytecode instruction;
    uint8_t *marks; /* Mark bits for each offset. */
    Frame **frames; /* The saved frame at each offset, or NULL. */
    HandlerIndex handlers;
    Frame frame;         /* Before the instruction, then after it. */
    Type *saved_locals;  /* A saved array that equals the current locals, or NULL. */
    bool handlers_stale; /* The current locals have not been shown to the handlers. */
    struct Inference *inference;
} Verifier;

/* verifier.c */
extern const char verify_bad_table[], verify_bad_handler[]; /* The problems that are ones of format. */
void verify_fail(Verifier *verifier, const char *problem, const char *detail_format, ...)
    __attribute__((format(printf, 3, 4), cold));
bool verify_spend(Verifier *verifier, size_t steps);    /* False after any failure. */
void *verify_allocate(Verifier *verifier, size_t size); /* Lasts for the method, and is paid for. */

/* types.c */
Type type_of_descriptor(Verifier *verifier, const char *descriptor);
Type type_of_letter(char letter); /* I, F, J or D. */
bool type_is_assignable(Verifier *verifier, Type from, Type to);
Type type_merge(Verifier *verifier, Type left, Type right);
void *type_superclass_named(Verifier *verifier, void *class, Symbol name); /* `class` itself counts. NULL if none. */
const char *type_text(Verifier *verifier, Type type);

/* frame.c */
static inline Type frame_local(const Frame *frame, uint32_t index) {
    return index < frame->local_count ? frame->locals[index] : TYPE_TOP;
}
void frame_enter_method(Verifier *verifier);
void frame_restore(Verifier *verifier, const Frame *saved);
Frame *frame_save(Verifier *verifier, const Frame *frame);
bool frame_shares_locals(const Verifier *verifier, const Frame *frame, const Frame *saved);
Type *frame_copy_types(Verifier *verifier, const Type *types, uint32_t count, uint32_t capacity);
void frame_push(Verifier *verifier, Type type);
Type frame_pop_slot(Verifier *verifier, const char *expected);
Type frame_pop(Verifier *verifier, Type expected); /* Returns the type that was there. */
void frame_refuse_operand(Verifier *verifier, const char *expected, Type found);
void frame_store(Verifier *verifier, uint32_t index, Type type);
void frame_replace(Verifier *verifier, Type old, Type new);

/* handlers.c */
void handlers_prepare(Verifier *verifier);
void handlers_visit(Verifier *verifier);

/* constraints.c */
void constraints_check(Verifier *verifier);
bool constraints_is_instruction(const Verifier *verifier, int64_t offset);

/* instructions.c and members.c */
void instruction_apply(Verifier *verifier);
void member_access_field(Verifier *verifier);
void member_invoke(Verifier *verifier);

/* checking.c and inference.c */
void verify_by_checking(Verifier *verifier);
void verify_by_inference(Verifier *verifier);

/* subroutines.c. A function that would change a list returns a new one, and otherwise the same one. */
const Subroutine *subroutines_find(Verifier *verifier, const Subroutine *list, uint32_t entry);
const Subroutine *subroutines_enter(Verifier *verifier, const Subroutine *list, uint32_t entry);
const Subroutine *subroutines_note_store(Verifier *verifier, const Subroutine *list, uint32_t index);
const Subroutine *subroutines_merge(Verifier *verifier, const Subroutine *list, const Subroutine *other);
Frame subroutines_return(Verifier *verifier, const Frame *at_jsr, const Frame *at_ret, const Subroutine *left);
