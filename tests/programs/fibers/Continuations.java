// bobbin: only
// gc-stress: yes
import bobbin.Continuation;
import bobbin.Fiber;

/** Continuations nest, change threads, let exceptions out, and refuse what they cannot do. */
public class Continuations {
    static void attempt(Runnable action) {
        try {
            action.run();
        } catch (RuntimeException | StackOverflowError thrown) {
            System.out.println(thrown);
        }
    }

    static double descend(int depth, long wide, String text) {
        if (depth > 0) return descend(depth - 1, wide, text) + 0.5;
        Continuation.yield();
        return wide + text.length();
    }

    static class Initializer {
        static { attempt(Continuation::yield); }

        static void touch() {}
    }

    static void runFromDepth(int depth, Continuation continuation) {
        if (depth > 0) runFromDepth(depth - 1, continuation);
        else continuation.run();
    }

    public static void main(String[] args) throws Exception {
        Continuation travelling = new Continuation(() -> {
            for (int depth : new int[] {0, 2000, 1}) {
                double sum = descend(depth, 1L << 40, new String("abc"));
                System.out.println((long) sum + " on " + Thread.currentThread().getName());
            }
        });
        for (int i = 0; !travelling.isDone(); i++) {
            int depth = 100 * i;
            Thread thread = new Thread(() -> runFromDepth(depth, travelling), "thread " + i);
            thread.start();
            thread.join();
            System.gc();
        }
        attempt(travelling::run);

        Continuation inner = new Continuation(() -> {
            Continuation.yield();
            Fiber.yield(); // Takes both continuations along.
            Continuation.yield();
            throw new ArithmeticException("out through both");
        });
        Continuation outer = new Continuation(() -> {
            while (true) {
                inner.run();
                Continuation.yield();
            }
        });
        System.out.println(Fiber.start(() -> {
            int runs = 0;
            for (; !outer.isDone(); runs++) attempt(outer::run);
            attempt(Continuation::yield);
            return runs + " runs, inner done " + inner.isDone();
        }).join());

        Continuation reflective = new Continuation(() -> {
            try {
                System.out.println(Continuations.class.getDeclaredMethod("descend", int.class, long.class, String.class)
                        .invoke(null, 1, 2, "through reflection"));
            } catch (ReflectiveOperationException failed) {
                System.out.println(failed.getCause());
            }
        });
        reflective.run();
        reflective.run();

        Continuation[] refusing = new Continuation[1];
        refusing[0] = new Continuation(() -> {
            attempt(() -> { synchronized (refusing) { Continuation.yield(); } });
            Initializer.touch();
            attempt(refusing[0]::run);
            runFromDepth(Integer.MAX_VALUE, null);
        });
        attempt(refusing[0]::run);
        attempt(Continuation::yield);
    }
}
