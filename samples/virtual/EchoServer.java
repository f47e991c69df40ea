import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** A virtual thread for each connection, in plain blocking code, and 200 clients to try it. Needs JDK 21 or 25. */
public class EchoServer {
    static final int CLIENTS = 200;

    static long echo(Socket peer) throws IOException {
        try (peer) {
            return peer.getInputStream().transferTo(peer.getOutputStream());
        }
    }

    static boolean call(ServerSocket server, String message) throws IOException {
        try (Socket socket = new Socket(server.getInetAddress(), server.getLocalPort())) {
            socket.getOutputStream().write(message.getBytes());
            socket.shutdownOutput();
            return new String(socket.getInputStream().readAllBytes()).equals(message);
        }
    }

    public static void main(String[] args) throws Exception {
        try (ServerSocket server = new ServerSocket(0, CLIENTS, InetAddress.getLoopbackAddress());
                ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            List<Future<Boolean>> calls = new ArrayList<>();
            for (int i = 0; i < CLIENTS; i++) {
                String message = "hello " + i;
                calls.add(threads.submit(() -> call(server, message)));
            }
            for (int i = 0; i < CLIENTS; i++) {
                Socket peer = server.accept();
                threads.submit(() -> echo(peer));
            }
            int echoed = 0;
            for (Future<Boolean> call : calls) echoed += call.get() ? 1 : 0;
            System.out.println(echoed + " messages came back");
        }
    }
}
