#include "classfile/utf8.h"

/* Decodes the character at the start of `bytes` and returns its length, or 0 if it is malformed. */
static size_t decode(const uint8_t *bytes, size_t available, uint32_t *character) {
    uint8_t lead = bytes[0];
    size_t length = lead < 0x80 ? 1 : lead < 0xc0 ? 0 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : lead < 0xf8 ? 4 : 0;
    if (length == 0 || length > available)
        return 0;
    *character = length == 1 ? lead : lead & (0x7f >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        *character = *character << 6 | (bytes[i] & 0x3f);
    }
    return length;
}

static size_t encoded_length(uint32_t unit) { return unit != 0 && unit < 0x80 ? 1 : unit < 0x800 ? 2 : 3; }

bool utf8_is_valid(const void *bytes, size_t length, bool allow_overlong) {
    const uint8_t *text = bytes;
    for (size_t i = 0, step; i < length; i += step) {
        step = 1;
        if (text[i] != 0 && text[i] < 0x80)
            continue;
        uint32_t character = 0;
        step = decode(text + i, length - i, &character);
        if (step < 2 || step > 3 || (step != encoded_length(character) && !allow_overlong))
            return false;
    }
    return true;
}

bool utf8_is_ascii(const void *bytes, size_t length) {
    uint8_t all = 0;
    for (size_t i = 0; i < length; i++)
        all |= ((const uint8_t *)bytes)[i];
    return all < 0x80;
}

size_t utf8_to_utf16(const void *bytes, size_t length, uint16_t *units) {
    const uint8_t *text = bytes;
    size_t count = 0;
    for (size_t i = 0, step; i < length; i += step, count++) {
        uint32_t character = 0;
        step = decode(text + i, length - i, &character);
        if (step == 0 || character > 0x10ffff) {
            step = 1;
            character = text[i];
        }
        if (character > 0xffff) {
            if (units != NULL)
                units[count] = 0xd800 | (character - 0x10000) >> 10;
            count++;
            character = 0xdc00 | (character & 0x3ff);
        }
        if (units != NULL)
            units[count] = character;
    }
    return count;
}

size_t utf8_from_utf16(const uint16_t *units, size_t count, char *bytes) {
    static const uint8_t lead_bits[] = {[1] = 0x00, [2] = 0xc0, [3] = 0xe0};
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        unsigned unit = units[i];
        size_t length = encoded_length(unit);
        if (bytes != NULL) {
            for (size_t last = length - 1; last > 0; last--, unit >>= 6)
                bytes[total + last] = (char)(0x80 | (unit & 0x3f));
            bytes[total] = (char)(lead_bits[length] | unit);
        }
        total += length;
    }
    return total;
}
