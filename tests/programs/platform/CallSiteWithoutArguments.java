// A call site that the library links, and that has no argument, reaches its target whatever the caller's frame holds.
import java.io.*;
import java.lang.invoke.*;

public class CallSiteWithoutArguments extends ClassLoader {
    public static CallSite link(MethodHandles.Lookup caller, String name, MethodType type) {
        return new ConstantCallSite(MethodHandles.constant(int.class, 14));
    }

    static void shorts(DataOutputStream out, int... values) throws IOException { for (int v : values) out.writeShort(v); }

    /** A class whose method `static int ask(long)` is one invokedynamic. */
    static byte[] asker() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        String[] texts = {"Asker", "java/lang/Object", "CallSiteWithoutArguments", "link",
            MethodType.methodType(CallSite.class, MethodHandles.Lookup.class, String.class, MethodType.class).descriptorString(),
            "ask", "(J)I", "()I", "Code", "BootstrapMethods"};
        int[][] entries = {/* 11 */ {7, 1}, {7, 2}, {7, 3}, /* 14 */ {12, 4, 5}, {10, 13, 14}, /* 16 */ {12, 6, 8}, {18, 0, 16}};
        shorts(out, 0xCAFE, 0xBABE, 0, 52, 19);
        for (String text : texts) { out.write(1); out.writeUTF(text); }
        for (int[] entry : entries) { out.write(entry[0]); shorts(out, java.util.Arrays.copyOfRange(entry, 1, entry.length)); }
        out.write(new byte[] {/* 18: REF_invokeStatic */ 15, 6, 0, 15});
        shorts(out, 0x21, 11, 12, 0, 0, /* one method */ 1, 9, 6, 7, 1, /* Code */ 9, 0, 18, 1, 2, 0, 6);
        out.write(new byte[] {/* invokedynamic */ (byte) 186, 0, 17, 0, 0, /* ireturn */ (byte) 172});
        shorts(out, 0, 0, /* BootstrapMethods */ 1, 10, 0, 6, 1, 18, 0);
        return bytes.toByteArray();
    }

    public static void main(String[] args) throws Exception {
        byte[] bytes = asker();
        var ask = new CallSiteWithoutArguments().defineClass("Asker", bytes, 0, bytes.length).getMethod("ask", long.class);
        for (int i = 0; i < 3; i++) System.out.println(ask.invoke(null, 8L));
    }
}
