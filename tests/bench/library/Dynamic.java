import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Optional;
import java.util.function.Function;

/** Exceptions, lambdas, pattern switches, reflection and method handles. */
class Dynamic {
    private int balance;

    int deposit(int amount) { return balance += amount; }

    static int failAtDepth(int depth, int value) {
        if (depth > 0) return failAtDepth(depth - 1, value) + 1;
        if (value % 4 != 0) throw new IllegalStateException("refused");
        return value;
    }

    // rounds: 100
    static long exceptions() {
        long total = 0;
        for (int i = 0; i < 5000; i++) {
            try {
                total += failAtDepth(i % 8, i);
            } catch (IllegalStateException refusal) {
                total += refusal.getMessage().length();
            }
        }
        return total;
    }

    // rounds: 50
    static long lambdas() {
        long total = 0;
        for (int i = 0; i < 10_000; i++) {
            int offset = i;
            Function<Integer, Integer> add = value -> value + offset;
            total += Optional.of(i).map(add.andThen(Integer::reverse)).filter(value -> value > 0).orElse(1);
        }
        return total;
    }

    sealed interface Term {}

    record Literal(int value) implements Term {}

    record Negation(Term operand) implements Term {}

    record Addition(Term left, Term right) implements Term {}

    static int evaluate(Term term) {
        return switch (term) {
            case Literal(int value) -> value;
            case Negation(Term operand) -> -evaluate(operand);
            case Addition(Term left, Term right) -> evaluate(left) + 3 * evaluate(right);
        };
    }

    // rounds: 250
    static long patternSwitch() {
        Term term = new Literal(7);
        for (int i = 0; i < 12; i++) term = new Addition(term, new Negation(term));
        return evaluate(term);
    }

    // rounds: 77
    static long reflection() throws ReflectiveOperationException {
        Method deposit = Dynamic.class.getDeclaredMethod("deposit", int.class);
        Field balance = Dynamic.class.getDeclaredField("balance");
        long total = 0;
        for (int i = 0; i < 500; i++) {
            Dynamic account = Dynamic.class.getDeclaredConstructor().newInstance();
            for (int j = 0; j < 5; j++) total += (Integer) deposit.invoke(account, i) + balance.getInt(account);
        }
        return total;
    }

    // rounds: 120
    static long methodHandles() throws Throwable {
        MethodHandle deposit =
            MethodHandles.lookup().findVirtual(Dynamic.class, "deposit", MethodType.methodType(int.class, int.class));
        Dynamic account = new Dynamic();
        MethodHandle twice = MethodHandles.filterReturnValue(deposit.bindTo(account), deposit.bindTo(new Dynamic()));
        long total = 0;
        for (int i = 0; i < 10_000; i++) total += (int) deposit.invokeExact(account, i) + (int) twice.invokeExact(i);
        return total;
    }
}
