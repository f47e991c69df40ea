// bobbin: only
// flags: -Dbobbin.fiber.parallelism=1
import bobbin.Fiber;

/** Each interrupt ends a pinned fiber's wait, although the one before it left its carrier a park permit. */
public class FiberPinnedInterrupts {
    static volatile int taken;

    static class Pinning {
        static {
            Object monitor = new Object();
            while (taken < 3) {
                try {
                    synchronized (monitor) { monitor.wait(); }
                } catch (InterruptedException expected) {
                    taken++;
                }
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Fiber<Object> fiber = Fiber.start(() -> new Pinning());
        for (int sent = 0; sent < 3; sent++) {
            while (taken < sent || fiber.thread().getState() != Thread.State.WAITING) Thread.yield();
            fiber.interrupt();
        }
        fiber.join();
        System.out.println(taken);
    }
}
