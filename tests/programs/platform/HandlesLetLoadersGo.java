// A class loader can be collected after its classes have been called through method handles and reflection.
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;

public class HandlesLetLoadersGo {
    public static class Plugin {}

    static WeakReference<ClassLoader> useAndDrop() throws Throwable {
        var loader = new URLClassLoader(new URL[] {Plugin.class.getResource("/")}, null);
        Class<?> plugin = loader.loadClass(Plugin.class.getName());
        plugin.getConstructor().newInstance();
        MethodHandles.publicLookup().findConstructor(plugin, MethodType.methodType(void.class)).invoke();
        return new WeakReference<>(loader);
    }

    public static void main(String[] arguments) throws Throwable {
        WeakReference<ClassLoader> loader = useAndDrop();
        System.gc();
        System.out.println("collected: " + (loader.get() == null));
    }
}
