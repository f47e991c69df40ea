import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** What a student's exercise touches: an executor, a stream, a record and String.format. */
public class ShortProgram {
    record Reading(String place, double degrees) {}

    public static void main(String[] args) throws Exception {
        List<Reading> readings = List.of(new Reading("Oslo", 4.5), new Reading("Lima", 19), new Reading("Cairo", 27.25));
        ExecutorService executor = Executors.newFixedThreadPool(2);
        double mean = executor.submit(() -> readings.stream().mapToDouble(Reading::degrees).average().orElse(0)).get();
        executor.shutdown();
        System.out.println(String.format("mean %.2f of %d, from %s", mean, readings.size(), readings.get(0)));
    }
}
