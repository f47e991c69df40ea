// jdk: 21
// flags: -Djdk.virtualThreadScheduler.parallelism=1 -Djdk.virtualThreadScheduler.maxPoolSize=1
import java.net.*;
import java.util.Arrays;
import java.util.concurrent.*;

/** Blocking socket calls release the one carrier. A stack trace shows a virtual thread's frames and no others. */
public class VirtualSocketsAndTraces {
    static volatile boolean spinning, stop;

    static void show(StackTraceElement[] trace) {
        System.out.println(Arrays.stream(trace).map(StackTraceElement::getMethodName)
                .filter(name -> name.matches("spin|serve|runContinuation|runWorker")).toList());
    }

    static void spin() {
        show(new Throwable().getStackTrace());
        show(StackWalker.getInstance().walk(frames -> frames.map(f -> f.toStackTraceElement()).toArray(StackTraceElement[]::new)));
        spinning = true;
        while (!stop) Thread.onSpinWait();
    }

    static Void serve(ServerSocket server) throws Exception {
        try (Socket peer = server.accept()) {
            peer.getOutputStream().write(peer.getInputStream().read() + 1);
        }
        return null;
    }

    public static void main(String[] args) throws Exception {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor()) {
            Thread serving = Thread.startVirtualThread(new FutureTask<>(() -> serve(server)));
            while (serving.getState() != Thread.State.WAITING) Thread.yield();
            show(serving.getStackTrace());
            System.out.println(executor.submit(() -> {
                try (Socket socket = new Socket(server.getInetAddress(), server.getLocalPort())) {
                    socket.getOutputStream().write(41);
                    return socket.getInputStream().read();
                }
            }).get());
        }
        Thread spinner = Thread.startVirtualThread(VirtualSocketsAndTraces::spin);
        while (!spinning) Thread.yield();
        show(spinner.getStackTrace());
        stop = true;
        spinner.join();
    }
}
