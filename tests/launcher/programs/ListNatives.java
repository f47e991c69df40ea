import java.lang.invoke.MethodType;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** Prints the class, name and descriptor of each native method of java.base. */
public class ListNatives {
    public static void main(String[] arguments) throws Exception {
        try (ModuleReader base = ModuleFinder.ofSystem().find("java.base").orElseThrow().open()) {
            for (String file : base.list().filter(name -> name.endsWith(".class") && name.contains("/")).toList()) {
                String name = file.substring(0, file.length() - ".class".length());
                for (Method method : Class.forName(name.replace('/', '.'), false, null).getDeclaredMethods()) {
                    if (Modifier.isNative(method.getModifiers())) {
                        MethodType type = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
                        System.out.println(name + " " + method.getName() + " " + type.toMethodDescriptorString());
                    }
                }
            }
        }
    }
}
