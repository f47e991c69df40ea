/* threads/list.h: a doubly linked list whose links lie inside its members. Zero is empty. The user does the locking.
 * A member that starts with its Link converts to and from it by a cast. */
#pragma once

#include <stddef.h>

typedef struct Link {
    struct Link *next, *previous;
} Link;

typedef struct {
    Link *first, *last;
    size_t length;
} List;

/* With `next` NULL, it appends. */
static inline void list_insert_before(List *list, Link *next, Link *link) {
    link->next = next;
    link->previous = next != NULL ? next->previous : list->last;
    *(link->previous != NULL ? &link->previous->next : &list->first) = link;
    *(next != NULL ? &next->previous : &list->last) = link;
    list->length++;
}

static inline void list_append(List *list, Link *link) { list_insert_before(list, NULL, link); }

static inline void list_remove(List *list, Link *link) {
    *(link->previous != NULL ? &link->previous->next : &list->first) = link->next;
    *(link->next != NULL ? &link->next->previous : &list->last) = link->previous;
    list->length--;
}
