/** One kind of instruction at a time, to show where a change to the interpreter tells. */
class Kernels {
    static int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

    // rounds: 56
    static long calls() { return fibonacci(27); }

    interface Measured {
        int area();
    }

    abstract static class Figure implements Measured {
        int size = 3;

        abstract int grow(int amount);
    }

    static class Square extends Figure {
        public int area() { return size * size; }

        int grow(int amount) { return size += amount; }
    }

    static class Triangle extends Figure {
        public int area() { return size * size >> 1; }

        int grow(int amount) { return size += 2 * amount; }
    }

    static class Line extends Figure {
        public int area() { return size & 1; }

        int grow(int amount) { return size ^= amount; }
    }

    static Figure[] figures() {
        return new Figure[] {new Square(), new Triangle(), new Square(), new Line(), new Line(), new Triangle()};
    }

    // rounds: 67
    static long virtualDispatch() {
        Figure[] figures = figures();
        long total = 0;
        for (int i = 0; i < 50_000; i++)
            for (Figure figure : figures) total += figure.grow(i);
        return total;
    }

    // rounds: 83
    static long interfaceDispatch() {
        Measured[] figures = figures();
        long total = 0;
        for (int i = 0; i < 50_000; i++)
            for (Measured figure : figures) total += figure.area();
        return total;
    }

    // rounds: 91
    static long typeTests() {
        Object[] things = {new Square(), "text", new Line(), new int[1], new Triangle(), null};
        long total = 0;
        for (int i = 0; i < 50_000; i++) {
            for (Object thing : things) {
                if (thing instanceof Figure figure) total += figure.size;
                if (thing instanceof Measured) total++;
            }
        }
        return total;
    }

    // rounds: 50
    static long intLoop() {
        int a = 1, b = 0;
        for (int i = 0; i < 500_000; i++) {
            a = a * 31 + (i ^ b >> 3);
            b += (a & 4) == 0 ? i % 7 : a >>> 20;
        }
        return a + b;
    }

    // rounds: 43
    static long longLoop() {
        long state = 88172645463325252L, total = 0;
        for (long i = 0; i < 500_000; i++) {
            state ^= state << 13;
            state ^= state >>> 7;
            state ^= state << 17;
            total += state * i;
        }
        return total;
    }

    // rounds: 40
    static long doubleLoop() {
        long steps = 0;
        for (double imaginary = -1; imaginary < 1; imaginary += 0.02) {
            for (double real = -2; real < 0.5; real += 0.02) {
                double x = 0, y = 0;
                for (int i = 0; i < 80 && x * x + y * y < 4; i++, steps++) {
                    double nextX = x * x - y * y + real;
                    y = 2 * x * y + imaginary;
                    x = nextX;
                }
            }
        }
        return steps;
    }

    // rounds: 44
    static long sieve() {
        boolean[] composite = new boolean[300_000];
        int primes = 0;
        for (int i = 2; i < composite.length; i++) {
            if (composite[i]) continue;
            primes++;
            for (int multiple = 2 * i; multiple < composite.length; multiple += i) composite[multiple] = true;
        }
        return primes;
    }

    // rounds: 56
    static long insertionSort() {
        int[] values = new int[1500];
        for (int i = 0; i < values.length; i++) {
            int value = i * 1103515245 >>> 12, j = i;
            for (; j > 0 && values[j - 1] > value; j--) values[j] = values[j - 1];
            values[j] = value;
        }
        return values[values.length / 3];
    }

    // rounds: 71
    static long switches() {
        byte[] code = {0, 3, 1, 4, 2, 5, 1, 0, 2, 4, 3};
        int value = 1;
        for (int i = 0; i < 40_000; i++) {
            for (byte operation : code) {
                switch (operation) {
                    case 0 -> value += i;
                    case 1 -> value ^= 0x5555;
                    case 2 -> value *= 3;
                    case 3 -> value >>>= 1;
                    case 4 -> value = -value;
                    default -> value--;
                }
            }
        }
        return value;
    }

    static final class Link {
        private final Link next;
        private int value;
        long total;

        Link(int value, Link next) {
            this.value = value;
            this.next = next;
        }

        Link next() { return next; }

        int value() { return value; }

        void setValue(int value) { this.value = value; }
    }

    static Link list(int length) {
        Link head = null;
        for (int i = 0; i < length; i++) head = new Link(i, head);
        return head;
    }

    static int visits;

    // rounds: 77
    static long fields() {
        Link head = list(1000);
        visits = 0;
        for (int i = 0; i < 400; i++) {
            for (Link link = head; link != null; link = link.next) {
                link.total += link.value++;
                visits++;
            }
        }
        return head.total + visits;
    }

    // rounds: 67
    static long accessors() {
        Link head = list(1000);
        for (int i = 0; i < 150; i++)
            for (Link link = head; link.next() != null; link = link.next()) link.setValue(link.next().value() + i);
        return head.value();
    }

    record Tree(Tree left, Tree right) {
        static Tree of(int depth) { return depth == 0 ? new Tree(null, null) : new Tree(of(depth - 1), of(depth - 1)); }

        int count() { return left == null ? 1 : 1 + left.count() + right.count(); }
    }

    // rounds: 56
    static long allocateTrees() {
        Tree lasting = Tree.of(14);
        long total = 0;
        for (int i = 0; i < 100; i++) total += Tree.of(9).count();
        return total + lasting.count();
    }

    // rounds: 17
    static long allocateArrays() {
        int[][] recent = new int[256][];
        long total = 0;
        for (int i = 0; i < 200_000; i++) total += (recent[i & 255] = new int[i & 31]).length;
        return total;
    }
}
