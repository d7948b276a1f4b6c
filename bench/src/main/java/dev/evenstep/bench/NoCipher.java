package dev.evenstep.bench;

import dev.evenstep.net.trust.AesGcmPacketCipher;
import java.security.AlgorithmParameters;
import java.security.Key;
import java.security.Provider;
import java.security.SecureRandom;
import java.security.Security;
import java.security.spec.AlgorithmParameterSpec;
import javax.crypto.Cipher;
import javax.crypto.CipherSpi;
import org.jspecify.annotations.Nullable;

/** An "AES/GCM/NoPadding" that only copies, so that the engine can be measured without the cipher , on real sockets too. */
final class NoCipher extends CipherSpi {
    private static final int TAG_BYTES = 16;

    /** How many packets the thread that installed it has sealed or opened. */
    static long uses;

    private static @Nullable Thread installer;

    private int growth;

    /** Stands in for the JDK's from now on, for every {@link AesGcmPacketCipher} in this JVM. TLS keeps the real one. */
    static void install() {
        installer = Thread.currentThread();
        Security.insertProviderAt(new Offer(), 1);
    }

    private static final class Offer extends Provider {
        Offer() {
            super("NoCipher", "1", "Copies in place of AES-GCM");
            putService(new Service(this, "Cipher", "AES/GCM/NoPadding", NoCipher.class.getName(), null, null) {
                @Override
                public boolean supportsParameter(Object key) {
                    return StackWalker.getInstance()
                            .walk(calls -> calls.anyMatch(
                                    call -> call.getClassName().equals(AesGcmPacketCipher.class.getName())));
                }

                @Override
                public Object newInstance(@Nullable Object parameter) {
                    return new NoCipher();
                }
            });
        }
    }

    @Override
    protected void engineInit(int mode, Key key, AlgorithmParameterSpec parameters, SecureRandom random) {
        if (Thread.currentThread().equals(installer)) {
            uses++;
        }
        growth = mode == Cipher.ENCRYPT_MODE ? TAG_BYTES : -TAG_BYTES;
    }

    @Override
    protected void engineUpdateAAD(byte[] header, int from, int length) {}

    @Override
    protected int engineDoFinal(byte[] in, int from, int length, byte[] out, int to) {
        System.arraycopy(in, from, out, to, Math.min(length, length + growth));
        return length + growth;
    }

    @Override
    protected byte[] engineDoFinal(byte[] in, int from, int length) {
        throw new UnsupportedOperationException();
    }

    @Override
    protected void engineInit(int mode, Key key, SecureRandom random) {
        throw new UnsupportedOperationException();
    }

    @Override
    protected void engineInit(int mode, Key key, AlgorithmParameters parameters, SecureRandom random) {
        throw new UnsupportedOperationException();
    }

    @Override
    protected byte[] engineUpdate(byte[] in, int from, int length) {
        throw new UnsupportedOperationException();
    }

    @Override
    protected int engineUpdate(byte[] in, int from, int length, byte[] out, int to) {
        throw new UnsupportedOperationException();
    }

    @Override
    protected void engineSetMode(String mode) {
        throw new UnsupportedOperationException();
    }

    @Override
    protected void engineSetPadding(String padding) {
        throw new UnsupportedOperationException();
    }

    @Override
    protected int engineGetBlockSize() {
        throw new UnsupportedOperationException();
    }

    @Override
    protected int engineGetOutputSize(int length) {
        throw new UnsupportedOperationException();
    }

    @Override
    protected byte[] engineGetIV() {
        throw new UnsupportedOperationException();
    }

    @Override
    protected AlgorithmParameters engineGetParameters() {
        throw new UnsupportedOperationException();
    }
}
