// Weak and phantom references are cleared and queued once their referent is unreachable, and not before.
// flags: -Xmx32m
// gc-stress: yes
import java.lang.ref.*;

public class WeakReferences {
    static Object strong;

    static class Watched extends WeakReference<Object> {
        int clearCalls;
        Watched(Object referent, ReferenceQueue<Object> queue) { super(referent, queue); }
        @Override public void clear() { clearCalls++; super.clear(); }
    }

    static void hold(String text) { strong = new StringBuilder(text); }
    static Watched weakTo(ReferenceQueue<Object> queue) { return new Watched(strong, queue); }
    static Reference<Object> phantomTo(ReferenceQueue<Object> queue) { return new PhantomReference<>(strong, queue); }
    static String peek(Reference<?> reference) { return String.valueOf(reference.get()); }

    static Reference<?> await(ReferenceQueue<Object> queue) throws InterruptedException {
        System.gc();
        return queue.remove();
    }

    public static void main(String[] args) throws Exception {
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        hold("first");
        Watched weak = weakTo(queue);
        System.gc();
        System.out.println("while held: " + peek(weak) + ", queue " + queue.poll());
        strong = null;
        System.out.println("queued " + (await(queue) == weak) + ": " + peek(weak) + ", clear calls " + weak.clearCalls);

        hold("second");
        Reference<Object> phantom = phantomTo(queue);
        System.out.println("phantom: " + peek(phantom) + ", empty " + phantom.refersTo(null));
        strong = null;
        System.out.println("queued " + (await(queue) == phantom) + ", empty " + phantom.refersTo(null));

        hold("third");
        Watched manual = weakTo(queue);
        System.out.println("enqueue " + manual.enqueue() + " " + manual.enqueue() + ": " + peek(manual)
            + ", clear calls " + manual.clearCalls + ", polled " + (queue.poll() == manual));

        Reference<?>[] cache = new Reference<?>[200];
        for (int i = 0; i < cache.length; i++) cache[i] = new SoftReference<>(new byte[400_000]);
        int kept = 0;
        for (Reference<?> entry : cache) if (!entry.refersTo(null)) kept++;
        System.out.println("soft references gave way: " + (kept < cache.length));
    }
}
