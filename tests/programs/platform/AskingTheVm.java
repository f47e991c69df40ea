// What libraries and language runtimes ask of the VM as they start.
// flags: -Dgiven=yes -XX:-ShowCodeDetailsInExceptionMessages
import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;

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
            ModuleFinder again = new ModuleFinder() {
                public Optional<ModuleReference> find(String name) {
                    return name.equals("jdk.jartool") ? ModuleFinder.ofSystem().find(name) : Optional.empty();
                }

                public Set<ModuleReference> findAll() { return Set.of(find("jdk.jartool").get()); }
            };
            var graph = ModuleLayer.boot().configuration().resolve(again, ModuleFinder.of(), Set.of("jdk.jartool"));
            ModuleLayer.boot().defineModules(graph, name -> ClassLoader.getSystemClassLoader());
        } catch (LayerInstantiationException e) {
            System.out.println("a loader has one module of a name");
        }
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
