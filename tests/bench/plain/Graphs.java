/** Shortest paths with a binary heap, and a spanning tree with merge sort and union-find, on a road map. */
class Graphs {
    record Edge(Town from, Town to, int length, Edge sibling) {}

    static final class Town {
        Edge edges;
        Town leader = this;
        long distance;
        int heapIndex;

        Town findLeader() { return leader == this ? this : (leader = leader.findLeader()); }
    }

    static final class Heap {
        private final Town[] items;
        private int size;

        Heap(int capacity) { items = new Town[capacity]; }

        boolean isEmpty() { return size == 0; }

        private void place(Town town, int index) {
            items[index] = town;
            town.heapIndex = index;
        }

        void addOrRaise(Town town) {
            int index = town.heapIndex < 0 ? size++ : town.heapIndex;
            while (index > 0 && items[(index - 1) / 2].distance > town.distance) {
                place(items[(index - 1) / 2], index);
                index = (index - 1) / 2;
            }
            place(town, index);
        }

        Town takeNearest() {
            Town nearest = items[0], last = items[--size];
            int index = 0;
            for (int child = 1; child < size; child = 2 * index + 1) {
                if (child + 1 < size && items[child + 1].distance < items[child].distance) child++;
                if (last.distance <= items[child].distance) break;
                place(items[child], index);
                index = child;
            }
            place(last, index);
            return nearest;
        }
    }

    private final Town[] towns;
    private final Edge[] roads;

    Graphs(int townCount, int roadCount) {
        Dice dice = new Dice(9);
        towns = new Town[townCount];
        roads = new Edge[roadCount];
        for (int i = 0; i < townCount; i++) towns[i] = new Town();
        for (int i = 0; i < roadCount; i++) {
            Town from = towns[i % townCount], to = towns[(i + 1 + i / townCount * dice.roll(40)) % townCount];
            int length = 1 + dice.roll(1000);
            roads[i] = from.edges = new Edge(from, to, length, from.edges);
            to.edges = new Edge(to, from, length, to.edges);
        }
    }

    long totalDistanceFrom(Town start) {
        for (Town town : towns) {
            town.distance = Long.MAX_VALUE;
            town.heapIndex = -1;
        }
        Heap frontier = new Heap(towns.length);
        start.distance = 0;
        frontier.addOrRaise(start);
        long total = 0;
        while (!frontier.isEmpty()) {
            Town town = frontier.takeNearest();
            total += town.distance;
            for (Edge edge = town.edges; edge != null; edge = edge.sibling()) {
                long distance = town.distance + edge.length();
                if (distance < edge.to().distance) {
                    edge.to().distance = distance;
                    frontier.addOrRaise(edge.to());
                }
            }
        }
        return total;
    }

    private static void sort(Edge[] edges, Edge[] spare, int low, int high) {
        if (high - low < 2) return;
        int middle = (low + high) >>> 1;
        sort(edges, spare, low, middle);
        sort(edges, spare, middle, high);
        for (int i = low, a = low, b = middle; i < high; i++)
            spare[i] = b == high || a < middle && edges[a].length() <= edges[b].length() ? edges[a++] : edges[b++];
        for (int i = low; i < high; i++) edges[i] = spare[i];
    }

    long spanningTreeLength() {
        sort(roads, new Edge[roads.length], 0, roads.length);
        long total = 0;
        for (Edge road : roads) {
            Town a = road.from().findLeader(), b = road.to().findLeader();
            if (a != b) {
                a.leader = b;
                total += road.length();
            }
        }
        return total;
    }

    // rounds: 36
    static long graphs() {
        Graphs map = new Graphs(1500, 6000);
        long digest = map.spanningTreeLength();
        for (int i = 0; i < 5; i++) digest = digest * 31 + map.totalDistanceFrom(map.towns[i * 300]);
        return digest;
    }
}
