// jdk: 25
// gc-stress: yes
// flags: -esa -Djdk.virtualThreadScheduler.parallelism=1 -Djdk.virtualThreadScheduler.maxPoolSize=1
import java.util.concurrent.locks.LockSupport;

/** With one carrier, this ends only if synchronized and wait release it. Scoped values stay with their thread. */
public class VirtualMonitors {
    static final ScopedValue<String> NAME = ScopedValue.newInstance();
    static final Object monitor = new Object();

    interface Step {
        void run() throws InterruptedException;
    }

    static Thread start(String name, Thread.State until, Step step) {
        Thread thread = Thread.startVirtualThread(() -> ScopedValue.where(NAME, name).run(() -> {
            synchronized (monitor) {
                try {
                    NAME.get();
                    step.run();
                    System.out.println(NAME.get() + " holds it " + Thread.holdsLock(monitor));
                } catch (InterruptedException expected) {
                    System.out.println(NAME.get() + " threw, flag " + Thread.interrupted());
                }
            }
        }));
        while (thread.getState() != until) Thread.yield();
        return thread;
    }

    public static void main(String[] args) throws Exception {
        Thread waiter = start("waiter", Thread.State.WAITING, monitor::wait);
        Thread timed = start("timed", Thread.State.TIMED_WAITING, () -> monitor.wait(Long.MAX_VALUE));
        timed.interrupt();
        timed.join();
        start("brief", Thread.State.TERMINATED, () -> monitor.wait(1));
        Thread holder = start("holder", Thread.State.WAITING, LockSupport::park);
        Thread notifier = start("notifier", Thread.State.BLOCKED, monitor::notifyAll);
        System.out.println(notifier.getStackTrace()[0].getMethodName() + " " + waiter.getStackTrace()[0].getMethodName());
        System.gc();
        LockSupport.unpark(holder);
        waiter.join();
    }
}
