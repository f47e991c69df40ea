import java.util.*;
import java.util.stream.*;

/** Collections, sorting and streams. */
class Containers {
    static final List<String> WORDS = List.of(Dice.prose(10_000).split(" "));

    record Order(int customer, String product, int cents) {}

    static List<Order> orders(int count) {
        Dice dice = new Dice(2);
        List<Order> orders = new ArrayList<>();
        for (int i = 0; i < count; i++) orders.add(new Order(dice.roll(100), WORDS.get(dice.roll(50)), dice.roll(9999)));
        return orders;
    }

    // rounds: 36
    static long hashMap() {
        Map<Integer, Integer> map = new HashMap<>();
        Dice dice = new Dice(1);
        long total = 0;
        for (int i = 0; i < 20_000; i++) {
            map.put(dice.roll(10_000), i);
            total += map.getOrDefault(dice.roll(10_000), -1);
            if (i % 4 == 0) map.remove(dice.roll(10_000));
        }
        for (Map.Entry<Integer, Integer> entry : map.entrySet()) total += entry.getKey() ^ entry.getValue();
        return total;
    }

    // rounds: 50
    static long wordCounts() {
        Map<String, Integer> counts = new LinkedHashMap<>();
        for (String word : WORDS) counts.merge(word, 1, Integer::sum);
        return new TreeMap<>(counts).headMap("m").hashCode();
    }

    // rounds: 72
    static long recordKeys() { return new HashSet<>(orders(5000)).size(); }

    // rounds: 35
    static long queues() {
        PriorityQueue<Long> pending = new PriorityQueue<>();
        Deque<Long> done = new ArrayDeque<>();
        Dice dice = new Dice(4);
        for (int i = 0; i < 10_000; i++) {
            pending.add((long) dice.roll(1_000_000));
            if (i % 3 != 0) done.addLast(pending.poll());
        }
        return new LinkedList<>(done).hashCode();
    }

    // rounds: 40
    static long sortInts() {
        Dice dice = new Dice(6);
        int[] values = new int[30_000];
        for (int i = 0; i < values.length; i++) values[i] = dice.roll(1 << 30);
        Arrays.sort(values);
        return Arrays.hashCode(values) + Arrays.binarySearch(values, 1 << 29);
    }

    // rounds: 40
    static long sortObjects() {
        List<Order> orders = orders(3000);
        orders.sort(Comparator.comparing(Order::product).thenComparingInt(Order::cents));
        return orders.get(1234).cents();
    }

    // rounds: 100
    static long streams() {
        Map<Integer, Long> spent = orders(5000).stream()
            .filter(order -> order.cents() > 500)
            .collect(Collectors.groupingBy(Order::customer, Collectors.summingLong(Order::cents)));
        long squares = IntStream.range(0, 10_000).filter(i -> i % 3 == 0).mapToLong(i -> (long) i * i).sum();
        String best = spent.entrySet().stream().sorted(Map.Entry.comparingByValue()).limit(10)
            .flatMap(entry -> Stream.of(entry.getKey(), entry.getValue())).map(String::valueOf)
            .collect(Collectors.joining(","));
        return squares + best.hashCode();
    }
}
