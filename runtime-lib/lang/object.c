/* java.lang.Object, but for wait and notify, and the natives of String, Float and Double. */
#include "runtime-lib/natives.h"
#include "vm/classes/known.h"
#include "vm/exceptions.h"
#include "vm/heap/heap.h"
#include "vm/java_string.h"

static Object *Object_getClass(Thread *self, Object *object) { return class_mirror(self, object->class); }

static Object *Object_clone(Thread *self, Object *object) {
    static KnownClass cloneable = {.name = "java/lang/Cloneable"}, reference = {.name = "java/lang/ref/Reference"};
    const Class *class = object->class;
    if (class_is_array(class) ||
        (class_is_subtype(class, known_class(&cloneable)) && !class_is_subtype(class, known_class(&reference))))
        return object_clone(self, object);
    throw_new(self, "java/lang/CloneNotSupportedException", "%s", class_java_name(class));
    return NULL;
}

NATIVES(Object_natives, "java/lang/Object", {"getClass", NULL, Object_getClass},
        {"hashCode", NULL, object_identity_hash}, {"clone", NULL, Object_clone});

static Object *String_intern(Thread *self, Object *string) { return string_intern(string); }
static bool StringUTF16_isBigEndian(Thread *self) { return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__; }

NATIVES(String_natives, "java/lang/String", {"intern", NULL, String_intern});
NATIVES(StringUTF16_natives, "java/lang/StringUTF16", {"isBigEndian", NULL, StringUTF16_isBigEndian});

static int32_t Float_floatToRawIntBits(Thread *self, float value) { return slot_float(value).i; }
static float Float_intBitsToFloat(Thread *self, int32_t bits) { return slot_int(bits).f; }
static int64_t Double_doubleToRawLongBits(Thread *self, double value) { return slot_double(value).j; }
static double Double_longBitsToDouble(Thread *self, int64_t bits) { return slot_long(bits).d; }

NATIVES(Float_natives, "java/lang/Float", {"floatToRawIntBits", NULL, Float_floatToRawIntBits},
        {"intBitsToFloat", NULL, Float_intBitsToFloat});
NATIVES(Double_natives, "java/lang/Double", {"doubleToRawLongBits", NULL, Double_doubleToRawLongBits},
        {"longBitsToDouble", NULL, Double_longBitsToDouble});
