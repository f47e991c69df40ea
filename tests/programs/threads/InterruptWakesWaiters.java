// Interrupting sleep, wait or join throws and clears the flag, while park returns and keeps it.
// gc-stress: yes
import java.util.concurrent.locks.LockSupport;

public class InterruptWakesWaiters {
    interface Call { void run() throws InterruptedException; }

    static final long HOUR = 3_600_000;

    static void interruptDuring(String name, Call call) throws InterruptedException {
        String[] outcome = {"returned"};
        Thread t = new Thread(() -> {
            try {
                while (!Thread.currentThread().isInterrupted()) call.run();
            } catch (InterruptedException e) {
                outcome[0] = "threw";
            }
            outcome[0] += ", flag " + Thread.interrupted();
        });
        t.start();
        Thread.State seen;
        do {
            Thread.yield();
            seen = t.getState();
        } while (seen != Thread.State.WAITING && seen != Thread.State.TIMED_WAITING);
        t.interrupt();
        t.join();
        System.out.println(name + ": " + seen + ", " + outcome[0]);
    }

    public static void main(String[] args) throws Exception {
        Object lock = new Object();
        Thread main = Thread.currentThread();
        interruptDuring("sleep(ms)", () -> Thread.sleep(HOUR));
        interruptDuring("sleep(ms, ns)", () -> Thread.sleep(HOUR, 5));
        interruptDuring("wait()", () -> { synchronized (lock) { lock.wait(); } });
        interruptDuring("wait(0)", () -> { synchronized (lock) { lock.wait(0); } });
        interruptDuring("wait(ms)", () -> { synchronized (lock) { lock.wait(HOUR); } });
        interruptDuring("wait(ms, ns)", () -> { synchronized (lock) { lock.wait(HOUR, 5); } });
        interruptDuring("join()", main::join);
        interruptDuring("join(ms)", () -> main.join(HOUR));
        interruptDuring("join(ms, ns)", () -> main.join(HOUR, 5));
        interruptDuring("park", LockSupport::park);
        interruptDuring("parkNanos", () -> LockSupport.parkNanos(HOUR * 1_000_000));
    }
}
