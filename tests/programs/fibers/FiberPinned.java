// bobbin: only
// gc-stress: yes
// flags: -Dbobbin.fiber.parallelism=1
// bobbin-flags: --trace=fiber --stats
// stderr: by a call through C from FiberPinned.lambda\$main\$\d\(FiberPinned.java:\d+\)
// stderr: fiber switches +[1-9]
import bobbin.Fiber;

/** A class initializer pins its fiber, which then waits on its carrier and is woken all the same. */
public class FiberPinned {
    static final Object monitor = new Object();

    static class Slow {
        static String outcome;

        static {
            Fiber.park();
            try {
                Thread.sleep(1);
                synchronized (monitor) { monitor.wait(); }
            } catch (InterruptedException expected) {
                outcome = "interrupted, flag " + Thread.interrupted();
            }
        }
    }

    static boolean isIn(Fiber<?> fiber, String method) {
        for (StackTraceElement frame : fiber.thread().getStackTrace()) {
            if (frame.getMethodName().equals(method)) return true;
        }
        return false;
    }

    public static void main(String[] args) throws Exception {
        Fiber<String> pinned = Fiber.start(() -> Slow.outcome);
        while (pinned.thread().getState() != Thread.State.WAITING) Thread.yield();
        System.out.println(isIn(pinned, "<clinit>"));
        Fiber.start(pinned::unpark).join();
        while (!isIn(pinned, "wait")) Thread.sleep(1);
        pinned.interrupt();
        System.out.println(pinned.join());
    }
}
