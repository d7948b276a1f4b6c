package dev.evenstep.graph;

import dev.evenstep.Fields;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.MalformedException;

/** Writes, reads and shows the elements of an array of primitives. For any other object each method does nothing. */
final class PrimitiveArrays {
    private PrimitiveArrays() {}

    static void write(ByteWriter out, Object array) {
        if (array instanceof byte[] bytes) {
            out.raw(bytes, bytes.length);
        } else if (array instanceof boolean[] flags) {
            for (boolean flag : flags) {
                out.bool(flag);
            }
        } else if (array instanceof char[] chars) {
            for (char each : chars) {
                out.varint(each);
            }
        } else if (array instanceof short[] numbers) {
            for (short number : numbers) {
                out.signed(number);
            }
        } else if (array instanceof int[] numbers) {
            for (int number : numbers) {
                out.signed(number);
            }
        } else if (array instanceof long[] numbers) {
            for (long number : numbers) {
                out.signed(number);
            }
        } else if (array instanceof float[] numbers) {
            for (float number : numbers) {
                out.i32(Float.floatToIntBits(number));
            }
        } else if (array instanceof double[] numbers) {
            for (double number : numbers) {
                out.i64(Double.doubleToLongBits(number));
            }
        }
    }

    static void read(ByteReader in, Object array) throws MalformedException {
        if (array instanceof byte[] bytes) {
            in.raw(bytes, bytes.length);
        } else if (array instanceof boolean[] flags) {
            for (int i = 0; i < flags.length; i++) {
                flags[i] = in.bool();
            }
        } else if (array instanceof char[] chars) {
            for (int i = 0; i < chars.length; i++) {
                chars[i] = (char) in.varint(Character.MAX_VALUE);
            }
        } else if (array instanceof short[] numbers) {
            for (int i = 0; i < numbers.length; i++) {
                numbers[i] = (short) in.signed();
            }
        } else if (array instanceof int[] numbers) {
            for (int i = 0; i < numbers.length; i++) {
                numbers[i] = (int) in.signed();
            }
        } else if (array instanceof long[] numbers) {
            for (int i = 0; i < numbers.length; i++) {
                numbers[i] = in.signed();
            }
        } else if (array instanceof float[] numbers) {
            for (int i = 0; i < numbers.length; i++) {
                numbers[i] = Float.intBitsToFloat(in.i32());
            }
        } else if (array instanceof double[] numbers) {
            for (int i = 0; i < numbers.length; i++) {
                numbers[i] = Double.longBitsToDouble(in.i64());
            }
        }
    }

    static void show(Fields f, String name, Object array) {
        if (array instanceof byte[] bytes) {
            f.bytes(name, bytes);
        } else if (array instanceof boolean[] flags) {
            f.bools(name, flags);
        } else if (array instanceof char[] chars) {
            f.string(name, new String(chars));
        } else if (array instanceof short[] numbers) {
            f.shorts(name, numbers);
        } else if (array instanceof int[] numbers) {
            f.ints(name, numbers);
        } else if (array instanceof long[] numbers) {
            f.longs(name, numbers);
        } else if (array instanceof float[] numbers) {
            f.floats(name, numbers);
        } else if (array instanceof double[] numbers) {
            f.doubles(name, numbers);
        }
    }
}
