import bobbin.Fiber;

/** An unpark races with a park. It may come before it, while the frames are being saved, or after: none is lost. */
public class FiberParkRace {
    static final int ROUNDS = 1000;
    static volatile int round;

    public static void main(String[] args) throws Exception {
        Fiber<Integer> parker = Fiber.start("parker", () -> {
            for (int i = 1; i <= ROUNDS; i++) {
                round = i;
                Fiber.park();
            }
            return round;
        });
        for (int i = 1; i <= ROUNDS; i++) {
            while (round != i) Thread.yield();
            parker.unpark();
        }
        System.out.println(parker.join() + " parks, each ended by its unpark");
    }
}
