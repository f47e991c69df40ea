import bobbin.Fiber;
import java.util.ArrayList;
import java.util.List;

/** 100,000 fibers sleep for a second each, on a few carriers. A sleeper holds some heap and no platform thread. */
public class ManySleepers {
    public static void main(String[] args) throws Exception {
        List<Fiber<Integer>> sleepers = new ArrayList<>();
        for (int i = 0; i < 100_000; i++) {
            sleepers.add(Fiber.start(() -> {
                Thread.sleep(1000);
                return 1;
            }));
        }
        int woken = 0;
        for (Fiber<Integer> sleeper : sleepers) woken += sleeper.join();
        System.out.println(woken + " woke up");
        System.out.println(Fiber.counts());
    }
}
