import java.util.ArrayList;
import java.util.List;

/** Threads go on while shutdown hooks run, so the hook can close the log under the worker. */
public class HookRace {
    static List<String> log = new ArrayList<>();
    static volatile boolean stopping;

    static void work() {
        for (int job = 0; job < 3 && !stopping; job++) {
            log.add("job " + job);
        }
    }

    static void close(Thread worker) {
        stopping = true;
        log = null;
    }

    public static void main(String[] args) {
        Thread worker = new Thread(HookRace::work, "worker");
        worker.start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> close(worker), "hook"));
        System.exit(0);
    }
}
