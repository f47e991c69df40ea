/* String concatenation: what StringConcatFactory does. Each site gets a class like this, for `"a" + i + object`:
 *
 *     static native String join(int i, String text);     // concat_join, bound to the site's recipe
 *     static String concat(int i, Object object) { return join(i, String.valueOf(object)); }
 *
 * So toString runs with no C frame below it, and the result is allocated once, at its exact size. A site whose operands
 * are all strings and whole numbers calls `join` directly. */
#include "classfile/descriptor.h"
#include "classfile/utf8.h"
#include "runtime-lib/invoke/shortcuts.h"
#include "vm/classes/loader.h"
#include "vm/exceptions.h"
#include "vm/heap/heap.h"
#include "vm/java_string.h"
#include <string.h>

enum { TAG_OPERAND = '\1', TAG_CONSTANT = '\2', MOST_OPERAND_SLOTS = 200, LONGEST_NUMBER = 20 };

typedef struct {
    const void *units; /* Bytes if `latin1`, else UTF-16. */
    size_t length;
    bool latin1;
} Text;

/* Literal text and then an operand. */
typedef struct {
    Text literal;
    char kind; /* Z, C, I, J, or L for a String; zero in the last step, which has no operand. */
} Step;

typedef struct {
    NativeBinding binding;
    Class *byte_array;
    unsigned operand_count;
    Step steps[];
} Recipe;

/* Running a recipe. */

typedef struct {
    Text text;
    union {
        char digits[LONGEST_NUMBER];
        uint16_t unit;
    };
} Operand;

static Text ascii(const char *text) { return (Text){text, strlen(text), true}; }

static Text string_text(const Object *string) {
    if (string == NULL)
        return ascii("null");
    const Array *bytes = string_bytes(string);
    bool latin1 = string_is_latin1(string);
    return (Text){bytes->elements, (size_t)bytes->length >> !latin1, latin1};
}

static Text number_text(Operand *operand, int64_t number) {
    char *end = operand->digits + LONGEST_NUMBER, *start = end;
    uint64_t magnitude = number < 0 ? -(uint64_t)number : (uint64_t)number;
    do
        *--start = (char)('0' + magnitude % 10);
    while ((magnitude /= 10) != 0);
    if (number < 0)
        *--start = '-';
    return (Text){start, (size_t)(end - start), true};
}

static Text operand_text(Operand *operand, char kind, Slot value) {
    switch (kind) {
    case 'L': return string_text(value.ref);
    case 'I': return number_text(operand, value.i);
    case 'J': return number_text(operand, value.j);
    case 'Z': return value.i ? ascii("true") : ascii("false");
    default:
        if ((uint16_t)value.i <= UINT8_MAX)
            operand->digits[0] = (char)value.i;
        else
            operand->unit = (uint16_t)value.i;
        return (Text){operand->digits, 1, (uint16_t)value.i <= UINT8_MAX};
    }
}

/* Returns the end of what it wrote. */
static uint8_t *append(uint8_t *out, Text text, bool latin1) {
    if (text.length == 0)
        return out;
    if (text.latin1 == latin1)
        return mempcpy(out, text.units, text.length << !latin1);
    for (size_t i = 0; i < text.length; i++)
        ((uint16_t *)out)[i] = ((const uint8_t *)text.units)[i];
    return out + 2 * text.length;
}

static Slot concat_join(Thread *self, Method *method, Slot *arguments) {
    const Recipe *recipe = atomic_load_explicit(&method->native, memory_order_acquire)->data;
    unsigned count = recipe->operand_count;
    const Step *steps = recipe->steps;
    Operand operands[count + 1];
    size_t length = steps[count].literal.length;
    bool latin1 = steps[count].literal.latin1;
    for (unsigned i = 0; i < count; i++) {
        operands[i].text = operand_text(&operands[i], steps[i].kind, arguments[i]);
        length += steps[i].literal.length + operands[i].text.length;
        latin1 &= steps[i].literal.latin1 & operands[i].text.latin1;
    }
    if (length << !latin1 > INT32_MAX) {
        throw_out_of_memory(self, "Overflow: String length out of range");
        return slot_ref(NULL);
    }

    int32_t size = (int32_t)(length << !latin1);
    Array *bytes = heap_try_allocate_array(self, recipe->byte_array, size);
    if (bytes == NULL) {
        bytes = array_new(self, recipe->byte_array, size);
        if (bytes == NULL)
            return slot_ref(NULL);
        for (unsigned i = 0; i < count; i++) /* The strings may have moved. */
            operands[i].text = operand_text(&operands[i], steps[i].kind, arguments[i]);
    }
    uint8_t *out = bytes->elements;
    for (unsigned i = 0; i < count; i++)
        out = append(append(out, steps[i].literal, latin1), operands[i].text, latin1);
    append(out, steps[count].literal, latin1);
    return slot_ref(string_wrap(self, bytes, latin1));
}

/* Linking a site. */

static const char string_type[] = "Ljava/lang/String;";

static bool needs_value_of(const char *type) {
    return strchr("ZCBSIJ", *type) == NULL && strncmp(type, string_type, sizeof string_type - 1) != 0;
}

static char operand_kind(const char *type) { return strchr("ZCJ", *type) ? *type : strchr("BSI", *type) ? 'I' : 'L'; }

/* Decodes `utf8` into the arena, and empties it. */
static Text literal_take(Arena *arena, Buffer *utf8) {
    uint16_t *units = arena_allocate(arena, utf8->length * sizeof(uint16_t));
    Text text = {units, utf8_to_utf16(buffer_text(utf8), utf8->length, units), true};
    for (size_t i = 0; i < text.length; i++)
        text.latin1 &= units[i] <= UINT8_MAX;
    for (size_t i = 0; text.latin1 && i < text.length; i++)
        ((uint8_t *)units)[i] = (uint8_t)units[i];
    buffer_free(utf8);
    return text;
}

/* Whether the pattern has a tag for each operand and each further static argument, and those are all strings. */
static bool pattern_fits(const CallSite *site, const char *pattern) {
    unsigned operands = 0, constants = 0;
    for (; *pattern != '\0'; pattern++) {
        operands += *pattern == TAG_OPERAND;
        if (*pattern == TAG_CONSTANT && site_argument(site, ++constants, CONSTANT_STRING) == 0)
            return false;
    }
    return operands == descriptor_parameter_count(site->descriptor) && 1 + constants == site->arguments.count;
}

static Recipe *recipe_new(const CallSite *site, const char *pattern) {
    Arena *arena = &site->caller->home->arena;
    unsigned count = descriptor_parameter_count(site->descriptor), constants = 0;
    Recipe *recipe = arena_allocate(arena, sizeof(Recipe) + (count + 1) * sizeof(Step));
    recipe->binding = (NativeBinding){.invoke = concat_join, .data = recipe};
    recipe->byte_array = class_array_of(class_primitive('B'));
    Buffer literal = {0};
    for (const char *type = site->descriptor + 1; *pattern != '\0'; pattern++) {
        if (*pattern == TAG_OPERAND) {
            recipe->steps[recipe->operand_count++] = (Step){literal_take(arena, &literal), operand_kind(type)};
            type = descriptor_skip(type);
        } else if (*pattern == TAG_CONSTANT) {
            buffer_append_text(&literal,
                               constant_string(site->caller->file, site_argument(site, ++constants, CONSTANT_STRING)));
        } else {
            buffer_append_char(&literal, *pattern);
        }
    }
    recipe->steps[count].literal = literal_take(arena, &literal);
    return recipe;
}

static void write_value_of(ClassWriter *writer, const char *type) {
    const char *descriptor = *type == 'F'   ? "(F)Ljava/lang/String;"
                             : *type == 'D' ? "(D)Ljava/lang/String;"
                                            : "(Ljava/lang/Object;)Ljava/lang/String;";
    writer_op_member(writer, BC_INVOKESTATIC, "java/lang/String", "valueOf", descriptor);
}

/* Writes `join`, and after it `concat` if that is needed. */
static void write_methods(ClassWriter *writer, const char *descriptor) {
    Buffer join = {0};
    bool converts = false;
    buffer_append_char(&join, '(');
    for (const char *type = descriptor + 1; *type != ')'; type = descriptor_skip(type)) {
        buffer_printf(&join, operand_kind(type) == 'L' ? "%cjava/lang/String;" : "%c", operand_kind(type));
        converts |= needs_value_of(type);
    }
    buffer_printf(&join, ")%s", string_type);
    writer_method(writer, ACC_PRIVATE | ACC_STATIC | ACC_NATIVE, "join", join.data, 0, 0);
    if (converts) {
        uint16_t slot = 0;
        for (const char *type = descriptor + 1; *type != ')';
             slot += descriptor_slots(type), type = descriptor_skip(type)) {
            writer_load(writer, type, (uint8_t)slot);
            if (needs_value_of(type))
                write_value_of(writer, type);
        }
        writer_op_u2(writer, BC_INVOKESTATIC, generated_member(writer, CONSTANT_METHODREF, "join", join.data));
        writer_op(writer, BC_ARETURN);
        writer_method(writer, ACC_PRIVATE | ACC_STATIC, "concat", descriptor, slot, slot);
    }
    buffer_free(&join);
}

CallTarget concat_link(Thread *self, const CallSite *site) {
    uint16_t index = site_argument(site, 0, CONSTANT_STRING);
    Symbol pattern = index != 0 ? constant_string(site->caller->file, index) : NULL;
    if (pattern == NULL || !pattern_fits(site, pattern) ||
        strcmp(descriptor_return_type(site->descriptor), string_type) != 0 ||
        descriptor_parameter_slots(site->descriptor) > MOST_OPERAND_SLOTS)
        return (CallTarget){0};
    ClassWriter writer;
    generated_begin(&writer, site, "$$StringConcat");
    write_methods(&writer, site->descriptor);
    Class *class = generated_define(self, &writer, site, false);
    if (class == NULL)
        return (CallTarget){0};
    atomic_store(&class->methods[0].native, &recipe_new(site, pattern)->binding);
    return (CallTarget){.method = &class->methods[class->method_count - 1]};
}
