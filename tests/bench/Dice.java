/** Repeatable input for the benchmarks. */
final class Dice {
    private long state;

    Dice(long seed) { state = seed; }

    int roll(int sides) {
        state = state * 6364136223846793005L + 1442695040888963407L;
        return (int) (state >>> 33) % sides;
    }

    double fraction() { return roll(1 << 30) / (double) (1 << 30); }

    /** Made-up words, some far commoner than others, separated by spaces. */
    static String prose(int words) {
        Dice dice = new Dice(words);
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < words; i++) {
            Dice letters = new Dice(dice.roll(1 + dice.roll(2000)));
            if (i > 0) text.append(' ');
            for (int length = 2 + letters.roll(7); length > 0; length--) text.append((char) ('a' + letters.roll(26)));
        }
        return text.toString();
    }
}
