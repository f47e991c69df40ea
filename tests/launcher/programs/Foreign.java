import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Arrays;

/** Calls the C library through java.lang.foreign: a heap argument, a struct result, errno and an upcall. JDK 25. */
public class Foreign {
    static final Linker LINKER = Linker.nativeLinker();

    static MethodHandle function(String name, FunctionDescriptor type, Linker.Option... options) {
        return LINKER.downcallHandle(LINKER.defaultLookup().find(name).orElseThrow(), type, options);
    }

    static int compare(MemorySegment left, MemorySegment right) {
        return Integer.compare(left.reinterpret(4).get(JAVA_INT, 0), right.reinterpret(4).get(JAVA_INT, 0));
    }

    public static void main(String[] arguments) throws Throwable {
        try (Arena arena = Arena.ofShared()) {
            MethodHandle strlen = function("strlen", FunctionDescriptor.of(JAVA_LONG, ADDRESS), Linker.Option.critical(true));
            System.out.println((long) strlen.invokeExact(MemorySegment.ofArray("bobbin\0".getBytes()).asSlice(1)));

            MemoryLayout pair = MemoryLayout.structLayout(JAVA_INT, JAVA_INT);
            MethodHandle div = function("div", FunctionDescriptor.of(pair, JAVA_INT, JAVA_INT));
            MemorySegment quotient = (MemorySegment) div.invokeExact((SegmentAllocator) arena, 17, 5);
            System.out.println(Arrays.toString(quotient.toArray(JAVA_INT)));

            MemorySegment state = arena.allocate(Linker.Option.captureStateLayout());
            MethodHandle close =
                    function("close", FunctionDescriptor.of(JAVA_INT, JAVA_INT), Linker.Option.captureCallState("errno"));
            System.out.println((int) close.invokeExact(state, -1) + " " + state.get(JAVA_INT, 0));

            FunctionDescriptor order = FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS);
            MethodHandle compare = MethodHandles.lookup().findStatic(Foreign.class, "compare", order.toMethodType());
            MemorySegment numbers = arena.allocateFrom(JAVA_INT, 3, 1, 2);
            function("qsort", FunctionDescriptor.ofVoid(ADDRESS, JAVA_LONG, JAVA_LONG, ADDRESS))
                    .invokeExact(numbers, 3L, 4L, LINKER.upcallStub(compare, order, arena));
            System.out.println(Arrays.toString(numbers.toArray(JAVA_INT)));
        }
    }
}
