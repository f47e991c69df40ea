package bobbin;

import java.io.OutputStream;
import java.io.PrintStream;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Uses the parts of the library that are slow the first time, before a seeded run begins, so that --explore pays for
 * them once. It starts no thread, draws no random number and prints nothing.
 */
final class Rehearsal {
    private static final Set<String> done = new HashSet<>();

    private Rehearsal() {}

    /** Called for each library method that the program names. */
    static void use(String className, String method) throws Exception {
        if (method.startsWith("print") && done.add("print")) {
            new PrintStream(OutputStream.nullOutputStream(), true).println(1);
        }
        if ((method.startsWith("format") || method.equals("printf")) && done.add("format")) {
            String.format("%s %5d %.2f%n", "", 1, 1.0);
        }
        if (!className.startsWith("java/util/concurrent/")) {
            return;
        }
        boolean usesVarHandles = className.contains("Executor") || className.contains("Future")
                || className.contains("ConcurrentLinked") || className.endsWith("AtomicBoolean")
                || className.contains("AtomicReference") || className.endsWith("Array");
        if (usesVarHandles && done.add("VarHandle")) {
            useVarHandles();
        }
    }

    private static void useVarHandles() throws Exception {
        AtomicBoolean flag = new AtomicBoolean();
        flag.compareAndSet(false, flag.getAndSet(false));
        AtomicReference<String> reference = new AtomicReference<>();
        reference.compareAndSet(null, reference.getAndSet(null));
        AtomicIntegerArray counts = new AtomicIntegerArray(1);
        counts.set(0, counts.incrementAndGet(0) + counts.get(0));
        ConcurrentLinkedQueue<String> queue = new ConcurrentLinkedQueue<>();
        queue.add("");
        queue.add("");
        queue.poll();
        FutureTask<String> task = new FutureTask<>(queue::poll);
        task.run();
        task.get();
    }
}
