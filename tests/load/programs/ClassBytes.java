import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes class files that no compiler would. They are of Java 5, so they need no stack maps. */
class ClassBytes {
    static class Bytes extends ByteArrayOutputStream {
        Bytes u1(int... values) {
            for (int value : values) write(value);
            return this;
        }

        Bytes u2(int... values) {
            for (int value : values) u1(value >> 8, value);
            return this;
        }

        Bytes u4(int value) { return u2(value >> 16, value); }

        Bytes add(Bytes other) {
            write(other.buf, 0, other.count);
            return this;
        }
    }

    static class Loader extends ClassLoader {
        Class<?> define(byte[] bytes) { return defineClass(null, bytes, 0, bytes.length); }
    }

    private final Bytes pool = new Bytes();
    private final Map<String, Integer> texts = new HashMap<>();
    private final List<Bytes> fields = new ArrayList<>(), methods = new ArrayList<>();
    final List<Bytes> attributes = new ArrayList<>();
    final int self, parent;
    int constants, version = 49;

    ClassBytes(String name, String parentName) {
        self = type(name);
        parent = type(parentName);
    }

    ClassBytes() { this("Made", "java/lang/Object"); }

    int constant(Bytes entry) {
        pool.add(entry);
        return ++constants;
    }

    int text(String text) {
        return texts.computeIfAbsent(text, key -> constant(new Bytes().u1(1).u2(key.length()).u1(key.chars().toArray())));
    }

    int type(String name) { return constant(new Bytes().u1(7).u2(text(name))); }

    int methodRef(String owner, String name, String descriptor) {
        return constant(new Bytes().u1(10).u2(type(owner), constant(new Bytes().u1(12).u2(text(name), text(descriptor)))));
    }

    Bytes attribute(String name, Bytes body) { return new Bytes().u2(text(name)).u4(body.size()).add(body); }

    void field(String name, String descriptor) { fields.add(new Bytes().u2(1, text(name), text(descriptor), 0)); }

    /** Adds a public static method. */
    ClassBytes method(String name, String descriptor, int stack, int locals, Bytes code, Bytes handlers, Bytes... extras) {
        Bytes body = new Bytes().u2(stack, locals).u4(code.size()).add(code).u2(handlers.size() / 8).add(handlers);
        body.u2(extras.length);
        for (Bytes extra : extras) body.add(extra);
        methods.add(new Bytes().u2(9, text(name), text(descriptor), 1).add(attribute("Code", body)));
        return this;
    }

    byte[] toByteArray() {
        Bytes file = new Bytes().u4(0xcafebabe).u2(0, version, constants + 1).add(pool).u2(0x21, self, parent, 0);
        for (List<Bytes> section : List.of(fields, methods, attributes)) {
            file.u2(section.size());
            section.forEach(file::add);
        }
        return file.toByteArray();
    }

    Class<?> define() { return new Loader().define(toByteArray()); }
}
