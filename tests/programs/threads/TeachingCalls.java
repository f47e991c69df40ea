// bobbin.Threads counts suspensions, suspends the program's threads together, and shows each form of a lock word.
// bobbin: only
// gc-stress: yes
import bobbin.Threads;

public class TeachingCalls {
    static class Door {}

    static volatile long laps;
    static volatile boolean finished;

    static void suspension() throws InterruptedException {
        Thread runner = new Thread(() -> {
            while (!finished) laps++;
        });
        System.out.println("suspend before the start: " + Threads.suspend(runner));
        runner.start();
        while (laps == 0) Thread.yield();
        System.out.println("suspend: " + Threads.suspend(runner));
        Threads.suspendOthers();
        long frozen = laps;
        Threads.resumeOthers();
        Threads.safepoint();
        System.out.println("laps with one suspension left: " + (laps - frozen));
        System.out.println("resume: " + Threads.resume(runner) + ", again: " + Threads.resume(runner));
        while (laps == frozen) Thread.yield();
        finished = true;
        runner.join();
    }

    static void lockWord() throws InterruptedException {
        Door door = new Door();
        System.out.println(Threads.lockState(door));
        synchronized (door) {}
        System.out.println(Threads.lockState(door));
        Thread visitor = new Thread(() -> {
            synchronized (door) {}
        });
        visitor.start();
        visitor.join();
        System.out.println(Threads.lockState(door));
        synchronized (door) {
            door.wait(1);
            System.out.println(Threads.lockState(door));
        }
        System.gc();
        System.out.println(Threads.lockState(door));
    }

    public static void main(String[] args) throws InterruptedException {
        suspension();
        lockWord();
    }
}
