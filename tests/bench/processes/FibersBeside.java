import bobbin.Fiber;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.*;

/**
 * FibersBeside WORK: does the same work on platform threads and on fibers. Prints its result, and how many times faster
 * the fibers were. They are bobbin.Fiber on Bobbin, and virtual threads elsewhere.
 */
public class FibersBeside {
    interface Starter {
        /** Starts the task, and returns the way to join it. */
        Callable<Long> start(Callable<Long> task);
    }

    static Starter threads(Thread.Builder builder) {
        return task -> {
            FutureTask<Long> future = new FutureTask<>(task);
            builder.start(future);
            return future::get;
        };
    }

    static long startAndJoin(Starter starter) throws Exception {
        long sum = 0;
        for (int batch = 0; batch < 100; batch++) {
            List<Callable<Long>> joins = new ArrayList<>();
            for (long i = 0; i < 200; i++) joins.add(starter.start(Long.valueOf(i)::longValue));
            for (Callable<Long> join : joins) sum += join.call();
        }
        return sum;
    }

    /** Fifty stages, with a queue of one between each two. */
    static long pipeline(Starter starter) throws Exception {
        int stages = 50, items = 2000;
        BlockingQueue<Long> first = new LinkedBlockingQueue<>(), last = first;
        Callable<Long> join = null;
        for (int stage = 1; stage <= stages; stage++) {
            BlockingQueue<Long> in = last, out = last = new ArrayBlockingQueue<>(stage < stages ? 1 : items);
            join = starter.start(() -> {
                long sum = 0;
                for (int i = 0; i < items; i++) {
                    long item = in.take();
                    out.put(item + 1);
                    sum += item;
                }
                return sum;
            });
        }
        for (long i = 0; i < items; i++) first.put(i);
        return join.call();
    }

    static long run(String work, Starter starter) throws Exception {
        return work.equals("pipeline") ? pipeline(starter) : startAndJoin(starter);
    }

    public static void main(String[] args) throws Exception {
        boolean onBobbin = System.getProperty("java.vm.name").equals("Bobbin");
        Starter fibers = onBobbin ? task -> Fiber.start(task)::join : threads(Thread.ofVirtual());
        long start = System.nanoTime();
        long result = run(args[0], threads(Thread.ofPlatform()));
        long middle = System.nanoTime();
        if (run(args[0], fibers) != result) throw new AssertionError("the results differ");
        System.out.println(result + " " + (double) (middle - start) / (System.nanoTime() - middle));
    }
}
