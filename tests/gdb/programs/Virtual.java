import java.util.concurrent.locks.LockSupport;

/** Two virtual threads that wait for good, and one that leaves its carrier in the middle of a step. */
public class Virtual {
    static void hold(int number) {
        synchronized (Virtual.class) {
            while (true) LockSupport.park();
        }
    }

    static void look() {}

    static void hop() {
        LockSupport.parkNanos(20_000_000);
        int hops = 1;
        System.out.println(hops);
    }

    public static void main(String[] args) throws InterruptedException {
        Thread holder = Thread.ofVirtual().name("holder").start(() -> hold(1));
        while (holder.getState() != Thread.State.WAITING) Thread.yield();
        Thread rival = Thread.ofVirtual().name("rival").start(() -> hold(2));
        while (rival.getState() != Thread.State.BLOCKED) Thread.yield();
        look();
        Thread.ofVirtual().start(Virtual::hop).join();
    }
}
