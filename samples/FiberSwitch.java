import bobbin.Fiber;

/** A fiber parks, which moves its frames to the heap. Another then runs on the same carrier, and unparks it. */
public class FiberSwitch {
    static int remember(int secret) {
        Fiber.park();
        return secret;
    }

    static void wake(Fiber<?> other) {
        other.unpark();
    }

    public static void main(String[] args) throws Exception {
        System.setProperty("bobbin.fiber.parallelism", "1");
        Fiber<Integer> keeper = Fiber.start("keeper", () -> remember(42));
        while (keeper.thread().getState() != Thread.State.WAITING) Thread.yield();
        Fiber.start("waker", () -> wake(keeper));
        System.out.println("the keeper still knows " + keeper.join());
    }
}
