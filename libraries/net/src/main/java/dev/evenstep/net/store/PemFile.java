package dev.evenstep.net.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.spec.ECGenParameterSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.openssl.jcajce.JcaPKCS8Generator;

/** A file of keys and certificates in a home: a line that names its {@code kind} and version, and then PEM. */
public record PemFile(HomeFile file, String kind) {
    private static final String VERSION = "1";

    public static KeyPair newKeyPair() {
        try {
            var generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(new ECGenParameterSpec("secp256r1"));
            return generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This JDK cannot make a P-256 key.", e);
        }
    }

    /** What {@code pem} holds, as Bouncy Castle's objects. Bad base64 or ASN.1 may also give an unchecked exception. */
    public static List<Object> blocks(String pem) throws IOException {
        List<Object> blocks = new ArrayList<>();
        try (var parser = new PEMParser(new StringReader(pem))) {
            for (Object block = parser.readObject(); block != null; block = parser.readObject()) {
                blocks.add(block);
            }
        }
        return blocks;
    }

    /** Empty if there is no such file. Throws if it is of a later version. */
    public Optional<String> read() throws IOException {
        Optional<String> text = file.read().map(content -> new String(content, UTF_8));
        String first = TextLines.of(text.orElse("")).findFirst().orElse("");
        if (first.matches(header() + "\\d+") && !first.equals(header() + VERSION)) {
            String version = first.substring(header().length());
            throw new IOException(file.path() + " is of version " + version + ". Update Evenstep to read it.");
        }
        return text;
    }

    /** Reads the file, after writing it with a new key and what {@code publicPart} makes of that, if there is none. */
    public String readOrCreate(Function<KeyPair, Object> publicPart) throws IOException {
        if (read().isEmpty()) {
            KeyPair pair = newKeyPair();
            byte[] fresh = encode(pair.getPrivate(), List.of(publicPart.apply(pair)));
            file.update(present -> present.orElse(fresh));
        }
        return read().orElseThrow();
    }

    public void write(PrivateKey key, List<?> chain) throws IOException {
        file.update(present -> encode(key, chain));
    }

    private byte[] encode(PrivateKey key, List<?> blocks) throws IOException {
        var text = new StringWriter().append(header() + VERSION + "\n");
        try (var pem = new JcaPEMWriter(text)) {
            pem.writeObject(new JcaPKCS8Generator(key, null));
            for (Object block : blocks) {
                pem.writeObject(block);
            }
        }
        return text.toString().getBytes(UTF_8);
    }

    private String header() {
        return "Evenstep " + kind + ", version ";
    }
}
