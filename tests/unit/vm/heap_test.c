/* The collector, on the JDK's real classes but with no Java code running. Each test has a process and a heap of its
 * own. An object's identity hash serves as its name. */
#include "runtime-lib/boot_classes.h"
#include "runtime-lib/jdk.h"
#include "threads/safepoint.h"
#include "threads/trap.h"
#include "vm/classes/known.h"
#include "vm/handle.h"
#include "vm/heap/collector.h"
#include "vm/options.h"
#include "vm/threading/lifecycle.h"

#include <check.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum { HEAP_SIZE = 64 * MEGABYTE };

static KnownField referent = {.class = "java/lang/ref/Reference", .name = "referent"};
static KnownField discovered = {.class = "java/lang/ref/Reference", .name = "discovered"};

static Thread *self;

static void start_vm(void) {
    vm_options.maximum_heap = HEAP_SIZE;
    jdk_locate();
    boot_classes_open();
    library.find_boot_class = boot_classes_find;
    library.newest_class_version = UINT16_MAX;
    ck_assert(heap_start());
    self = thread_start_first();
}

static Array *new_node(Thread *thread, int32_t length) {
    return array_new_of(thread, known_class(&object_class), length);
}

static Array *new_bytes(int32_t length) { return array_new_of(self, class_primitive('B'), length); }

static Object *new_instance(const char *class_name) {
    return object_new(self, loader_load_boot(symbol_intern(class_name)));
}

static Object *new_reference(const char *class_name, void *target) {
    KEEP(self, target);
    Object *reference = new_instance(class_name);
    field_set(reference, &referent, slot_ref(target));
    return reference;
}

static Object *referent_of(Object *reference) { return field_get(reference, &referent).ref; }

static int take_pending(void) {
    int count = 0;
    for (Object *next, *reference = references_take_pending(); reference != NULL; reference = next, count++) {
        next = field_get(reference, &discovered).ref;
        field_set(reference, &discovered, slot_ref(NULL));
    }
    return count;
}

static size_t live_bytes(void) {
    heap_collect(self);
    return heap_usage().used;
}

/* A graph that changes at random, beside a model of it in C. */

enum { ROOT_COUNT = 64, EDGE_COUNT = 3, STEP_COUNT = 30000 };

typedef struct {
    uint32_t edges[EDGE_COUNT]; /* Names; zero for null. */
    int32_t length;
    int checked_in_round;
} Model;

static Model models[STEP_COUNT + 1];

static uint32_t name_of(const void *object) { return object != NULL ? ((const Object *)object)->hash : 0; }

/* The edges are spread out, so that a long node has them in different slices. */
static Object **edge(Array *node, int index) {
    return &array_references(node)[(node->length - 1) * index / (EDGE_COUNT - 1)];
}

static bool matches_model(Array *node, int round) {
    Model *model = &models[name_of(node)];
    if (node == NULL || model->checked_in_round == round)
        return true;
    model->checked_in_round = round;
    for (int i = 0; i < EDGE_COUNT; i++)
        if (name_of(*edge(node, i)) != model->edges[i] || !matches_model((Array *)*edge(node, i), round))
            return false;
    return node->length == model->length;
}

static Array *new_modelled_node(uint32_t name) {
    int32_t length = EDGE_COUNT + (int32_t)(random() % (random() % 16 == 0 ? 20000 : 8));
    Array *node = new_node(self, length);
    node->object.hash = name;
    models[name].length = length;
    return node;
}

static void link_nodes(Array *from, Array *to) {
    int index = (int)(random() % EDGE_COUNT);
    if (from != NULL) {
        *edge(from, index) = (Object *)to;
        models[name_of(from)].edges[index] = name_of(to);
    }
}

START_TEST(a_changing_graph_survives_collections) {
    bool pinning = _i & 1;
    vm_options.gc_stress = _i & 2;
    heap_begin_stress();
    srandom(_i);
    Array *roots[ROOT_COUNT] = {0}, *pinned = NULL;
    KEEP_MANY(self, roots, ROOT_COUNT);
    for (int step = 1; step <= STEP_COUNT; step++) {
        Array *node = new_modelled_node(step);
        if (step % 4500 == 0) /* Or the graph would only grow. */
            memset(roots, 0, sizeof roots);
        link_nodes(node, roots[random() % ROOT_COUNT]);
        if (random() % 2 == 0) {
            link_nodes(roots[random() % ROOT_COUNT], node);
            roots[random() % ROOT_COUNT] = node;
        }
        if (pinning && step % 3001 == 0) {
            if (pinned != NULL)
                heap_unpin(&pinned->object);
            heap_pin(&(pinned = node)->object);
        }
        if (step % 4000 == 0)
            heap_collect(self);
        if (step % 1000 == 0) {
            ck_assert(matches_model(pinned, step));
            for (int i = 0; i < ROOT_COUNT; i++)
                ck_assert(matches_model(roots[i], step));
        }
    }
    ck_assert_uint_gt(heap_usage().collections, STEP_COUNT / 4000);
}
END_TEST

START_TEST(survivors_slide_down_and_garbage_is_freed) {
    Array *garbage = new_bytes(1000);
    Array *kept = array_new_bytes(self, "survivor", 9);
    KEEP(self, kept);
    int32_t hash = object_identity_hash(self, &kept->object);
    ck_assert_uint_eq(live_bytes(), size_in_heap(&kept->object));
    ck_assert_ptr_eq(kept, garbage);
    ck_assert_str_eq((char *)kept->elements, "survivor");
    ck_assert_int_eq(object_identity_hash(self, &kept->object), hash);
}
END_TEST

START_TEST(reused_memory_is_zeroed) {
    static const uint8_t zeros[50000];
    for (int i = 0; i < 2000; i++) {
        Array *array = new_bytes(sizeof zeros - i);
        ck_assert(memcmp(array->elements, zeros, array->length) == 0);
        memset(array->elements, 0xff, array->length);
    }
    ck_assert_uint_gt(heap_usage().collections, 0);
}
END_TEST

START_TEST(a_pinned_object_stays_and_the_room_below_it_is_used) {
    new_bytes(4 * MEGABYTE);
    Array *pinned = array_new_bytes(self, "pinned", 7);
    heap_pin(&pinned->object);
    heap_pin(&pinned->object);
    heap_unpin(&pinned->object);
    heap_collect(self);
    ck_assert(new_bytes(3 * MEGABYTE) < pinned);
    ck_assert_str_eq((char *)pinned->elements, "pinned");
    heap_unpin(&pinned->object);
    ck_assert_uint_eq(live_bytes(), 0);
}
END_TEST

START_TEST(the_heap_grows_with_live_data_and_shrinks_again) {
    Array *big = new_bytes(HEAP_SIZE * 3 / 4);
    KEEP(self, big);
    ck_assert_uint_ge(heap_usage().committed, HEAP_SIZE * 3 / 4);
    ck_assert(!collect_and_claim(self, HEAP_SIZE / 2, 0));
    big = NULL;
    for (int i = 0; i < 10; i++)
        heap_collect(self);
    ck_assert_uint_le(heap_usage().committed, HEAP_SIZE / 4);
    ck_assert(collect_and_claim(self, HEAP_SIZE / 2, 0));
}
END_TEST

START_TEST(marking_is_complete_when_its_stack_cannot_grow) {
    enum { LINKS = 2000, LEAVES = 200 };
    Array *chain = NULL;
    KEEP(self, chain);
    for (int i = 0; i < LINKS; i++) { /* The search goes down the whole chain before it takes any leaf. */
        Array *link = new_node(self, 1 + LEAVES);
        array_references(link)[0] = (Object *)chain;
        chain = link;
        for (int j = 1; j <= LEAVES; j++) {
            Array *leaf = new_bytes(0);
            array_references(chain)[j] = &leaf->object;
        }
    }
    size_t expected = LINKS * (size_in_heap(&chain->object) + LEAVES * sizeof(Array));
    ck_assert_uint_eq(live_bytes(), expected); /* This also shrinks the stack. */
    struct rlimit old;
    getrlimit(RLIMIT_DATA, &old);
    setrlimit(RLIMIT_DATA, &(struct rlimit){1, old.rlim_max});
    size_t live = live_bytes();
    setrlimit(RLIMIT_DATA, &old);
    ck_assert_uint_eq(live, expected);
}
END_TEST

START_TEST(a_weak_reference_follows_its_referent_and_is_cleared_once) {
    new_bytes(100);
    Array *target = new_bytes(1);
    KEEP(self, target);
    Object *weak = new_reference("java/lang/ref/WeakReference", target);
    KEEP(self, weak);
    new_reference("java/lang/ref/WeakReference", new_bytes(1)); /* Itself garbage, so never pending. */
    heap_collect(self);
    ck_assert_ptr_eq(referent_of(weak), target);
    ck_assert(!references_are_pending());
    target = NULL;
    heap_collect(self);
    heap_collect(self);
    ck_assert_ptr_null(referent_of(weak));
    references_await_pending(self);
    ck_assert_int_eq(take_pending(), 1);
}
END_TEST

START_TEST(a_soft_reference_is_cleared_only_when_memory_runs_out) {
    Object *soft = new_reference("java/lang/ref/SoftReference", new_bytes(HEAP_SIZE * 2 / 3));
    KEEP(self, soft);
    heap_collect(self);
    ck_assert_ptr_nonnull(referent_of(soft));
    ck_assert_ptr_nonnull(new_bytes(HEAP_SIZE * 2 / 3));
    ck_assert_ptr_null(referent_of(soft));
}
END_TEST

START_TEST(finalization_comes_after_weak_and_before_phantom_references) {
    enum { WEAK, FINAL, PHANTOM, COUNT };
    Object *references[COUNT] = {0};
    KEEP_MANY(self, references, COUNT);
    references[WEAK] = new_reference("java/lang/ref/WeakReference", array_new_bytes(self, "last words", 11));
    references[FINAL] = new_reference("java/lang/ref/FinalReference", referent_of(references[WEAK]));
    references[PHANTOM] = new_reference("java/lang/ref/PhantomReference", referent_of(references[WEAK]));
    for (int round = 0; round < 2; round++) {
        heap_collect(self);
        ck_assert_int_eq(take_pending(), round == 0 ? 2 : 0);
        ck_assert_ptr_null(referent_of(references[WEAK]));
        ck_assert_str_eq((char *)((Array *)referent_of(references[FINAL]))->elements, "last words");
        ck_assert_ptr_eq(referent_of(references[PHANTOM]), referent_of(references[FINAL]));
    }
    field_set(references[FINAL], &referent, slot_ref(NULL)); /* As the finalizer thread does. */
    heap_collect(self);
    ck_assert_int_eq(take_pending(), 1);
    ck_assert_ptr_null(referent_of(references[PHANTOM]));
}
END_TEST

static Object *weak_roots[2];

static void visit_weak_roots(RootVisitor visit) {
    visit(&weak_roots[0]);
    visit(&weak_roots[1]);
}

START_TEST(a_weak_root_is_updated_or_cleared) {
    static Object *strong;
    roots_add_variable(&strong);
    roots_add_weak(visit_weak_roots);
    weak_roots[0] = &new_bytes(1)->object;
    weak_roots[1] = strong = &new_bytes(1)->object;
    heap_collect(self);
    ck_assert_ptr_null(weak_roots[0]);
    ck_assert_ptr_eq(weak_roots[1], space.base);
    ck_assert_ptr_eq(strong, space.base);
}
END_TEST

START_TEST(a_loader_and_its_roots_live_as_long_as_its_object) {
    Object *class_loader = new_instance("java/net/URLClassLoader");
    KEEP(self, class_loader);
    Loader *loader = loader_of(class_loader);
    Object **cell = loader_new_root(loader, &array_new_bytes(self, "static", 7)->object);
    heap_collect(self);
    ck_assert_ptr_eq(boot_loader.next, loader);
    ck_assert_str_eq((char *)((Array *)*cell)->elements, "static");
    class_loader = NULL;
    ck_assert_uint_eq(live_bytes(), 0);
    ck_assert_ptr_null(boot_loader.next);
}
END_TEST

START_TEST(a_held_monitor_follows_its_object) {
    new_bytes(100);
    LockWord *lock = &new_bytes(1)->object.lock;
    KEEP(self, lock);
    for (int i = 0; i <= LOCK_COUNT_MAX; i++) /* More than a thin word can count. */
        lock_enter(&self->native, &lock, NULL);
    heap_collect(self);
    ck_assert_ptr_eq(lock, space.base);
    ck_assert_ptr_eq(lock_describe(lock).monitor->object, lock);
}
END_TEST

static void count_instance(Object *object, void *count) { ++*(int *)count; }

START_TEST(visiting_instances_finds_the_reachable_ones_and_clears_nothing) {
    new_bytes(1);
    Object *weak = new_reference("java/lang/ref/WeakReference", new_bytes(1));
    KEEP(self, weak);
    int count = 0;
    safepoint_stop_world(&self->native);
    heap_visit_instances(self, class_array_of(class_primitive('B')), count_instance, &count);
    safepoint_resume_world(&self->native);
    ck_assert_int_eq(count, 1);
    ck_assert_ptr_nonnull(referent_of(weak));
}
END_TEST

static _Atomic int intact_lists;

/* Keeps one node in a hundred. */
static void build_list(NativeThread *native) {
    Thread *thread = (Thread *)native;
    uint32_t name = 0;
    Array *list = NULL;
    KEEP(thread, list);
    for (int i = 0; i < 100000; i++) {
        Array *node = new_node(thread, 20);
        if (i % 100 == 0) {
            node->object.hash = ++name;
            array_references(node)[0] = (Object *)list;
            list = node;
        }
        if (safepoint_is_requested(native))
            safepoint_poll(native);
    }
    for (; list != NULL && name_of(list) == name; name--)
        list = (Array *)array_references(list)[0];
    intact_lists += list == NULL && name == 0;
}

START_TEST(threads_allocate_and_collect_side_by_side) {
    static Thread threads[4];
    for (int i = 0; i < 4; i++) {
        thread_retain(&threads[i].native);
        ck_assert_int_eq(thread_start(&self->native, &threads[i].native, build_list), 0);
    }
    for (int i = 0; i < 4; i++)
        thread_join(&self->native, &threads[i].native, WAIT_FOREVER);
    ck_assert_int_eq(intact_lists, 4);
    ck_assert_uint_gt(heap_usage().collections, 0);
}
END_TEST

START_TEST(stress_moves_every_object_and_poisons_its_old_place) {
    Array *kept = array_new_bytes(self, "moves", 6);
    KEEP(self, kept);
    vm_options.gc_stress = true;
    heap_begin_stress();
    Array *stale = kept;
    new_bytes(1);
    ck_assert_ptr_ne(kept, stale);
    ck_assert_str_eq((char *)kept->elements, "moves");
    ck_assert_ptr_ne(stale->object.class, kept->object.class);
}
END_TEST

START_TEST(stress_aborts_on_a_reference_that_lacked_a_handle) {
    vm_options.gc_stress = true;
    heap_begin_stress();
    Array *stale = new_bytes(1);
    heap_collect(self);
    KEEP(self, stale);
    ck_assert_ptr_nonnull(freopen("/dev/null", "w", stderr));
    heap_collect(self);
}
END_TEST

int main(void) {
    TCase *tests = tcase_create("collector");
    tcase_add_checked_fixture(tests, start_vm, NULL);
    tcase_set_timeout(tests, 120);
    tcase_add_loop_test(tests, a_changing_graph_survives_collections, 0, 4);
    tcase_add_test(tests, survivors_slide_down_and_garbage_is_freed);
    tcase_add_test(tests, reused_memory_is_zeroed);
    tcase_add_test(tests, a_pinned_object_stays_and_the_room_below_it_is_used);
    tcase_add_test(tests, the_heap_grows_with_live_data_and_shrinks_again);
    if (TRAPS_AVAILABLE) /* Not under a sanitizer, whose malloc cannot fail. */
        tcase_add_test(tests, marking_is_complete_when_its_stack_cannot_grow);
    tcase_add_test(tests, a_weak_reference_follows_its_referent_and_is_cleared_once);
    tcase_add_test(tests, a_soft_reference_is_cleared_only_when_memory_runs_out);
    tcase_add_test(tests, finalization_comes_after_weak_and_before_phantom_references);
    tcase_add_test(tests, a_weak_root_is_updated_or_cleared);
    tcase_add_test(tests, a_loader_and_its_roots_live_as_long_as_its_object);
    tcase_add_test(tests, a_held_monitor_follows_its_object);
    tcase_add_test(tests, visiting_instances_finds_the_reachable_ones_and_clears_nothing);
    tcase_add_test(tests, threads_allocate_and_collect_side_by_side);
    tcase_add_test(tests, stress_moves_every_object_and_poisons_its_old_place);
    tcase_add_test_raise_signal(tests, stress_aborts_on_a_reference_that_lacked_a_handle, SIGABRT);
    Suite *suite = suite_create("heap");
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
