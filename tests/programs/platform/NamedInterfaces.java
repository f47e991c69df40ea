// Every receiver of an invokeinterface must implement the interface that it names, however many the site has seen.
import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.*;

public class NamedInterfaces extends ClassLoader {
    static final int ALOAD_0 = 42, INVOKEINTERFACE = 185, ARETURN = 176, INTERFACE_METHOD = 11;

    public static void main(String[] args) throws Exception {
        LinkageErrors.Writer w = new LinkageErrors.Writer();
        // List only inherits stream() from Collection, which a set implements too.
        char stream = w.ref(INTERFACE_METHOD, "java/util/List", "stream", "()Ljava/util/stream/Stream;");
        w.method(9, "call", "(Ljava/lang/Object;)Ljava/lang/Object;", 1, 1, ALOAD_0, INVOKEINTERFACE, stream, 1, 0, ARETURN);
        byte[] bytes = w.finish(52, 0x21, "Caller", "java/lang/Object");
        Method call = new NamedInterfaces().defineClass("Caller", bytes, 0, bytes.length).getMethod("call", Object.class);

        List<Collection<Object>> receivers = List.of(new ArrayList<>(), new HashSet<>(), new LinkedList<>(), new Vector<>(),
            new Stack<>(), new CopyOnWriteArrayList<>(), Collections.emptyList(), new TreeSet<>(), new HashSet<>());
        for (Collection<Object> receiver : receivers) {
            receiver.stream();
            try {
                System.out.println(receiver.getClass().getName() + " " + (call.invoke(null, receiver) != null));
            } catch (InvocationTargetException e) {
                System.out.println(e.getCause());
            }
        }
    }
}
