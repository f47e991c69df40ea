package demo;

/** Succeeds only if java.lang is open to it. */
public class Opens {
    public static void main(String[] arguments) throws Exception {
        System.out.println(String.class.getDeclaredField("value").trySetAccessible());
    }
}
