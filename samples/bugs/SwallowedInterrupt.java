import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** The exception clears the flag and the handler drops it, so the worker never learns that it must stop. */
public class SwallowedInterrupt {
    static final BlockingQueue<String> jobs = new LinkedBlockingQueue<>();

    static void work() {
        while (!Thread.currentThread().isInterrupted()) {
            try {
                System.out.println(jobs.take());
            } catch (InterruptedException e) {
                System.out.println("interrupted");
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Thread worker = new Thread(SwallowedInterrupt::work, "worker");
        worker.start();
        jobs.put("a job");
        worker.interrupt();
        worker.join();
    }
}
