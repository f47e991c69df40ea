/** Scans and parses a small language by recursive descent, then runs the tree. */
class Parser {
    enum Kind { NUMBER, NAME, SYMBOL, END }

    record Token(Kind kind, int value) {}

    static final class Scanner {
        private final char[] text;
        private int position;

        Scanner(char[] text) { this.text = text; }

        private char peek() { return position < text.length ? text[position] : '\0'; }

        private static boolean isDigit(char c) { return c >= '0' && c <= '9'; }

        Token next() {
            while (peek() == ' ' || peek() == '\n') position++;
            char c = peek();
            if (c == '\0') return new Token(Kind.END, 0);
            if (isDigit(c)) {
                int value = 0;
                while (isDigit(peek())) value = value * 10 + text[position++] - '0';
                return new Token(Kind.NUMBER, value);
            }
            position++;
            return c >= 'a' && c <= 'z' ? new Token(Kind.NAME, c - 'a') : new Token(Kind.SYMBOL, c);
        }
    }

    interface Node {
        int evaluate(int[] variables);
    }

    record Constant(int value) implements Node {
        public int evaluate(int[] variables) { return value; }
    }

    record Load(int index) implements Node {
        public int evaluate(int[] variables) { return variables[index]; }
    }

    record Store(int index, Node value) implements Node {
        public int evaluate(int[] variables) { return variables[index] = value.evaluate(variables); }
    }

    record Binary(int operator, Node left, Node right) implements Node {
        public int evaluate(int[] variables) {
            int a = left.evaluate(variables), b = right.evaluate(variables);
            return switch (operator) {
                case '+' -> a + b;
                case '-' -> a - b;
                case '*' -> a * b;
                case '/' -> a / b;
                case '%' -> a % b;
                case '<' -> a < b ? 1 : 0;
                case '>' -> a > b ? 1 : 0;
                default -> b;
            };
        }
    }

    record Choice(Node test, Node then, Node otherwise) implements Node {
        public int evaluate(int[] variables) {
            return (test.evaluate(variables) != 0 ? then : otherwise).evaluate(variables);
        }
    }

    record Loop(Node test, Node body) implements Node {
        public int evaluate(int[] variables) {
            while (test.evaluate(variables) != 0) body.evaluate(variables);
            return 0;
        }
    }

    private final Scanner scanner;
    private Token token;

    Parser(char[] text) {
        scanner = new Scanner(text);
        advance();
    }

    private Token advance() {
        Token taken = token;
        token = scanner.next();
        return taken;
    }

    private boolean at(char symbol) { return token.kind() == Kind.SYMBOL && token.value() == symbol; }

    private boolean accept(char symbol) {
        if (!at(symbol)) return false;
        advance();
        return true;
    }

    private void expect(char symbol) {
        if (!accept(symbol)) throw new IllegalStateException("expected " + symbol);
    }

    Node sequence() {
        Node node = choice();
        while (accept(';')) node = new Binary(';', node, choice());
        return node;
    }

    private Node choice() {
        Node node = comparison();
        if (accept('@')) return new Loop(node, primary());
        if (!accept('?')) return node;
        Node then = choice();
        expect(':');
        return new Choice(node, then, choice());
    }

    private Node comparison() {
        Node node = sum();
        return at('<') || at('>') ? new Binary(advance().value(), node, sum()) : node;
    }

    private Node sum() {
        Node node = product();
        while (at('+') || at('-')) node = new Binary(advance().value(), node, product());
        return node;
    }

    private Node product() {
        Node node = primary();
        while (at('*') || at('/') || at('%')) node = new Binary(advance().value(), node, primary());
        return node;
    }

    private Node primary() {
        if (accept('(')) {
            Node node = sequence();
            expect(')');
            return node;
        }
        Token taken = advance();
        switch (taken.kind()) {
            case NUMBER:
                return new Constant(taken.value());
            case NAME:
                return accept('=') ? new Store(taken.value(), choice()) : new Load(taken.value());
            default:
                throw new IllegalStateException("unexpected " + taken);
        }
    }

    /** Collatz steps, a greatest common divisor and a polynomial. "test @ body" is a loop. */
    private static final char[] PROGRAM = """
        n = 7 + t % 5; s = 0;
        n > 1 @ (n = n % 2 ? 3 * n + 1 : n / 2; s = s + 1);
        a = 1071 + s; b = 462;
        b > 0 @ (r = a % b; a = b; b = r);
        p = ((s * 3 + 17) * s - 2048) * (a + 1) + 100000 / (1 + a * a) - (s < 10 ? 12345 : 54321);
        t = (t * 31 + p + a) % 1000003; t = t < 0 ? 0 - t : t;
        """.repeat(100).concat("t").toCharArray();

    // rounds: 71
    static long parser() { return new Parser(PROGRAM).sequence().evaluate(new int[26]); }
}
