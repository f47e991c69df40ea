// What libraries and language runtimes ask of the VM as they start.
// flags: -Dgiven=yes -XX:-ShowCodeDetailsInExceptionMessages
import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.lang.reflect.Proxy;
import java.util.Arrays;

public class AskingTheVm {
    public static void main(String[] arguments) {
        System.out.println(ManagementFactory.getRuntimeMXBean().getInputArguments().contains("-Dgiven=yes"));
        System.gc();
        System.out.println("a heap pool has survivors: " + ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getType() == MemoryType.HEAP && pool.getMemoryManagerNames().length > 0)
            .anyMatch(pool -> pool.getCollectionUsage().getUsed() > 0 && pool.getPeakUsage().getUsed() > 0));
        Proxy.newProxyInstance(null, new Class<?>[] {Runnable.class}, (proxy, method, values) -> null);
        System.out.println("a package is null: " + Arrays.asList(Package.getPackages()).contains(null));
        try {
            ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).getVMOption("Absent");
        } catch (IllegalArgumentException e) {
            System.out.println(e.getMessage());
        }
        try {
            ((Object) null).hashCode();
        } catch (NullPointerException e) {
            System.out.println("message: " + e.getMessage());
        }
    }
}
