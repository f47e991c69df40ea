import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** One call both checks and acts. */
public class CheckThenActMended {
    static final Map<String, String> seats = new ConcurrentHashMap<>();
    static final AtomicInteger tickets = new AtomicInteger();

    static void book(String guest) {
        if (seats.putIfAbsent("1A", guest) == null) {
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
