import java.lang.management.ClassLoadingMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.lang.management.PlatformManagedObject;
import java.lang.management.RuntimeMXBean;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;

/** Calls each method of the beans that takes no argument, and names those that throw. */
public class Beans {
    public static void main(String[] args) throws IllegalAccessException {
        System.out.println(ManagementFactory.getRuntimeMXBean().getInputArguments());
        for (Class<? extends PlatformManagedObject> type :
             List.of(RuntimeMXBean.class, ThreadMXBean.class, MemoryMXBean.class, ClassLoadingMXBean.class)) {
            for (Method method : type.getMethods()) {
                try {
                    if (method.getParameterCount() == 0)
                        method.invoke(ManagementFactory.getPlatformMXBean(type));
                } catch (InvocationTargetException e) {
                    System.out.println(method.getName() + ": " + e.getCause().getClass().getSimpleName());
                }
            }
        }
    }
}
