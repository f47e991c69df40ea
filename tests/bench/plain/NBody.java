/** Bodies under gravity: directly, pair by pair, and with a Barnes-Hut quadtree. */
class NBody {
    static final double STEP = 0.01, SOFTENING = 0.05;

    static final class Body {
        double x, y, vx, vy, mass;

        void pullTowards(double otherX, double otherY, double otherMass) {
            double dx = otherX - x, dy = otherY - y;
            double squared = dx * dx + dy * dy + SOFTENING;
            double strength = STEP * otherMass / (squared * Math.sqrt(squared));
            vx += dx * strength;
            vy += dy * strength;
        }

        void move() {
            x += STEP * vx;
            y += STEP * vy;
        }
    }

    static final class Cell {
        final double centreX, centreY, half;
        double mass, momentX, momentY;
        Body only;
        Cell[] children;

        Cell(double centreX, double centreY, double half) {
            this.centreX = centreX;
            this.centreY = centreY;
            this.half = half;
        }

        void insert(Body body) {
            if (mass == 0) {
                only = body;
            } else {
                if (only != null) {
                    children = new Cell[4];
                    childFor(only).insert(only);
                    only = null;
                }
                childFor(body).insert(body);
            }
            mass += body.mass;
            momentX += body.mass * body.x;
            momentY += body.mass * body.y;
        }

        private Cell childFor(Body body) {
            boolean east = body.x >= centreX, north = body.y >= centreY;
            int index = (east ? 1 : 0) + (north ? 2 : 0);
            if (children[index] == null) {
                double quarter = half / 2;
                children[index] = new Cell(centreX + (east ? quarter : -quarter),
                    centreY + (north ? quarter : -quarter), quarter);
            }
            return children[index];
        }

        void attract(Body body) {
            if (only == body) return;
            double x = momentX / mass, y = momentY / mass, dx = x - body.x, dy = y - body.y;
            if (only != null || 8 * half * half < dx * dx + dy * dy) {
                body.pullTowards(x, y, mass);
                return;
            }
            for (Cell child : children)
                if (child != null) child.attract(body);
        }
    }

    static Body[] galaxy(int count) {
        Dice dice = new Dice(count);
        Body[] bodies = new Body[count];
        for (int i = 0; i < count; i++) {
            Body body = bodies[i] = new Body();
            body.x = dice.fraction() * 20 - 10;
            body.y = dice.fraction() * 20 - 10;
            body.vx = -body.y / 10;
            body.vy = body.x / 10;
            body.mass = 0.5 + dice.fraction();
        }
        return bodies;
    }

    static long kineticEnergy(Body[] bodies) {
        double energy = 0;
        for (Body body : bodies) energy += body.mass * (body.vx * body.vx + body.vy * body.vy) / 2;
        return (long) (energy * 1e9);
    }

    // rounds: 200
    static long nBody() {
        Body[] bodies = galaxy(12);
        for (int step = 0; step < 500; step++) {
            for (int i = 0; i < bodies.length; i++) {
                Body a = bodies[i];
                for (int j = i + 1; j < bodies.length; j++) {
                    Body b = bodies[j];
                    double dx = b.x - a.x, dy = b.y - a.y;
                    double squared = dx * dx + dy * dy + SOFTENING;
                    double strength = STEP / (squared * Math.sqrt(squared));
                    a.vx += dx * b.mass * strength;
                    a.vy += dy * b.mass * strength;
                    b.vx -= dx * a.mass * strength;
                    b.vy -= dy * a.mass * strength;
                }
            }
            for (Body body : bodies) body.move();
        }
        return kineticEnergy(bodies);
    }

    // rounds: 59
    static long barnesHut() {
        Body[] bodies = galaxy(300);
        for (int step = 0; step < 3; step++) {
            Cell root = new Cell(0, 0, 64);
            for (Body body : bodies) root.insert(body);
            for (Body body : bodies) root.attract(body);
            for (Body body : bodies) body.move();
        }
        return kineticEnergy(bodies);
    }
}
