// Reflection describes classes and members, reads and writes fields, and calls methods and constructors.
// gc-stress: yes
import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.Callable;

public class ReflectionBasics {
    public static class Account<T extends Number> implements Comparable<Account<T>> {
        protected static int opened = 3;
        private volatile long balance;
        public Map<String, ? extends List<T>> history;
        public Account(long balance) { this.balance = balance; }
        private double interest(double rate, int years) { return balance * rate * years; }
        public void withdraw(long... amounts) throws IllegalStateException { throw new IllegalStateException("no " + amounts[0]); }
        @Override public int compareTo(Account<T> other) { return Long.compare(balance, other.balance); }
    }
    enum Colour { RED, GREEN }

    static void show(Callable<Object> action) {
        try {
            System.out.println(action.call());
        } catch (InvocationTargetException e) {
            System.out.println("target threw " + e.getCause());
        } catch (Exception e) {
            System.out.println(e.getClass().getName());
        }
    }

    public static void main(String[] args) throws Exception {
        class Local { }
        for (Class<?> c : List.of(Account.class, Colour.class, Local.class, int.class, void.class, Colour[][].class, Runnable.class)) {
            System.out.println(c.getName() + " | " + c.getSimpleName() + " | " + c.getCanonicalName() + " | " + Modifier.toString(c.getModifiers())
                + " | " + c.getSuperclass() + " | " + c.getDeclaringClass() + " | " + c.getEnclosingMethod() + " | " + c.getModule().getName());
        }
        Arrays.stream(Account.class.getDeclaredFields()).map(Field::toGenericString).sorted().forEach(System.out::println);
        Arrays.stream(Account.class.getDeclaredMethods()).map(m -> m.toGenericString() + (m.isBridge() ? " bridge" : ""))
            .sorted().forEach(System.out::println);

        Object account = Account.class.getConstructor(long.class).newInstance(200);
        Field balance = Account.class.getDeclaredField("balance");
        balance.setLong(account, balance.getLong(account) + 50);
        Method interest = Account.class.getDeclaredMethod("interest", double.class, int.class);
        show(() -> balance.get(account) + " " + Account.class.getDeclaredField("opened").get(null));
        show(() -> interest.invoke(account, 0.5, 3));
        show(() -> interest.invoke(account, "half", 3));
        show(() -> Account.class.getMethod("withdraw", long[].class).invoke(account, new long[] {9}));
        show(() -> Account.class.getMethod("interest"));
        show(() -> Class.forName("no.such.Type"));
        show(() -> Class.forName("[[Ljava.lang.String;").getComponentType());
        show(() -> Arrays.deepToString((Object[]) Array.newInstance(int.class, 2, 1)) + " " + Enum.valueOf(Colour.class, "GREEN"));
        show(() -> String.class.getDeclaredField("value").trySetAccessible());
    }
}
