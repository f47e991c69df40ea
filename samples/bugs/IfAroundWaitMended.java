import java.util.ArrayDeque;
import java.util.Queue;

/** A woken consumer looks again. */
public class IfAroundWaitMended {
    static final Queue<Integer> items = new ArrayDeque<>();

    static void consume() {
        synchronized (items) {
            try {
                while (items.isEmpty()) {
                    items.wait();
                }
                items.remove();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }

    public static void main(String[] args) {
        new Thread(IfAroundWaitMended::consume, "first").start();
        new Thread(IfAroundWaitMended::consume, "second").start();
        for (int item = 0; item < 2; item++) {
            synchronized (items) {
                items.add(item);
                items.notifyAll();
            }
        }
    }
}
