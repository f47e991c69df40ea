import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.reflect.InvocationTargetException;
import java.util.concurrent.Callable;

/** Classes at and past the limits. Prints each one's result or error; with an argument, the time as well. */
public class Extremes extends ClassBytes {
    static final int NOP = 0, NULL = 1, ZERO = 3, ONE = 4, LDC_W = 19, ILOAD = 21, ALOAD = 25, ISTORE = 54, ASTORE = 58,
            POP = 87, DUP2 = 92, IADD = 96, IINC = 132, GOTO = 167, JSR = 168, RET = 169, TABLESWITCH = 170,
            IRETURN = 172, RETURN = 177, INVOKESTATIC = 184, ATHROW = 191, WIDE = 196, MOST = 65535;

    final Bytes code = new Bytes(), handlers = new Bytes();

    Bytes collect() { return code.u1(INVOKESTATIC).u2(methodRef("java/lang/System", "gc", "()V")); }

    Object run(int stack, int locals, Bytes... attributes) throws Exception {
        return method("run", "()I", stack, locals, code, handlers, attributes).define().getMethod("run").invoke(null);
    }

    Object longestMethod() throws Exception {
        code.u1(ZERO);
        while (code.size() < MOST - 5) code.u1(ONE, IADD);
        collect().u1(IRETURN);
        return run(2, 0);
    }

    Object mostConstants() throws Exception {
        while (constants < MOST - 4) constant(new Bytes().u1(3).u4(constants));
        code.u1(LDC_W).u2(constants).u1(IRETURN);
        return run(1, 0);
    }

    Object mostFields() {
        for (int i = 0; i < MOST; i++) field("f" + i / 2, i % 2 == 0 ? "I" : "Ljava/lang/Object;");
        return define().getDeclaredFields().length;
    }

    Object mostMethods() {
        for (int i = 0; i < MOST; i++) method("m" + i / 2, i % 2 == 0 ? "()V" : "(I)V", 0, 1, new Bytes().u1(RETURN), handlers);
        return define().getDeclaredMethods().length;
    }

    Object mostHandlers(boolean dead) throws Exception {
        if (dead) collect().u1(ONE, IRETURN);
        int start = code.size();
        while (code.size() < MOST - 6) code.u1(NOP);
        collect().u1(ONE, IRETURN, ATHROW);
        for (int i = 0; i < MOST; i++) handlers.u2(start, MOST - 1, MOST - 1, 0);
        return run(1, 0);
    }

    Object manyTryBlocks() throws Exception {
        code.u1(ZERO, ISTORE, 0);
        while (code.size() < MOST - 20) {
            handlers.u2(code.size(), code.size() + 2, code.size() + 2, 0);
            code.u1(NULL, ATHROW, ASTORE, 1, IINC, 0, 1);
        }
        collect().u1(ILOAD, 0, IRETURN);
        return run(1, 2);
    }

    Object locals(int highest) throws Exception {
        for (int i = 0; i < 13000; i++) code.u1(NULL, WIDE, ASTORE).u2(highest - i);
        collect().u1(ONE, IRETURN);
        return run(1, MOST);
    }

    Object deepestStack() throws Exception {
        code.u1(NULL, NULL);
        for (int i = 0; i < 32000; i++) code.u1(DUP2);
        collect().u1(ONE, IRETURN);
        return run(MOST, 0);
    }

    Object mostCases() throws Exception {
        int cases = 10900, end = 16 + 4 * cases;
        code.u1(ONE, TABLESWITCH, 0, 0).u4(end - 1).u4(0).u4(cases - 1);
        for (int i = 0; i < cases; i++) code.u4(end - 1 + 2 * i);
        for (int i = 0; i < cases; i++) code.u1(ZERO + i % 2, IRETURN);
        return run(1, 0);
    }

    Object tooManyArguments() throws Exception {
        String descriptor = "(" + "I".repeat(254) + ")V";
        int callee = method("take", descriptor, 0, 254, new Bytes().u1(RETURN), handlers).methodRef("Made", "take", descriptor);
        for (int call = 0; call < 400; call++) {
            code.u1(ONE, ONE);
            for (int i = 1; i < 127; i++) code.u1(DUP2);
            code.u1(INVOKESTATIC).u2(callee);
        }
        code.u1(ONE, IRETURN);
        return run(254, 0);
    }

    /** Nothing verifies the code after this jsr, so nothing may trust it. */
    Object endlessSubroutine() throws Exception {
        code.u1(JSR).u2(7).u1(POP, POP, NOP, NOP, POP);
        collect().u1(ONE, IRETURN);
        return run(1, 0);
    }

    Object subroutineChangesOperand() throws Exception {
        code.u1(NULL, JSR).u2(7);
        collect().u1(IRETURN, ASTORE, 0, POP, ONE, RET, 0);
        return run(2, 1);
    }

    Object damagedStackMap() throws Exception {
        version = 52;
        code.u1(ONE, IRETURN);
        return run(1, 0, attribute("StackMapTable", new Bytes().u2(1).u1(200).u2(0)));
    }

    Object handlerInsideInstruction() throws Exception {
        collect().u1(ONE, IRETURN, ATHROW);
        handlers.u2(1, 4, 5, 0);
        return run(1, 0);
    }

    /** On demand, each class loads its superclass from inside its own definition. */
    static Object superclasses(int depth, boolean onDemand) throws Exception {
        Loader loader = new Loader() {
            @Override
            protected Class<?> findClass(String name) {
                int level = Integer.parseInt(name.substring(1));
                return define(new ClassBytes(name, level == 1 ? "java/lang/Object" : "C" + (level - 1)).toByteArray());
            }
        };
        for (int level = 1; level < depth && !onDemand; level++) loader.loadClass("C" + level);
        return Class.forName("C" + depth, true, loader).getName();
    }

    @Retention(RetentionPolicy.RUNTIME)
    public @interface Nest {}

    Object annotations(int depth) {
        Bytes nest = new Bytes().u2(1);
        for (int i = 0; i < depth; i++) nest.u2(text("LExtremes$Nest;"), 1, text("value")).u1('@');
        attributes.add(attribute("RuntimeVisibleAnnotations", nest.u2(text("LExtremes$Nest;"), 0)));
        return define().getAnnotations().length;
    }

    static boolean timed;

    static void show(String name, Callable<Object> test) {
        long start = System.nanoTime();
        Object result;
        try {
            result = test.call();
        } catch (Throwable thrown) {
            result = (thrown instanceof InvocationTargetException ? thrown.getCause() : thrown).getClass().getSimpleName();
        }
        System.out.println(name + ": " + result + (timed ? " in " + (System.nanoTime() - start) / 1000000 + " ms" : ""));
    }

    public static void main(String[] args) {
        timed = args.length > 0;
        show("longest method", new Extremes()::longestMethod);
        show("most constants", new Extremes()::mostConstants);
        show("most fields", new Extremes()::mostFields);
        show("most methods", new Extremes()::mostMethods);
        show("most handlers", () -> new Extremes().mostHandlers(false));
        show("most handlers, of dead code", () -> new Extremes().mostHandlers(true));
        show("many try blocks", new Extremes()::manyTryBlocks);
        show("most locals", () -> new Extremes().locals(65530));
        show("too many locals", () -> new Extremes().locals(65534));
        show("deepest stack", new Extremes()::deepestStack);
        show("most cases", new Extremes()::mostCases);
        show("too many arguments", new Extremes()::tooManyArguments);
        show("endless subroutine", new Extremes()::endlessSubroutine);
        show("subroutine changes an operand", new Extremes()::subroutineChangesOperand);
        show("damaged stack map", new Extremes()::damagedStackMap);
        show("handler inside an instruction", new Extremes()::handlerInsideInstruction);
        show("100 superclasses on demand", () -> superclasses(100, true));
        show("50000 superclasses on demand", () -> superclasses(50000, true));
        show("1000 superclasses", () -> superclasses(1000, false));
        show("50000 superclasses", () -> superclasses(50000, false));
        show("100 nested annotations", () -> new Extremes().annotations(100));
        show("200000 nested annotations", () -> new Extremes().annotations(200000));
    }
}
