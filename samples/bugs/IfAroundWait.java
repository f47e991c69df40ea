import java.util.ArrayDeque;
import java.util.Queue;

/** A woken consumer does not look again, and another may have taken the item first. */
public class IfAroundWait {
    static final Queue<Integer> items = new ArrayDeque<>();

    static void consume() {
        synchronized (items) {
            try {
                if (items.isEmpty()) {
                    items.wait();
                }
                items.remove();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }

    public static void main(String[] args) {
        new Thread(IfAroundWait::consume, "first").start();
        new Thread(IfAroundWait::consume, "second").start();
        for (int item = 0; item < 2; item++) {
            synchronized (items) {
                items.add(item);
                items.notifyAll();
            }
        }
    }
}
