/** What generated programs call. Everything that they compute ends up in `digest`. */
class Support {
    static long digest;
    static int fuel, collections;

    /** With -Dcollector, another thread stops this one at any branch or call, which tries the reference maps there. */
    static {
        if (System.getProperty("collector") != null) {
            Thread collector = new Thread(() -> {
                for (;; java.util.concurrent.locks.LockSupport.parkNanos(20_000)) System.gc();
            });
            collector.setDaemon(true);
            collector.start();
        }
    }

    static void mix(long value) { digest = (digest ^ value) * 0x100000001B3L + 1; }

    static void mix(double value) { mix(Double.doubleToLongBits(value)); }

    static void mix(float value) { mix(Float.floatToIntBits(value)); }

    static void mix(boolean value) { mix(value ? 1 : 0); }

    static void mix(Node node) { mix(node == null ? -1 : node.serial); }

    static void mix(RuntimeException thrown) {
        mix(thrown.getClass().getName().hashCode());
        for (StackTraceElement frame : thrown.getStackTrace()) mix(frame.getLineNumber());
    }

    /** Moves objects while the caller has references in its locals and on its operand stack. */
    static Node collect(Node node) {
        if (collections-- > 0) System.gc();
        return node;
    }

    static void begin() {
        fuel = 25;
        collections = 1;
    }

    static void end(String name) {
        System.out.print(name);
        System.out.print(' ');
        System.out.println(digest);
        digest = 0;
    }
}
