/** Plays four-in-a-row by alpha-beta search with a transposition table: two-dimensional arrays and branches. */
class GameSearch {
    static final int COLUMNS = 7, ROWS = 6, WIN = 100_000;
    static final int[] MOVE_ORDER = {3, 2, 4, 1, 5, 0, 6};
    static final int[][] DIRECTIONS = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};

    record Entry(long key, int depth, int score) {}

    private final byte[][] board = new byte[COLUMNS][ROWS];
    private final int[] heights = new int[COLUMNS];
    private final long[][] keys = new long[2][COLUMNS * ROWS];
    private final Entry[] table = new Entry[1 << 12];
    private long key, nodes;
    private int player = 1;

    GameSearch() {
        Dice dice = new Dice(3);
        for (long[] side : keys)
            for (int i = 0; i < side.length; i++) side[i] = (long) dice.roll(1 << 30) << 30 | dice.roll(1 << 30);
    }

    private void toggle(int column, int piece) {
        board[column][heights[column]] = (byte) piece;
        key ^= keys[player > 0 ? 0 : 1][column * ROWS + heights[column]];
    }

    void play(int column) {
        toggle(column, player);
        heights[column]++;
        player = -player;
    }

    void undo(int column) {
        player = -player;
        heights[column]--;
        toggle(column, 0);
    }

    private boolean holds(int column, int row, int piece) {
        return column >= 0 && column < COLUMNS && row >= 0 && row < ROWS && board[column][row] == piece;
    }

    private int longestLine(int column, int row, int piece) {
        int longest = 0;
        for (int[] direction : DIRECTIONS) {
            int dx = direction[0], dy = direction[1], length = 1;
            for (int i = 1; holds(column + i * dx, row + i * dy, piece); i++) length++;
            for (int i = 1; holds(column - i * dx, row - i * dy, piece); i++) length++;
            if (length > longest) longest = length;
        }
        return longest;
    }

    private int estimate() {
        int score = 0;
        for (int column = 0; column < COLUMNS; column++)
            for (int row = 0; row < heights[column]; row++)
                score += board[column][row] * (7 - Math.abs(column - 3) - Math.abs(row - 2));
        return score * player;
    }

    int search(int depth, int alpha, int beta) {
        nodes++;
        if (depth == 0) return estimate();
        int slot = (int) key & table.length - 1;
        Entry known = table[slot];
        if (known != null && known.key() == key && known.depth() >= depth && known.score() >= beta) return beta;
        for (int column : MOVE_ORDER) {
            if (heights[column] == ROWS) continue;
            if (longestLine(column, heights[column], player) >= 4) return WIN + depth;
            play(column);
            int score = -search(depth - 1, -beta, -alpha);
            undo(column);
            if (score >= beta) {
                table[slot] = new Entry(key, depth, score);
                return score;
            }
            if (score > alpha) alpha = score;
        }
        return alpha;
    }

    // rounds: 170
    static long gameSearch() {
        GameSearch game = new GameSearch();
        for (int column : new int[] {3, 3, 2, 4, 4, 2}) game.play(column);
        return game.search(6, -2 * WIN, 2 * WIN) * 1_000_000L + game.nodes;
    }
}
