// An old class file using swap, every dup form, wide, goto_w and jsr/ret computes the right values.
// gc-stress: yes
import java.io.*;

public class RareInstructions extends ClassLoader {
    static final int NOP = 0, BIPUSH = 16, ILOAD = 21, ILOAD_0 = 26, ISTORE = 54, ASTORE_1 = 76, POP = 87, POP2 = 88, DUP = 89,
        DUP_X1 = 90, DUP_X2 = 91, DUP2 = 92, DUP2_X1 = 93, DUP2_X2 = 94, SWAP = 95, IINC = 132, JSR = 168, RET = 169,
        IRETURN = 172, INVOKESTATIC = 184, WIDE = 196, GOTO_W = 200;

    /** Folds the top two stack values into one, so a whole stack reads as decimal digits, bottom first. */
    public static int join(int below, int top) { return Integer.parseInt(below + "" + top); }

    public static void main(String[] args) throws Exception {
        String[] names = {"nop", "pop", "pop2", "dup", "dup_x1", "dup_x2", "dup2", "dup2_x1", "dup2_x2", "swap"};
        int[] opcodes = {NOP, POP, POP2, DUP, DUP_X1, DUP_X2, DUP2, DUP2_X1, DUP2_X2, SWAP};
        int[] depthAfter = {4, 3, 2, 5, 5, 5, 6, 6, 6, 4};
        LinkageErrors.Writer w = new LinkageErrors.Writer();
        char join = w.ref(10, "RareInstructions", "join", "(II)I");
        for (int i = 0; i < names.length; i++) {
            var code = new java.util.ArrayList<Object>(java.util.List.of(BIPUSH, 1, BIPUSH, 2, BIPUSH, 3, ILOAD_0, opcodes[i]));
            for (int n = 1; n < depthAfter[i]; n++) code.addAll(java.util.List.of(INVOKESTATIC, join));
            code.add(IRETURN);
            w.method(9, names[i], "(I)I", 6, 1, code.toArray());
        }
        w.method(9, "wide", "(I)I", 1, 400,
            ILOAD_0, WIDE, ISTORE, (char) 300, WIDE, IINC, (char) 300, (char) -2000, WIDE, ILOAD, (char) 300, IRETURN);
        w.method(9, "goto_w", "(I)I", 1, 1,
            /* 0 */ GOTO_W, 0, 0, 0, 7, /* 5 */ ILOAD_0, IRETURN, /* 7 */ IINC, 0, 50, /* 10 */ GOTO_W, -1, -1, -1, -5);
        w.method(9, "jsr", "(I)I", 1, 2,
            /* 0 */ JSR, (char) 8, /* 3 */ JSR, (char) 5, /* 6 */ ILOAD_0, IRETURN, /* 8 */ ASTORE_1, IINC, 0, 100, RET, 1);
        char collect = w.ref(10, "java/lang/System", "gc", "()V");
        w.method(9, "last_jsr", "(I)I", 1, 1,
            /* 0 */ GOTO_W, 0, 0, 0, 11, /* 5 */ POP, INVOKESTATIC, collect, ILOAD_0, IRETURN, /* 11 */ JSR, (char) -6, NOP);
        byte[] bytes = w.finish(46, 0x21, "Rare", "java/lang/Object");
        Class<?> rare = new RareInstructions().defineClass("Rare", bytes, 0, bytes.length);
        for (String name : (String.join(" ", names) + " wide goto_w jsr last_jsr").split(" ")) {
            System.out.println(name + " " + rare.getMethod(name, int.class).invoke(null, 4));
        }
    }
}
