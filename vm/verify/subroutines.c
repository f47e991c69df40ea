/* vm/verify/subroutines.c: subroutines (JVMS 4.10.2.5), which old compilers made of finally blocks. One is entered from
 * places whose locals differ, so those merge to nothing inside it. Each frame therefore notes which locals the
 * subroutine has written, and at its ret the others get back the types that they had at the jsr. */
#include "vm/verify/verification.h"

enum { DEEPEST_NESTING = 256 }; /* The functions below recurse along a list. */

static size_t word_count(const Verifier *verifier) { return verifier->method->max_locals / 64 + 1; }
static bool has_written(const Subroutine *subroutine, uint32_t index) {
    return subroutine->written[index / 64] >> index % 64 & 1;
}

static Subroutine *new_link(Verifier *verifier, const Subroutine *outer, uint32_t entry) {
    Subroutine *link = verify_allocate(verifier, sizeof *link + word_count(verifier) * sizeof(uint64_t));
    link->outer = outer;
    link->entry = entry;
    return link;
}

/* `link`, with `outer` as the rest of its list and with the writes of `other` added. */
static const Subroutine *combine(Verifier *verifier, const Subroutine *link, const Subroutine *outer,
                                 const Subroutine *other) {
    bool changes = outer != link->outer;
    for (size_t i = 0; i < word_count(verifier); i++)
        changes |= (other->written[i] & ~link->written[i]) != 0;
    if (!verify_spend(verifier, word_count(verifier)) || !changes)
        return link;
    Subroutine *combined = new_link(verifier, outer, link->entry);
    for (size_t i = 0; i < word_count(verifier); i++)
        combined->written[i] = link->written[i] | other->written[i];
    return combined;
}

static const Subroutine *add_writes(Verifier *verifier, const Subroutine *list, const Subroutine *writes) {
    return list != NULL ? combine(verifier, list, add_writes(verifier, list->outer, writes), writes) : NULL;
}

const Subroutine *subroutines_find(Verifier *verifier, const Subroutine *list, uint32_t entry) {
    for (; list != NULL && list->entry != entry; list = list->outer)
        verify_spend(verifier, 1);
    return list;
}

const Subroutine *subroutines_enter(Verifier *verifier, const Subroutine *list, uint32_t entry) {
    unsigned depth = 0;
    for (const Subroutine *link = list; link != NULL; link = link->outer)
        depth++;
    if (depth == DEEPEST_NESTING)
        verify_fail(verifier, "Class too complex to verify", "subroutines nest more than %d deep", DEEPEST_NESTING);
    return new_link(verifier, list, entry);
}

const Subroutine *subroutines_note_store(Verifier *verifier, const Subroutine *list, uint32_t index) {
    Subroutine *store = new_link(verifier, NULL, 0);
    store->written[index / 64] = (uint64_t)1 << index % 64;
    return add_writes(verifier, list, store);
}

/* Keeps the subroutines that both paths are in, with the writes of both. */
const Subroutine *subroutines_merge(Verifier *verifier, const Subroutine *list, const Subroutine *other) {
    if (list == NULL || list == other)
        return list;
    const Subroutine *outer = subroutines_merge(verifier, list->outer, other);
    const Subroutine *match = subroutines_find(verifier, other, list->entry);
    return match != NULL ? combine(verifier, list, outer, match) : outer;
}

Frame subroutines_return(Verifier *verifier, const Frame *at_jsr, const Frame *at_ret, const Subroutine *left) {
    Frame after = *at_ret;
    after.local_count = at_jsr->local_count > at_ret->local_count ? at_jsr->local_count : at_ret->local_count;
    after.locals = verify_allocate(verifier, after.local_count * sizeof(Type));
    for (uint32_t i = 0; i < after.local_count; i++) {
        /* The subroutine may have initialised an object through another copy, so none is handed back uninitialised. */
        Type before = frame_local(at_jsr, i);
        after.locals[i] = has_written(left, i) || type_is_uninitialized(before) ? frame_local(at_ret, i) : before;
    }
    after.this_uninitialized &= at_jsr->this_uninitialized;
    after.subroutines = add_writes(verifier, at_jsr->subroutines, left);
    return after;
}
