package dev.evenstep.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.jwk.AsymmetricJWK;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.KeyType;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.proc.SingleKeyJWSKeySelector;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.proc.DefaultJWTClaimsVerifier;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import dev.evenstep.Refusal;
import dev.evenstep.room.Pass;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.Key;
import java.text.ParseException;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.crypto.spec.SecretKeySpec;

/** Checks join tickets, which are JWTs, against the one algorithm and the one key that the operator gave. */
final class Tickets {
    private static final int CLOCK_SKEW_SECONDS = 5;
    private static final Pass MISSING = barred("This server needs a ticket. Get one from the game's own service.");
    private static final Pass BAD = barred("The ticket has expired, or is not valid here. Get a new one.");

    private final DefaultJWTProcessor<SecurityContext> processor = new DefaultJWTProcessor<>();

    /** An empty {@code audience} is not checked. */
    Tickets(String algorithm, Path keyFile, String audience) {
        if (!algorithm.matches("(HS|RS|PS|ES)(256|384|512)")) {
            throw Setting.TICKET_ALGORITHM.bad("must be HS, RS, PS or ES followed by 256, 384 or 512");
        }
        var only = JWSAlgorithm.parse(algorithm);
        var claims = new DefaultJWTClaimsVerifier<SecurityContext>(
                audience.isEmpty() ? null : audience, null, Set.of("exp", "sub"));
        claims.setMaxClockSkew(CLOCK_SKEW_SECONDS);
        processor.setJWTClaimsSetVerifier(claims);
        try {
            String text = Files.readString(keyFile).strip();
            processor.setJWSKeySelector(new SingleKeyJWSKeySelector<>(
                    only, JWSAlgorithm.Family.HMAC_SHA.contains(only) ? secret(only, text) : publicKey(only, text)));
        } catch (IOException e) {
            throw Setting.TICKET_KEY_FILE.bad("names " + keyFile + ", which cannot be read as text");
        } catch (JOSEException e) {
            throw Setting.TICKET_KEY_FILE.bad("must hold a public key for " + only + " in PEM form");
        }
    }

    private static Key secret(JWSAlgorithm algorithm, String text) throws JOSEException {
        int fewest = MACSigner.getMinRequiredSecretLength(algorithm) / Byte.SIZE;
        // A public key is no secret: whoever has it could sign tickets.
        if (text.length() < fewest || text.contains("-----BEGIN")) {
            throw Setting.TICKET_KEY_FILE.bad(
                    "must hold a secret of at least " + fewest + " characters for " + algorithm);
        }
        return new SecretKeySpec(text.getBytes(UTF_8), "HMAC");
    }

    private static Key publicKey(JWSAlgorithm algorithm, String pem) throws JOSEException {
        JWK key = JWK.parseFromPEMEncodedObjects(pem);
        if (!key.getKeyType().equals(KeyType.forAlgorithm(algorithm))
                || (key instanceof ECKey ec && !Curve.forJWSAlgorithm(algorithm).contains(ec.getCurve()))) {
            throw new JOSEException("A key of another kind");
        }
        return ((AsymmetricJWK) key).toPublicKey();
    }

    /** The holder's identity and name, or a bar. */
    Pass check(String ticket) {
        if (ticket.isEmpty()) {
            return MISSING;
        }
        try {
            JWTClaimsSet claims = processor.process(ticket, null);
            String name = Objects.requireNonNullElse(claims.getStringClaim("name"), "");
            var pass = new Pass(false, Objects.requireNonNullElse(claims.getSubject(), ""), name, Optional.empty());
            // An identity that had to be cleaned or cut could pass for someone else's.
            boolean whole = !pass.identity().isEmpty() && pass.identity().equals(claims.getSubject());
            return whole && claims.getExpirationTime() != null ? pass : BAD;
        } catch (ParseException | BadJOSEException | JOSEException | RuntimeException e) {
            // Nimbus meets some malformed headers with unchecked exceptions.
            return BAD;
        }
    }

    private static Pass barred(String message) {
        return Pass.barred(new Refusal(Refusal.Reason.UNAUTHORISED, message));
    }
}
