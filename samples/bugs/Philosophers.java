/** If all five pick up the left fork, none can pick up the right. */
public class Philosophers {
    static final Object[] forks = {new Object(), new Object(), new Object(), new Object(), new Object()};

    static void dine(int left) {
        int right = (left + 1) % forks.length;
        synchronized (forks[left]) {
            synchronized (forks[right]) {
                System.out.println("a philosopher eats");
            }
        }
    }

    public static void main(String[] args) {
        for (int i = 0; i < forks.length; i++) {
            int seat = i;
            new Thread(() -> dine(seat), "philosopher " + seat).start();
        }
    }
}
