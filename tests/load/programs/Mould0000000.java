import java.util.function.IntSupplier;

/** Churn defines copies of this class, each under another name. */
public class Mould0000000 implements IntSupplier {
    static final Object[] KEPT = {new int[1]};
    private final int[] numberOfMould0000000;

    public Mould0000000(int number) { numberOfMould0000000 = new int[] {number}; }

    @Override
    public int getAsInt() {
        if (getClass().isHidden()) return numberOfMould0000000[0]; // The library ties a lambda's class to the loader.
        IntSupplier lambda = numberOfMould0000000[0] % 2 == 0 ? KEPT[0]::hashCode : "text"::length;
        return numberOfMould0000000[0] + lambda.getAsInt() - lambda.getAsInt();
    }

    @Override
    public String toString() { return "number " + numberOfMould0000000[0]; }
}
