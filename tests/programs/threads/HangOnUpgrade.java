// A reader that asks for the write lock waits for itself.
// bobbin: only
// bobbin-flags: --on-deadlock=halt
// stderr: "main" waits for the lock .*ReentrantReadWriteLock.*, held for reading by "main"
import java.util.concurrent.locks.ReentrantReadWriteLock;

public class HangOnUpgrade {
    public static void main(String[] args) {
        ReentrantReadWriteLock lock = new ReentrantReadWriteLock(true);
        lock.readLock().lock();
        lock.writeLock().lock();
    }
}
