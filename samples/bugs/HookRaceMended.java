import java.util.ArrayList;
import java.util.List;

/** The hook stops the worker and waits for it before it closes the log. */
public class HookRaceMended {
    static List<String> log = new ArrayList<>();
    static volatile boolean stopping;

    static void work() {
        for (int job = 0; job < 3 && !stopping; job++) {
            log.add("job " + job);
        }
    }

    static void close(Thread worker) {
        stopping = true;
        try {
            worker.join();
        } catch (InterruptedException e) {
            return;
        }
        log = null;
    }

    public static void main(String[] args) {
        Thread worker = new Thread(HookRaceMended::work, "worker");
        worker.start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> close(worker), "hook"));
        System.exit(0);
    }
}
