// Touching a mapped file beyond its new end throws InternalError. HotSpot's arrives at some later moment.
// bobbin: only
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;

import static java.nio.file.StandardOpenOption.*;

public class TruncatedMapping {
    public static void main(String[] arguments) throws Exception {
        try (FileChannel file = FileChannel.open(Path.of("mapped"), CREATE, READ, WRITE, DELETE_ON_CLOSE)) {
            MappedByteBuffer bytes = file.map(FileChannel.MapMode.READ_WRITE, 0, 1 << 20);
            bytes.put(0, (byte) 7);
            file.truncate(1);
            List<Runnable> accesses = List.of(() -> bytes.get(1 << 19), () -> bytes.putLong(1 << 19, 1),
                () -> bytes.get(0, new byte[1 << 19]), () -> bytes.put(0, new byte[1 << 19]));
            for (Runnable access : accesses) {
                try {
                    access.run();
                } catch (InternalError e) {
                    System.out.println(e.getMessage());
                }
            }
            System.out.println("what is left: " + bytes.get(0));
        }
    }
}
