import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;

/** ThreadMXBean tells what a thread waits for, who holds that, and how much processor time each has used. */
public class ThreadBean {
    @SuppressWarnings("deprecation")
    public static void main(String[] args) {
        ThreadMXBean bean = ManagementFactory.getThreadMXBean();
        Thread visitor = new Thread(() -> {
            synchronized (ThreadBean.class) {}
        }, "visitor");
        synchronized (ThreadBean.class) {
            visitor.start();
            while (visitor.getState() != Thread.State.BLOCKED) Thread.yield();
            ThreadInfo info = bean.getThreadInfo(visitor.getId());
            System.out.println(info.getThreadName() + " is " + info.getThreadState() + " on a "
                               + info.getLockInfo().getClassName() + " that " + info.getLockOwnerName() + " holds");
            System.out.println("main has used more processor time: "
                               + (bean.getCurrentThreadCpuTime() > bean.getThreadCpuTime(visitor.getId())));
        }
    }
}
