// Hooks are separate threads that all run at once, and the set of hooks is frozen when shutdown begins.
// gc-stress: yes
import java.util.Set;
import java.util.concurrent.*;

public class HooksRunTogether {
    static final Runtime runtime = Runtime.getRuntime();

    static void attempt(String what, Runnable action) {
        try {
            action.run();
            System.out.println(what + ": accepted");
        } catch (RuntimeException e) {
            System.out.println(what + ": " + e.getClass().getSimpleName());
        }
    }

    public static void main(String[] args) {
        Thread removed = new Thread(() -> System.out.println("the removed hook ran"));
        runtime.addShutdownHook(removed);
        attempt("same hook twice", () -> runtime.addShutdownHook(removed));
        System.out.println("remove: " + runtime.removeShutdownHook(removed) + ", again: "
                + runtime.removeShutdownHook(removed));
        attempt("running thread as hook", () -> runtime.addShutdownHook(Thread.currentThread()));
        attempt("null hook before shutdown", () -> runtime.addShutdownHook(null));

        Set<String> arrived = new ConcurrentSkipListSet<>();
        CyclicBarrier meeting = new CyclicBarrier(3, () -> {
            System.out.println("running together: " + arrived);
            attempt("null hook during shutdown", () -> runtime.addShutdownHook(null));
            attempt("new hook during shutdown", () -> runtime.addShutdownHook(new Thread()));
            attempt("removal during shutdown", () -> runtime.removeShutdownHook(removed));
        });
        for (String name : new String[] {"ash", "birch", "cedar"}) {
            runtime.addShutdownHook(new Thread(() -> {
                arrived.add(Thread.currentThread().getName());
                try {
                    meeting.await();
                } catch (InterruptedException | BrokenBarrierException e) {
                    System.out.println("unexpected " + e);
                }
            }, name));
        }
        runtime.exit(0);
    }
}
