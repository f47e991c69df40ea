// A cycle through a lock that readers hold: a writer waits for one, and another is queued behind the writer.
// bobbin: only
// bobbin-flags: --on-deadlock=halt
// stderr: "writer" waits for the lock .*ReentrantReadWriteLock.*, held for reading by "main"
// stderr: "main" waits in join for the end of "late reader"
// stderr: "late reader" waits for the lock .*, behind "writer"
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.ReentrantReadWriteLock;

public class HangBehindReaders {
    public static void main(String[] args) throws InterruptedException {
        ReentrantReadWriteLock lock = new ReentrantReadWriteLock();
        CountDownLatch firstIsIn = new CountDownLatch(1);
        new Thread(() -> {
            lock.readLock().lock(); // The lock itself names only its first reader.
            firstIsIn.countDown();
        }).start();
        firstIsIn.await();
        lock.readLock().lock();
        Thread writer = new Thread(lock.writeLock()::lock, "writer");
        writer.start();
        while (writer.getState() != Thread.State.WAITING) Thread.yield();
        Thread late = new Thread(lock.readLock()::lock, "late reader");
        late.start();
        late.join();
    }
}
