import java.io.*;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Strings, formatting, regular expressions, streams of bytes and big numbers. */
class Text {
    static final String PROSE = Dice.prose(3000);

    // rounds: 44
    static long stringBuilder() {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < 10_000; i++) text.append("item ").append(i * 37).append(i % 2 == 0 ? ',' : ';');
        return text.reverse().toString().hashCode();
    }

    // rounds: 63
    static long concatenation() {
        long total = 0;
        for (int i = 0; i < 5000; i++) total += ("row " + i + " of " + total + ':' + (i % 2 == 0)).length();
        return total;
    }

    // rounds: 48
    static long stringMethods() {
        long total = PROSE.replace("ab", "-").indexOf("zzz");
        for (String word : PROSE.split(" ")) {
            String changed = word.substring(1).toUpperCase(Locale.ROOT).trim();
            total += changed.hashCode() + word.compareTo("middle") + word.indexOf('e');
            if (word.startsWith("a") || word.endsWith("z") || changed.equalsIgnoreCase(word)) total++;
            for (int i = 0; i < word.length(); i++) total += Character.isLetter(word.charAt(i)) ? 1 : 0;
        }
        return total;
    }

    // rounds: 30
    static long format() {
        long total = 0;
        for (int i = 0; i < 300; i++)
            total += String.format(Locale.ROOT, "%5d %-8s %08.3f %x%n", i, "name", i / 7.0, i * 977).hashCode();
        return total;
    }

    // rounds: 15
    static long parseNumbers() {
        long total = 0;
        for (int i = 0; i < 2000; i++)
            total += Long.parseLong(Long.toString(i * 7919L)) + (long) Double.parseDouble(Double.toString(i * 1.37));
        return total;
    }

    // rounds: 23
    static long regex() {
        long total = PROSE.replaceAll("[aeiou]+", "*").length();
        Matcher matcher = Pattern.compile("\\b([a-m]\\w{2,})\\s+(?:\\w+ )?(\\w*[xyz])\\b").matcher(PROSE);
        while (matcher.find()) total += matcher.group(1).length() + matcher.start(2);
        return total;
    }

    // rounds: 59
    static long readAndWrite() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (PrintStream output = new PrintStream(bytes, false, StandardCharsets.UTF_8)) {
            for (int i = 0; i < 1000; i++) output.println(PROSE.substring(i, i + 40));
        }
        BufferedReader input = new BufferedReader(
            new InputStreamReader(new ByteArrayInputStream(bytes.toByteArray()), StandardCharsets.UTF_8));
        long total = 0;
        for (String line; (line = input.readLine()) != null;) total += line.length();
        for (ByteBuffer buffer = ByteBuffer.wrap(bytes.toByteArray()); buffer.remaining() >= 4;) total += buffer.getInt();
        return total;
    }

    // rounds: 28
    static long bigNumbers() {
        BigInteger factorial = BigInteger.ONE;
        for (int i = 2; i <= 600; i++) factorial = factorial.multiply(BigInteger.valueOf(i));
        BigInteger prime = BigInteger.ONE.shiftLeft(521).subtract(BigInteger.ONE);
        BigDecimal harmonic = BigDecimal.ZERO;
        for (int i = 1; i <= 200; i++)
            harmonic = harmonic.add(BigDecimal.ONE.divide(BigDecimal.valueOf(i), MathContext.DECIMAL128));
        return factorial.toString().hashCode() + factorial.modPow(prime.shiftRight(1), prime.add(BigInteger.TEN))
            .hashCode() + harmonic.hashCode();
    }
}
