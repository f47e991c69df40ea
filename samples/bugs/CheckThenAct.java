import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Each call of the map is atomic, but its answer is stale by the time of the next. */
public class CheckThenAct {
    static final Map<String, String> seats = new ConcurrentHashMap<>();
    static final AtomicInteger tickets = new AtomicInteger();

    static void book(String guest) {
        if (!seats.containsKey("1A")) {
            seats.put("1A", guest);
            tickets.incrementAndGet();
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Thread ada = new Thread(() -> book("Ada"), "Ada");
        Thread alan = new Thread(() -> book("Alan"), "Alan");
        ada.start();
        alan.start();
        ada.join();
        alan.join();
        if (tickets.get() != 1) {
            throw new AssertionError(tickets + " tickets for one seat");
        }
        System.out.println(seats.get("1A") + " has the seat");
    }
}
