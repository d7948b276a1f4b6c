package dev.evenstep.internal;

import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Lower-case hexadecimal. Neither TeaVM nor Android has {@code HexFormat}. */
public final class Hex {
    private Hex() {}

    /** All 16 digits. */
    public static String of(long value) {
        return String.format("%016x", value);
    }

    /** Two digits for each of the first {@code length} bytes. */
    public static String of(byte[] bytes, int length) {
        return IntStream.range(0, length)
                .mapToObj(i -> String.format("%02x", bytes[i] & 0xff))
                .collect(Collectors.joining());
    }
}
