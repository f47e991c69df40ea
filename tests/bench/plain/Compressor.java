/** Packs text with LZ77 and Elias gamma codes, unpacks it and takes its CRC: bytes, shifts and tables. */
class Compressor {
    static final int WINDOW = 4096, SHORTEST_MATCH = 3, LONGEST_MATCH = 64, TRIES = 8;

    static final class Bits {
        private final byte[] bytes;
        private int position, count;
        private long pending;

        Bits(byte[] bytes) { this.bytes = bytes; }

        void write(int value, int width) {
            pending = pending << width | value;
            for (count += width; count >= 8; count -= 8) bytes[position++] = (byte) (pending >>> count - 8);
        }

        void writeGamma(int value) {
            int width = 0;
            while (value >> width > 1) width++;
            write(value, 2 * width + 1);
        }

        int read(int width) {
            for (; count < width; count += 8) pending = pending << 8 | bytes[position++] & 0xff;
            count -= width;
            return (int) (pending >>> count) & (1 << width) - 1;
        }

        int readGamma() {
            int width = 0;
            while (read(1) == 0) width++;
            return 1 << width | read(width);
        }
    }

    private static int hash(byte[] text, int at) { return (text[at] * 1089 + text[at + 1] * 33 + text[at + 2]) & 4095; }

    private static int matchLength(byte[] text, int earlier, int at) {
        int length = 0, limit = Math.min(LONGEST_MATCH, text.length - at);
        while (length < limit && text[earlier + length] == text[at + length]) length++;
        return length;
    }

    static void pack(byte[] text, Bits output) {
        int[] latest = new int[4096], previous = new int[text.length];
        for (int at = 0; at < text.length;) {
            int best = 1, distance = 0;
            int candidate = at + SHORTEST_MATCH <= text.length ? latest[hash(text, at)] : 0;
            for (int tries = 0; candidate > 0 && at - candidate < WINDOW && tries < TRIES; tries++) {
                int length = matchLength(text, candidate, at);
                if (length >= SHORTEST_MATCH && length > best) {
                    best = length;
                    distance = at - candidate;
                }
                candidate = previous[candidate];
            }
            output.writeGamma(best);
            if (best == 1) output.write(text[at] & 0xff, 8);
            else output.write(distance, 12);
            for (int end = at + best; at < end; at++) {
                if (at + SHORTEST_MATCH > text.length) continue;
                int bucket = hash(text, at);
                previous[at] = latest[bucket];
                latest[bucket] = at;
            }
        }
        output.write(0, 7);
    }

    static byte[] unpack(Bits input, int size) {
        byte[] text = new byte[size];
        for (int at = 0; at < size;) {
            int length = input.readGamma();
            if (length == 1) text[at++] = (byte) input.read(8);
            else for (int from = at - input.read(12); length > 0; length--) text[at++] = text[from++];
        }
        return text;
    }

    static int crc(byte[] bytes) {
        int[] table = new int[256];
        for (int i = 0; i < table.length; i++) {
            int entry = i;
            for (int bit = 0; bit < 8; bit++) entry = entry >>> 1 ^ -(entry & 1) & 0xEDB88320;
            table[i] = entry;
        }
        int crc = -1;
        for (byte b : bytes) crc = table[(crc ^ b) & 0xff] ^ crc >>> 8;
        return ~crc;
    }

    private static final byte[] TEXT = Dice.prose(5000).getBytes();

    // rounds: 56
    static long compressor() {
        Bits packed = new Bits(new byte[2 * TEXT.length]);
        pack(TEXT, packed);
        return (long) packed.position << 32 ^ crc(unpack(new Bits(packed.bytes), TEXT.length));
    }
}
