// Each thread has its own thread-local values, and inheritable ones are copied when a thread is created.
// gc-stress: yes
import java.util.Arrays;
import java.util.concurrent.CyclicBarrier;

public class ThreadLocalValues {
    static final ThreadLocal<Integer> own = ThreadLocal.withInitial(() -> -1);
    static final InheritableThreadLocal<String> lineage = new InheritableThreadLocal<>() {
        @Override protected String childValue(String parent) { return parent + "/child"; }
    };

    interface Body { void run() throws Exception; }

    static Thread start(Body body) {
        Thread t = new Thread(() -> {
            try {
                body.run();
            } catch (Exception e) {
                System.out.println("unexpected " + e);
            }
        });
        t.start();
        return t;
    }

    public static void main(String[] args) throws Exception {
        own.set(100);
        lineage.set("root");
        String[] seen = new String[3];
        Thread[] threads = new Thread[3];
        CyclicBarrier allSet = new CyclicBarrier(3);
        for (int i = 0; i < 3; i++) {
            int n = i;
            threads[i] = start(() -> {
                int before = own.get();
                own.set(n * 11);
                allSet.await();
                seen[n] = before + " then " + own.get();
            });
        }
        for (Thread t : threads) t.join();
        System.out.println(Arrays.toString(seen) + ", main " + own.get());
        own.remove();
        System.out.println("after remove " + own.get());

        Thread early = new Thread(() -> System.out.println("created before the change: " + lineage.get()));
        lineage.set("changed");
        early.start();
        early.join();
        start(() -> start(() -> System.out.println("grandchild: " + lineage.get())).join()).join();
    }
}
