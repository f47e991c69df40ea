import bobbin.Fiber;
import java.util.concurrent.CountDownLatch;

/** The first argument is the kind of fiber, and the second what the fibers do. */
class Fibers extends Threads {
    static boolean virtual;
    static int count;

    /** By reflection, so that this compiles for JDK 17. */
    static Thread launch(String name, Runnable task) throws Exception {
        if (!virtual) {
            return Fiber.start(name, task).thread();
        }
        Class<?> type = Class.forName("java.lang.Thread$Builder");
        Object builder = type.getMethod("name", String.class).invoke(Thread.class.getMethod("ofVirtual").invoke(null), name);
        return (Thread) type.getMethod("start", Runnable.class).invoke(builder, task);
    }

    static void countWith(Runnable increment) throws Exception {
        for (Thread fiber : new Thread[] {launch("a", increment), launch("b", increment), launch("c", increment)}) {
            fiber.join();
        }
        check(count == 3);
    }

    static synchronized void incrementSlowly() {
        int before = count;
        java.util.concurrent.locks.LockSupport.parkNanos(1_000_000_000);
        count = before + 1;
    }

    static void awaitNothing() {
        try {
            new CountDownLatch(1).await();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    public static void main(String[] args) throws Exception {
        virtual = args[0].equals("virtual");
        switch (args[1]) {
            case "race" -> countWith(() -> count++);
            case "locked" -> countWith(Fibers::incrementSlowly);
            case "throw" -> launch("lone", () -> check(false)).join();
            default -> launch("lone", Fibers::awaitNothing).join();
        }
    }
}
