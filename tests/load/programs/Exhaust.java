import java.util.ArrayList;
import java.util.List;

/** Runs out of threads, then of heap, and goes on after each. */
public class Exhaust {
    public static void main(String[] args) throws Exception {
        try {
            Churn.liveThreads(Integer.MAX_VALUE);
        } catch (OutOfMemoryError error) {
            System.out.println("threads: " + Churn.ended);
        }
        try {
            for (List<long[]> kept = new ArrayList<>(); ; ) kept.add(new long[10_000]);
        } catch (OutOfMemoryError error) {
            System.out.println(error.getMessage());
        }
        Churn.liveThreads(4);
        System.out.println(String.format("%s", List.of("still", "running")));
    }
}
