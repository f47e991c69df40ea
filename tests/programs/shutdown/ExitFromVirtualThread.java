// A virtual thread that calls exit gives up its carrier, which a hook may need.
// jdk: 25
// flags: -Djdk.virtualThreadScheduler.parallelism=1
import java.util.concurrent.Semaphore;

public class ExitFromVirtualThread {
    public static void main(String[] args) throws InterruptedException {
        Semaphore asked = new Semaphore(0), answered = new Semaphore(0);
        Thread.startVirtualThread(() -> {
            asked.acquireUninterruptibly();
            System.out.println("the worker has finished");
            answered.release();
        });
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            asked.release();
            answered.acquireUninterruptibly();
        }));
        Thread.startVirtualThread(() -> System.exit(3)).join();
    }
}
