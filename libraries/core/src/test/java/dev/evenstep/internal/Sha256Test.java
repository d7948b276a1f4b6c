package dev.evenstep.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Bytes;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;

class Sha256Test {
    @Property(seed = "1", tries = 300)
    void itAgreesWithTheJdk(@ForAll @Size(max = 300) byte[] message) throws GeneralSecurityException {
        assertThat(Bytes.of(message).sha256().toArray())
                .isEqualTo(MessageDigest.getInstance("SHA-256").digest(message));
    }
}
