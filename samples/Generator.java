import bobbin.Continuation;

/** A recursive walk becomes an iterator: it yields each move from deep inside the recursion. */
public class Generator {
    static String move;

    static void hanoi(int discs, char from, char to, char spare) {
        if (discs == 0) return;
        hanoi(discs - 1, from, spare, to);
        move = from + " to " + to;
        Continuation.yield();
        hanoi(discs - 1, spare, to, from);
    }

    public static void main(String[] args) {
        Continuation moves = new Continuation(() -> hanoi(3, 'A', 'C', 'B'));
        for (moves.run(); !moves.isDone(); moves.run()) System.out.println(move);
    }
}
