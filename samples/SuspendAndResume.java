// A busy thread is held at its next safepoint, and stays there until each suspension has been undone.
import bobbin.Threads;

public class SuspendAndResume {
    static volatile long laps;
    static volatile boolean finished;

    static void awaitLapAfter(long lap) {
        while (laps == lap) Thread.yield();
    }

    public static void main(String[] args) throws InterruptedException {
        Thread runner = new Thread(() -> {
            while (!finished) laps++;
        }, "runner");
        runner.start();
        awaitLapAfter(0);

        Threads.suspend(runner);
        Threads.suspend(runner);
        long frozen = laps;
        Threads.safepoint(); // A suspended thread is already still, so it delays no stop of the world.
        Threads.resume(runner);
        Thread.sleep(50);
        System.out.println("laps after two suspensions and one resume: " + (laps - frozen));

        Threads.resume(runner);
        awaitLapAfter(frozen);
        System.out.println("running again after the second resume");
        finished = true;
    }
}
