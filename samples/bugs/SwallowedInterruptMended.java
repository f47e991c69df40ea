import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** The handler sets the flag again, for the loop to see. */
public class SwallowedInterruptMended {
    static final BlockingQueue<String> jobs = new LinkedBlockingQueue<>();

    static void work() {
        while (!Thread.currentThread().isInterrupted()) {
            try {
                System.out.println(jobs.take());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Thread worker = new Thread(SwallowedInterruptMended::work, "worker");
        worker.start();
        jobs.put("a job");
        worker.interrupt();
        worker.join();
    }
}
