/** A finite-domain constraint solver with propagation and a trail, set to count queens and magic squares. */
class Constraints {
    final class Variable {
        private int domain; // Bit n is set while n is a possible value.
        Constraint[] watchers = new Constraint[0];

        Variable(int low, int high) { domain = (2 << high) - (1 << low); }

        boolean isFixed() { return (domain & domain - 1) == 0; }

        boolean allows(int value) { return (domain >> value & 1) != 0; }

        int min() {
            int value = 0;
            while (!allows(value)) value++;
            return value;
        }

        int max() {
            int value = LARGEST;
            while (!allows(value)) value--;
            return value;
        }

        int size() {
            int count = 0;
            for (int bits = domain; bits != 0; bits &= bits - 1) count++;
            return count;
        }

        boolean remove(int value) { return value < 0 || value > LARGEST || restrict(~(1 << value)); }

        boolean clamp(int low, int high) {
            if (low < 0) low = 0;
            if (high > LARGEST) high = LARGEST;
            return low <= high && restrict((2 << high) - (1 << low));
        }

        boolean restrict(int mask) {
            int narrowed = domain & mask;
            if (narrowed == domain) return true;
            if (narrowed == 0) return false;
            trail = new Change(this, domain, trail);
            domain = narrowed;
            for (Constraint watcher : watchers) enqueue(watcher);
            return true;
        }
    }

    record Change(Variable variable, int oldDomain, Change earlier) {}

    abstract static class Constraint {
        Constraint nextPending;
        boolean pending;

        void watch(Variable... variables) {
            for (Variable variable : variables) {
                Constraint[] longer = new Constraint[variable.watchers.length + 1];
                for (int i = 1; i < longer.length; i++) longer[i] = variable.watchers[i - 1];
                longer[0] = this;
                variable.watchers = longer;
            }
        }

        /** Narrows domains, and returns false if one became empty. */
        abstract boolean propagate();
    }

    /** left != right + offset */
    static final class Differ extends Constraint {
        private final Variable left, right;
        private final int offset;

        Differ(Variable left, Variable right, int offset) {
            this.left = left;
            this.right = right;
            this.offset = offset;
            watch(left, right);
        }

        @Override
        boolean propagate() {
            if (left.isFixed()) return right.remove(left.min() - offset);
            return !right.isFixed() || left.remove(right.min() + offset);
        }
    }

    static final class Sum extends Constraint {
        private final Variable[] terms;
        private final int total;

        Sum(int total, Variable... terms) {
            this.total = total;
            this.terms = terms;
            watch(terms);
        }

        @Override
        boolean propagate() {
            int least = 0, most = 0;
            for (Variable term : terms) {
                least += term.min();
                most += term.max();
            }
            for (Variable term : terms)
                if (!term.clamp(total - most + term.max(), total - least + term.min())) return false;
            return true;
        }
    }

    static final int LARGEST = 12;
    private final Variable[] variables;
    private Constraint pending;
    private Change trail;
    private long nodes;

    Constraints(int count, int low, int high) {
        variables = new Variable[count];
        for (int i = 0; i < count; i++) variables[i] = new Variable(low, high);
    }

    void enqueue(Constraint constraint) {
        if (constraint.pending) return;
        constraint.pending = true;
        constraint.nextPending = pending;
        pending = constraint;
    }

    private boolean settle() {
        boolean consistent = true;
        while (pending != null) {
            Constraint constraint = pending;
            pending = constraint.nextPending;
            constraint.pending = false;
            consistent = consistent && constraint.propagate();
        }
        return consistent;
    }

    private Variable mostConstrained() {
        Variable best = null;
        for (Variable variable : variables)
            if (!variable.isFixed() && (best == null || variable.size() < best.size())) best = variable;
        return best;
    }

    private int countSolutions() {
        nodes++;
        if (!settle()) return 0;
        Variable choice = mostConstrained();
        if (choice == null) return 1;
        int solutions = 0;
        for (int value = choice.min(); value <= LARGEST; value++) {
            if (!choice.allows(value)) continue;
            Change mark = trail;
            choice.restrict(1 << value);
            solutions += countSolutions();
            for (; trail != mark; trail = trail.earlier()) trail.variable().domain = trail.oldDomain();
        }
        return solutions;
    }

    static long queens(int size) {
        Constraints problem = new Constraints(size, 0, size - 1);
        Variable[] rows = problem.variables;
        for (int i = 0; i < size; i++)
            for (int j = i + 1; j < size; j++)
                for (int slope = -1; slope <= 1; slope++) new Differ(rows[i], rows[j], slope * (j - i));
        return problem.countSolutions() * 100_000L + problem.nodes;
    }

    static long magicSquares() {
        Constraints problem = new Constraints(9, 1, 9);
        Variable[] cells = problem.variables;
        for (int i = 0; i < 9; i++)
            for (int j = i + 1; j < 9; j++) new Differ(cells[i], cells[j], 0);
        for (int i = 0; i < 3; i++) {
            new Sum(15, cells[3 * i], cells[3 * i + 1], cells[3 * i + 2]);
            new Sum(15, cells[i], cells[i + 3], cells[i + 6]);
        }
        return problem.countSolutions() * 100_000L + problem.nodes;
    }

    // rounds: 16
    static long constraints() { return queens(8) * 31 + magicSquares(); }
}
