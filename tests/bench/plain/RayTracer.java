/** Renders shiny spheres on a chequered floor, with immutable vectors: many small calls and short-lived objects. */
class RayTracer {
    record Vector(double x, double y, double z) {
        Vector plus(Vector other) { return new Vector(x + other.x, y + other.y, z + other.z); }

        Vector minus(Vector other) { return new Vector(x - other.x, y - other.y, z - other.z); }

        Vector times(double factor) { return new Vector(x * factor, y * factor, z * factor); }

        double dot(Vector other) { return x * other.x + y * other.y + z * other.z; }

        Vector unit() { return times(1 / Math.sqrt(dot(this))); }
    }

    record Ray(Vector origin, Vector direction) {
        Vector at(double distance) { return origin.plus(direction.times(distance)); }
    }

    interface Shape {
        /** Negative for a miss. */
        double distance(Ray ray);

        Vector normal(Vector point);

        Vector colour(Vector point);
    }

    record Sphere(Vector centre, double radius, Vector paint) implements Shape {
        public double distance(Ray ray) {
            Vector offset = centre.minus(ray.origin());
            double along = offset.dot(ray.direction());
            double discriminant = radius * radius - offset.dot(offset) + along * along;
            return discriminant < 0 ? -1 : along - Math.sqrt(discriminant);
        }

        public Vector normal(Vector point) { return point.minus(centre).unit(); }

        public Vector colour(Vector point) { return paint; }
    }

    static final class Floor implements Shape {
        public double distance(Ray ray) {
            return ray.direction().y() >= 0 ? -1 : -ray.origin().y() / ray.direction().y();
        }

        public Vector normal(Vector point) { return UP; }

        public Vector colour(Vector point) {
            return (((int) (point.x() + 1000) + (int) (point.z() + 1000)) & 1) == 0 ? WHITE : BLACK;
        }
    }

    record Hit(Shape shape, double distance) {}

    static final Vector UP = new Vector(0, 1, 0), WHITE = new Vector(1, 1, 1), BLACK = new Vector(0, 0, 0);
    private final Vector[] lights = {new Vector(-4, 6, -2), new Vector(5, 4, -3)};
    private final Shape[] shapes = new Shape[7];

    RayTracer() {
        shapes[0] = new Floor();
        for (int i = 1; i < shapes.length; i++)
            shapes[i] = new Sphere(new Vector(i - 3.5, 0.6, 2 + i % 3), 0.6, new Vector(i / 7.0, 0.5, 1 - i / 7.0));
    }

    private Hit nearest(Ray ray) {
        Hit best = null;
        for (Shape shape : shapes) {
            double distance = shape.distance(ray);
            if (distance > 1e-6 && (best == null || distance < best.distance())) best = new Hit(shape, distance);
        }
        return best;
    }

    private Vector trace(Ray ray, int bounces) {
        Hit hit = nearest(ray);
        if (hit == null) return WHITE.times(0.2 * ray.direction().y() + 0.2);
        Vector point = ray.at(hit.distance()), normal = hit.shape().normal(point), light = BLACK;
        for (Vector lamp : lights) {
            Vector towards = lamp.minus(point).unit();
            double brightness = towards.dot(normal);
            if (brightness > 0 && nearest(new Ray(point, towards)) == null)
                light = light.plus(hit.shape().colour(point).times(brightness / 2));
        }
        if (bounces == 0) return light;
        Vector reflected = ray.direction().minus(normal.times(2 * normal.dot(ray.direction())));
        return light.plus(trace(new Ray(point, reflected), bounces - 1).times(0.4));
    }

    // rounds: 37
    static long rayTracer() {
        RayTracer scene = new RayTracer();
        Vector eye = new Vector(0, 1.5, -3);
        int size = 48;
        long digest = 0;
        for (int row = 0; row < size; row++) {
            for (int column = 0; column < size; column++) {
                Vector direction = new Vector((double) column / size - 0.5, 0.3 - (double) row / size, 0.8).unit();
                digest = digest * 31 + (int) (255 * scene.trace(new Ray(eye, direction), 3).dot(WHITE));
            }
        }
        return digest;
    }
}
