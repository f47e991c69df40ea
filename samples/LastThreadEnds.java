import java.util.concurrent.locks.LockSupport;

/** Shutdown starts when the last non-daemon thread ends, which need not be main. A daemon does not delay it. */
public class LastThreadEnds {
    public static void main(String[] args) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook: runs last"), "hook"));

        Thread daemon = new Thread(() -> {
            while (true) LockSupport.park();
        }, "daemon");
        daemon.setDaemon(true);
        daemon.start();

        Thread main = Thread.currentThread();
        new Thread(() -> {
            while (main.getState() != Thread.State.TERMINATED) Thread.yield();
            System.out.println("worker: main has ended, and now I do");
        }, "worker").start();
        System.out.println("main: returning");
    }
}
