import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.channels.Selector;

/** Interrupting a thread that reads a channel closes the channel. Interrupting one in select only wakes it. */
public class InterruptChannel {
    interface Blocking {
        void run() throws IOException;
    }

    static boolean isInSystemCall(Thread thread) {
        StackTraceElement[] stack = thread.getStackTrace();
        return stack.length > 0 && stack[0].toString().matches(".*sun.nio.ch.*(read0|wait).Native Method.");
    }

    static void interruptDuring(String name, Blocking operation) throws InterruptedException {
        Thread thread = new Thread(() -> {
            try {
                operation.run();
                System.out.println(name + " returned");
            } catch (IOException e) {
                System.out.println(name + " threw " + e);
            }
        }, name);
        thread.start();
        while (!isInSystemCall(thread)) Thread.yield(); // An earlier interrupt has the same effect.
        thread.join(100); // Its top frame is the native method a moment before it is in the kernel.
        thread.interrupt();
        thread.join();
    }

    public static void main(String[] args) throws Exception {
        Pipe pipe = Pipe.open();
        interruptDuring("read", () -> pipe.source().read(ByteBuffer.allocate(1)));
        System.out.println("the channel is open: " + pipe.source().isOpen());

        Selector selector = Selector.open();
        interruptDuring("select", selector::select);
        System.out.println("the selector is open: " + selector.isOpen());
    }
}
