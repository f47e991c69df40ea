// jdk: 25
import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.*;
import java.util.concurrent.locks.LockSupport;

/** The library's own thread dump shows an unmounted virtual thread, with its lock and its blocker. */
public class VirtualThreadDump {
    static synchronized void hold() { LockSupport.park(new StringBuilder()); }

    public static void main(String[] args) throws Exception {
        Thread thread = Thread.ofVirtual().name("holder").start(VirtualThreadDump::hold);
        while (thread.getState() != Thread.State.WAITING) Thread.yield();
        Path folder = Files.createTempDirectory("dump"), file = folder.resolve("threads");
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                .dumpThreads(file.toString(), HotSpotDiagnosticMXBean.ThreadDumpFormat.TEXT_PLAIN);
        String dump = Files.readString(file);
        Files.delete(file);
        Files.delete(folder);
        for (String part : new String[] {"\"holder\" virtual WAITING", "parking to wait for <java.lang.StringBuilder",
                "VirtualThreadDump.hold(", "locked <java.lang.Class"}) {
            System.out.println(part + " " + dump.contains(part));
        }
    }
}
