// jdk: 17-17

/** Wherever Thread.stop strikes, the thread lets go of every monitor on its way out. */
public class StopAnywhere {
    static final Object outer = new Object(), inner = new Object();
    static volatile boolean running;
    static int turns, leaks;

    static synchronized void nest(int depth) throws InterruptedException {
        synchronized (outer) {
            for (int i = 0; i < 3; i++) {
                synchronized (inner) {
                    if (turns++ % 2 == 0) continue;
                    if (turns % 1000 == 0) inner.wait(1);
                }
            }
            if (depth > 0) nest(depth - 1);
        }
    }

    static void runUntilStopped() {
        try {
            running = true;
            while (true) nest(3);
        } catch (ThreadDeath | InterruptedException stopped) {
            if (Thread.holdsLock(outer) || Thread.holdsLock(inner) || Thread.holdsLock(StopAnywhere.class)) leaks++;
        }
    }

    public static void main(String[] args) throws Exception {
        for (int round = 0; round < 100; round++) {
            running = false;
            Thread victim = new Thread(StopAnywhere::runUntilStopped);
            victim.start();
            while (!running) Thread.yield();
            victim.stop();
            victim.join();
        }
        System.out.println(leaks);
    }
}
