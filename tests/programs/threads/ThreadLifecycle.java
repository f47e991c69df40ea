// Threads inherit priority, group and daemon status, start only once, and report uncaught exceptions.
// gc-stress: yes
import java.util.Arrays;

public class ThreadLifecycle {
    static String describe(Thread t) {
        return t.getName() + " priority " + t.getPriority() + " daemon " + t.isDaemon()
                + " group " + t.getThreadGroup().getName();
    }

    static void refused(String what, Runnable action) {
        try {
            action.run();
            System.out.println(what + ": accepted");
        } catch (RuntimeException e) {
            System.out.println(what + ": " + e.getClass().getSimpleName());
        }
    }

    static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }

    public static void main(String[] args) throws Exception {
        System.out.println(describe(Thread.currentThread()));
        ThreadGroup crew = new ThreadGroup("crew");
        Thread parent = new Thread(crew, () -> {
            Thread self = Thread.currentThread();
            System.out.println(describe(self));
            System.out.println(describe(new Thread("child")));
            Thread[] members = new Thread[4];
            int count = crew.enumerate(members);
            System.out.println("members " + Arrays.stream(members, 0, count).map(Thread::getName).toList());
            refused("setDaemon while alive", () -> self.setDaemon(false));
            self.setName("renamed");
            throw new IllegalStateException("gave up");
        }, "parent");
        parent.setDaemon(true);
        parent.setPriority(3);
        parent.setUncaughtExceptionHandler((t, e) -> System.out.println(t.getName() + " died of " + e));
        refused("priority 11", () -> parent.setPriority(11));
        parent.start();
        parent.join();
        System.out.println("after death: group " + parent.getThreadGroup() + ", active " + crew.activeCount());
        refused("second start", parent::start);

        Thread roomy = new Thread(null, () -> System.out.println("depth " + depth(50_000)), "roomy", 64L << 20);
        roomy.start();
        roomy.join();
        new Thread(() -> System.out.println("run() executes on " + Thread.currentThread().getName())).run();
    }
}
