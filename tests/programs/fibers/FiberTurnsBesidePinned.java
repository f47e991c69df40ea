// bobbin: only
// flags: -Dbobbin.fiber.parallelism=2
import bobbin.Continuation;
import bobbin.Fiber;
import java.util.concurrent.locks.LockSupport;

/**
 * A thread and four fibers take turns at a monitor, under stray interrupts and unparks. One fiber is pinned and keeps
 * its carrier, so the others must never stay queued while the second carrier is idle.
 */
public class FiberTurnsBesidePinned {
    static final int PLAYERS = 5, ROUNDS = 2000;
    static final Object monitor = new Object();
    static int turn;

    static void play(int me) {
        for (int round = 0; round < ROUNDS; round++) {
            synchronized (monitor) {
                while (turn % PLAYERS != me) {
                    try {
                        monitor.wait(me == 1 ? 1 : 0);
                    } catch (InterruptedException stray) {
                        continue;
                    }
                }
                turn++;
                monitor.notifyAll();
                if (round % 7 == 0) Thread.yield();
            }
        }
    }

    static class Pinning {
        static {
            play(2);
        }
    }

    public static void main(String[] args) throws Exception {
        Thread[] players = {
            new Thread(() -> play(0)),
            Fiber.start(() -> play(1)).thread(),
            Fiber.start(() -> new Pinning()).thread(),
            Fiber.start(() -> new Continuation(() -> play(3)).run()).thread(),
            Fiber.start(() -> play(4)).thread(),
        };
        players[0].start();
        for (int i = 0; players[4].isAlive(); i++) {
            if (i % 2 == 0) players[i % PLAYERS].interrupt();
            else LockSupport.unpark(players[i % PLAYERS]);
            if (i % 8 == 0) LockSupport.parkNanos(1000);
        }
        for (Thread player : players) player.join();
        System.out.println(turn);
    }
}
