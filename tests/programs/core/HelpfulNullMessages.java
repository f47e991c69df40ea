// A NullPointerException names the action that failed and the expression that was null.
// gc-stress: yes
import java.util.List;

public class HelpfulNullMessages {
    static class Node {
        Node next;
        int value;
        long[] data;
        Node follow(int steps, String why) { return next; }
    }

    static Node missing;
    static Integer boxed;

    static void provoke(int which, Node parameter) {
        Node node = new Node();
        Node[][] table = new Node[2][2];
        List<String> list = null;
        RuntimeException error = null;
        int index = 1;
        switch (which) {
            case 0 -> index = parameter.value;
            case 1 -> missing.value = 1;
            case 2 -> node.next.next.value = 2;
            case 3 -> node.follow(1, "first").follow(2, "second");
            case 4 -> index = node.data.length;
            case 5 -> node.data[0] = 5;
            case 6 -> System.out.println(node.data[index]);
            case 7 -> table[0][index].value++;
            case 8 -> list.add("x");
            case 9 -> index = boxed;
            case 10 -> throw error;
            case 11 -> { synchronized (parameter) { index++; } }
            case 12 -> throw new NullPointerException();
            default -> throw new NullPointerException("written by hand");
        }
    }

    public static void main(String[] args) {
        for (int which = 0; which < 14; which++) {
            try {
                provoke(which, null);
            } catch (NullPointerException e) {
                System.out.println(which + ": " + e.getMessage());
            }
        }
    }
}
