import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** The Java half of the JNI tests. Its argument names the part to run; the C half prints through say. */
public class Exercise {
    static class Base {
        boolean z = true;
        byte b = -2;
        char c = '\uff01';
        short s = -300;
        int i = -70000;
        long j = -5000000000L;
        float f = 1.5f;
        volatile double d = -2.25;
        Object l = "text";
        static boolean sz;
        static byte sb = 3;
        static char sc = 'x';
        static short ss = 5;
        static int si = 6;
        static long sj = 7;
        static float sf = 8.5f;
        static double sd = 9.5;
        static Object sl;

        Base() {}

        Base(int i, double d, Object l) {
            if (l == null) throw new IllegalArgumentException("no object");
            this.i = i;
            this.d = d;
            this.l = l;
        }

        boolean z(boolean v) { return v; }
        byte b(byte v) { return v; }
        char c(char v) { return v; }
        short s(short v) { return v; }
        int i(int v) { return v; }
        long j(long v) { return v; }
        float f(float v) { return v; }
        double d(double v) { return v; }
        Object l(Object v) { return v; }
        void v(int v) { say("base " + v); }
        static boolean sz(boolean v) { return !v; }
        static byte sb(byte v) { return (byte) -v; }
        static char sc(char v) { return (char) (v - 1); }
        static short ss(short v) { return (short) -v; }
        static int si(int v) { return -v; }
        static long sj(long v) { return -v; }
        static float sf(float v) { return -v; }
        static double sd(double v) { return -v; }
        static Object sl(Object v) { return "static " + v; }
        static void sv(int v) { say("static " + v); }

        @Override public String toString() {
            return Arrays.asList(z, b, (int) c, s, i, j, f, d, l, sz, sb, (int) sc, ss, si, sj, sf, sd, sl).toString();
        }
    }

    static class Derived extends Base {
        @Override boolean z(boolean v) { return !v; }
        @Override byte b(byte v) { return (byte) (v + 1); }
        @Override char c(char v) { return (char) (v + 1); }
        @Override short s(short v) { return (short) (v + 1); }
        @Override int i(int v) { return v + 1; }
        @Override long j(long v) { return v + 1; }
        @Override float f(float v) { return v + 1; }
        @Override double d(double v) { return v + 1; }
        @Override Object l(Object v) { return "derived " + v; }
        @Override void v(int v) { say("derived " + v); }
    }

    static class Defined {}

    static class Late {
        static { say("Late is initialised"); }
    }

    static void say(String line) { System.out.println(line); }

    static void show(Object value) {
        say(value instanceof Throwable thrown ? thrown.toString() : Arrays.deepToString(new Object[] {value}));
    }

    /** Leaves garbage below what is allocated next, and moves what was allocated before. */
    static void collect() {
        for (int i = 0; i < 50; i++) garbage = new byte[4000];
        System.gc();
    }

    static Object garbage;
    static final Object LOCK = new Object();
    static Thread foreign;

    static void greet() {
        foreign = Thread.currentThread();
        String name = foreign.getName();
        say(name + " daemon " + foreign.isDaemon() + " in " + foreign.getThreadGroup().getName());
        collect();
    }

    static native int overloaded(int value);
    static native int overloaded(String[] texts, long value);
    static native int under_scoré();
    static native int registered();
    static native void registerAgain(boolean unregister);
    static native byte narrow(int value);
    static native boolean truth(int value);
    static native float half(float value);
    static native long nine(byte a, char b, short c, int d, long e, boolean f, int g, int h, int i);
    synchronized native String mixed(int a, float b, long c, double d, Object e, byte f, float g, short h, double i,
            char j, boolean k, double l, double m, double n, double o, double p, Object q);
    static native void missing();

    static native void calls(Base receiver);
    static native void fields(Base holder);
    static native void arrays(ByteBuffer direct, ByteBuffer onHeap);
    static native void strings(String latin1, String wide);
    static native void classes(ClassLoader loader, byte[] bytes);
    static native Object exceptions(Throwable last);
    static native Object references(Object argument);
    static native void threads(Object lock, ThreadGroup group, boolean daemon);
    static native void fatal();
    static native void countCall();

    static void attempt(Runnable action) {
        try {
            action.run();
        } catch (LinkageError | RuntimeException thrown) {
            show(thrown);
        }
    }

    static void binding() {
        say(overloaded(1) + " " + overloaded(new String[2], 3) + " " + under_scoré());
        say(narrow(0x1fe) + " " + truth(0x100) + " " + truth(2) + " " + half(3));
        show(nine((byte) -1, '\uffff', (short) -3, -4, 1L << 40, true, 7, 8, 9));
        say(new Exercise().mixed(1, 2.5f, -3, 4.5, "e", (byte) -6, 7.5f, (short) -8, 9.5, 'j', true, 1, 2, 3, 4, 5, null));
        show(registered());
        registerAgain(false);
        show(registered());
        registerAgain(true);
        attempt(Exercise::registered);
        attempt(Exercise::missing);
        show(overloaded(5));
    }

    public static void main(String[] arguments) throws Exception {
        System.loadLibrary("exercise");
        switch (arguments[0]) {
            case "binding" -> binding();
            case "calls" -> calls(new Derived());
            case "fields" -> fields(new Derived());
            case "arrays" -> arrays(ByteBuffer.allocateDirect(12).put(3, (byte) 77), ByteBuffer.allocate(4));
            case "strings" -> strings("caf\u00e9\0!", "\u20ac \ud83d\ude00".repeat(100));
            case "classes" -> {
                try (InputStream file = Exercise.class.getResourceAsStream("Exercise$Defined.class")) {
                    classes(new ClassLoader(null) {}, file.readAllBytes());
                }
            }
            case "exceptions" -> attempt(() -> exceptions(new ArithmeticException("left pending")));
            case "references" -> show(references(new StringBuilder("argument")));
            case "threads" -> {
                for (boolean daemon : new boolean[] {false, true}) {
                    threads(LOCK, daemon ? new ThreadGroup("foreigners") : null, daemon);
                    synchronized (LOCK) { // The thread detached while it held the lock.
                        say("alive " + foreign.isAlive());
                    }
                }
            }
            case "exit" -> {
                Thread caller = new Thread(() -> {
                    while (true) countCall();
                });
                countCall();
                caller.setDaemon(true);
                caller.start();
            }
            default -> fatal();
        }
    }
}
