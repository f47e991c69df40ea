/** Each picks up the fork with the lower number first, so the last one reaches the other way. */
public class PhilosophersMended {
    static final Object[] forks = {new Object(), new Object(), new Object(), new Object(), new Object()};

    static void dine(int left) {
        int right = (left + 1) % forks.length;
        synchronized (forks[Math.min(left, right)]) {
            synchronized (forks[Math.max(left, right)]) {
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
