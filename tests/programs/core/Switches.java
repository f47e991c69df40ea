// Dense, sparse, string and enum switches pick the right arm, including fall-through and extreme keys.
// gc-stress: yes
public class Switches {
    enum Season { SPRING, SUMMER, AUTUMN, WINTER }

    static String dense(int key) {
        String path = "";
        switch (key) {
            case -1: path += "a";
            case 0: path += "b"; break;
            case 1: path += "c";
            default: path += "d";
            case 3: path += "e"; break;
            case 4: path += "f";
        }
        return path;
    }

    static String sparse(int key) {
        return switch (key) {
            case Integer.MIN_VALUE -> "lowest";
            case -1000, 1000 -> "thousand";
            case 0 -> "zero";
            case Integer.MAX_VALUE -> "highest";
            default -> "other";
        };
    }

    static int word(String key) {
        switch (key) {
            case "Aa": return 1;
            case "BB": return 2; // same hash code as "Aa"
            case "": return 3;
            default: return -1;
        }
    }

    public static void main(String[] args) {
        for (int key : new int[] {Integer.MIN_VALUE, -1000, -2, -1, 0, 1, 2, 3, 4, 5, 1000, Integer.MAX_VALUE}) {
            System.out.println(key + " " + dense(key) + " " + sparse(key));
        }
        for (String key : new String[] {"Aa", "BB", "C#", ""}) System.out.println("'" + key + "' " + word(key));
        for (Season season : Season.values()) {
            int warmth = switch (season) {
                case SUMMER -> 30;
                case WINTER -> -5;
                default -> {
                    int base = season.ordinal();
                    yield 10 + base;
                }
            };
            System.out.println(season + " " + warmth);
        }
        rows:
        for (char row = 'a'; row < 'e'; row++) {
            for (int column = 0; column < 3; column++) {
                switch (row + column) {
                    case 'b': continue rows;
                    case 'e': break rows;
                    default: System.out.println(row + "" + column);
                }
            }
        }
    }
}
