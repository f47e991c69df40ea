// Monitors are reentrant, are released by exceptions, and reject wait and notify from non-owners.
// gc-stress: yes
public class MonitorOwnership {
    interface Call { void run() throws Exception; }

    static void attempt(String what, Call call) {
        try {
            call.run();
            System.out.println(what + ": returned");
        } catch (Exception e) {
            System.out.println(what + ": " + e.getClass().getSimpleName());
        }
    }

    synchronized int nest(int levels) { return levels == 0 ? 0 : 1 + nest(levels - 1); }

    synchronized void fail() { throw new ArithmeticException(); }

    static synchronized boolean holdsClass() { return Thread.holdsLock(MonitorOwnership.class); }

    public static void main(String[] args) throws Exception {
        MonitorOwnership lock = new MonitorOwnership();
        attempt("wait unowned", lock::wait);
        attempt("notify unowned", lock::notify);
        attempt("notifyAll unowned", lock::notifyAll);
        synchronized (lock) {
            System.out.println("nested " + lock.nest(500) + " deep, still held " + Thread.holdsLock(lock));
            attempt("notify with no waiters", lock::notify);
            attempt("wait that times out", () -> lock.wait(5));
            attempt("negative timeout", () -> lock.wait(-1));
            Thread other = new Thread(() -> {
                System.out.println("other thread holds it: " + Thread.holdsLock(lock));
                attempt("notify from the other thread", lock::notify);
            });
            other.start();
            other.join();
        }
        attempt("synchronized method that throws", lock::fail);
        System.out.println("held afterwards: " + Thread.holdsLock(lock));
        System.out.println("static method holds the class: " + holdsClass());
        Thread next = new Thread(() -> System.out.println("next owner nested " + lock.nest(3)));
        next.start();
        next.join();
    }
}
