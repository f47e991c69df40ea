/** Keeps about 500 MB live, in small objects with gaps between them. Prints a digest, then a full collection's ms. */
public class Pause {
    record Entry(Entry next, long key, int[] payload) {} // 32 bytes, and 80 for the payload.

    static Entry chain(int length) {
        Entry head = null;
        for (int i = 0; i < length; i++) head = new Entry(head, i, new int[16]);
        return head;
    }

    public static void main(String[] args) {
        Entry[] chains = new Entry[50_000];
        for (int i = 0; i < chains.length; i++) chains[i] = chain(100);
        System.gc();
        for (int i = 0; i < chains.length; i += 10) chains[i] = null; // So that the survivors have to move.
        long start = System.nanoTime();
        System.gc();
        long pause = System.nanoTime() - start, total = 0;
        for (Entry chain : chains)
            for (Entry entry = chain; entry != null; entry = entry.next()) total += entry.key();
        System.out.println(total + " " + pause / 1e6);
    }
}
