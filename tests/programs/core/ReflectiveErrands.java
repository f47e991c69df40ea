import java.util.ArrayList;
import java.util.EnumSet;

/** The library's own reflection takes a quicker route, which a program must not be able to tell from the usual one. */
public class ReflectiveErrands {
    enum Suit { CLUBS, HEARTS }

    static Throwable here() {
        return new Throwable();
    }

    static boolean showsNativeAccessor(Object made) {
        for (StackTraceElement frame : ((Throwable) made).getStackTrace())
            if (frame.getClassName().endsWith("$NativeAccessor"))
                return true;
        return false;
    }

    public static void main(String[] args) throws Exception {
        System.out.println(EnumSet.allOf(Suit.class));
        System.out.println(ArrayList.class.getConstructor().newInstance());
        try {
            ArrayList.class.getConstructor().newInstance("one too many");
        } catch (IllegalArgumentException e) {
            System.out.println("refused");
        }
        System.out.println(showsNativeAccessor(ReflectiveErrands.class.getDeclaredMethod("here").invoke(null)));
        System.out.println(showsNativeAccessor(RuntimeException.class.getConstructor().newInstance()));
    }
}
