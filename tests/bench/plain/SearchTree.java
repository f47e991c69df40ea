/** A generic AVL tree under inserts, look-ups, removals and walks: casts, bridge methods and reference stores. */
class SearchTree<K extends Comparable<K>, V> {
    interface Visitor<K, V> {
        void visit(K key, V value);
    }

    static final class Node<K, V> {
        K key;
        V value;
        Node<K, V> left, right;
        int height = 1;

        Node(K key, V value) {
            this.key = key;
            this.value = value;
        }
    }

    private Node<K, V> root;

    private static int height(Node<?, ?> node) { return node == null ? 0 : node.height; }

    private Node<K, V> measured(Node<K, V> node) {
        node.height = 1 + Math.max(height(node.left), height(node.right));
        return node;
    }

    private Node<K, V> rotateLeft(Node<K, V> node) {
        Node<K, V> top = node.right;
        node.right = top.left;
        top.left = measured(node);
        return measured(top);
    }

    private Node<K, V> rotateRight(Node<K, V> node) {
        Node<K, V> top = node.left;
        node.left = top.right;
        top.right = measured(node);
        return measured(top);
    }

    private Node<K, V> balanced(Node<K, V> node) {
        int lean = height(node.left) - height(node.right);
        if (lean > 1) {
            if (height(node.left.left) < height(node.left.right)) node.left = rotateLeft(node.left);
            return rotateRight(node);
        }
        if (lean < -1) {
            if (height(node.right.right) < height(node.right.left)) node.right = rotateRight(node.right);
            return rotateLeft(node);
        }
        return measured(node);
    }

    private Node<K, V> put(Node<K, V> node, K key, V value) {
        if (node == null) return new Node<>(key, value);
        int order = key.compareTo(node.key);
        if (order < 0) node.left = put(node.left, key, value);
        else if (order > 0) node.right = put(node.right, key, value);
        else node.value = value;
        return balanced(node);
    }

    private Node<K, V> remove(Node<K, V> node, K key) {
        if (node == null) return null;
        int order = key.compareTo(node.key);
        if (order < 0) {
            node.left = remove(node.left, key);
        } else if (order > 0) {
            node.right = remove(node.right, key);
        } else if (node.left == null || node.right == null) {
            return node.left == null ? node.right : node.left;
        } else {
            Node<K, V> successor = node.right;
            while (successor.left != null) successor = successor.left;
            node.key = successor.key;
            node.value = successor.value;
            node.right = remove(node.right, successor.key);
        }
        return balanced(node);
    }

    V get(K key) {
        for (Node<K, V> node = root; node != null;) {
            int order = key.compareTo(node.key);
            if (order == 0) return node.value;
            node = order < 0 ? node.left : node.right;
        }
        return null;
    }

    private void walk(Node<K, V> node, Visitor<K, V> visitor) {
        if (node == null) return;
        walk(node.left, visitor);
        visitor.visit(node.key, node.value);
        walk(node.right, visitor);
    }

    record Point(int x, int y) implements Comparable<Point> {
        public int compareTo(Point other) { return x != other.x ? x - other.x : y - other.y; }
    }

    static final class Tally implements Visitor<Point, Tally> {
        long total;

        public void visit(Point key, Tally value) { total = total * 31 + key.x() + key.y() * value.total; }
    }

    // rounds: 36
    static long searchTree() {
        SearchTree<Point, Tally> tree = new SearchTree<>();
        Dice dice = new Dice(5);
        for (int i = 0; i < 8000; i++) {
            Point point = new Point(dice.roll(60), dice.roll(60));
            Tally tally = tree.get(point);
            if (tally == null) tree.root = tree.put(tree.root, point, new Tally());
            else if (++tally.total > 1) tree.root = tree.remove(tree.root, point);
        }
        Tally digest = new Tally();
        tree.walk(tree.root, digest);
        return digest.total;
    }
}
