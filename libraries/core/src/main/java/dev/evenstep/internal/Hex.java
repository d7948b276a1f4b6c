package dev.evenstep.internal;

import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Lower-case hexadecimal. Neither TeaVM nor Android has {@code HexFormat}. */
public final class Hex {
    private Hex() {}

    /** All 16 digits. */
    public static String of(long value) {
        return padded(Long.toHexString(value), 16);
    }

    /** Two digits for each of the first {@code length} bytes. */
    public static String of(byte[] bytes, int length) {
        return IntStream.range(0, length)
                .mapToObj(i -> padded(Integer.toHexString(bytes[i] & 0xff), 2))
                .collect(Collectors.joining());
    }

    private static String padded(String digits, int length) {
        return "0".repeat(length - digits.length()) + digits;
    }
}
