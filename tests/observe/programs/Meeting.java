import java.util.concurrent.locks.LockSupport;

/** Each way in which one thread wakes another. The argument says how the run ends. */
public class Meeting {
    static final String ODD_NAME = "</script><b>\"\\\n\033[1m é😀";
    static final Object lock = new Object();
    static boolean ready;

    static Thread start(String name, Thread.State state, Runnable work) {
        Thread thread = new Thread(work, name);
        thread.start();
        while (thread.getState() != state)
            Thread.yield();
        return thread;
    }

    static void awaitReady() {
        synchronized (lock) {
            try {
                while (!ready)
                    lock.wait();
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        }
    }

    static void nap() {
        try {
            Thread.sleep(1_000_000);
        } catch (InterruptedException e) {
            System.out.println("interrupted");
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Thread waiter = start("waiter", Thread.State.WAITING, Meeting::awaitReady);
        Thread parker = start("parker", Thread.State.WAITING, LockSupport::park);
        Thread sleeper = start(ODD_NAME, Thread.State.TIMED_WAITING, Meeting::nap);
        System.gc();
        LockSupport.unpark(parker);
        parker.join();
        sleeper.interrupt();
        sleeper.join();
        synchronized (lock) {
            ready = true;
            lock.notify();
            if (args[0].equals("deadlock"))
                waiter.join();
        }
        waiter.join();
        switch (args[0]) {
            case "exit" -> System.exit(4);
            case "halt" -> Runtime.getRuntime().halt(5);
            case "signal" -> {
                System.out.println("ready");
                nap();
            }
        }
    }

    static {
        synchronized (lock) { } // Reserves it for main, so that the waiter must revoke.
    }
}
