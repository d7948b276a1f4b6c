package dev.evenstep.server.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.jwk.AsymmetricJWK;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.KeyType;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.BadJWSException;
import com.nimbusds.jose.proc.DefaultJOSEObjectTypeVerifier;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.proc.BadJWTException;
import com.nimbusds.jwt.proc.DefaultJWTClaimsVerifier;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import com.nimbusds.jwt.proc.ExpiredJWTException;
import dev.evenstep.Limits;
import dev.evenstep.Refusal;
import dev.evenstep.lobby.AuthResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.Key;
import java.text.ParseException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.crypto.spec.SecretKeySpec;

/** Checks join tickets, which are JWTs, against the one algorithm and the keys that the operator gave. */
public final class TicketVerifier {
    private static final int CLOCK_SKEW_SECONDS = 5;
    private static final AuthResult MISSING =
            barred("This server needs a ticket. Get one from the game's own service.");
    private static final String AGAIN = " Get a new one from the game's own service.";

    private final DefaultJWTProcessor<SecurityContext> processor = new DefaultJWTProcessor<>();
    private final String audience;

    /** A ticket may be signed with the key in any of {@code keyFiles}. With an empty {@code audience} it must name none. */
    public TicketVerifier(String algorithm, List<Path> keyFiles, String audience) {
        if (!algorithm.matches("(HS|RS|PS|ES)(256|384|512)")) {
            throw Setting.TICKET_ALGORITHM.bad("must be HS, RS, PS or ES followed by 256, 384 or 512");
        }
        this.audience = audience;
        var only = JWSAlgorithm.parse(algorithm);
        List<Key> keys = keyFiles.stream().map(file -> key(only, file)).toList();
        processor.setJWSKeySelector((header, context) -> header.getAlgorithm().equals(only) ? keys : List.of());
        // RFC 9068 gives access tokens a type of their own.
        processor.setJWSTypeVerifier(new DefaultJOSEObjectTypeVerifier<>(
                JOSEObjectType.JWT, new JOSEObjectType("at+jwt"), new JOSEObjectType("application/at+jwt"), null));
        var claims = new DefaultJWTClaimsVerifier<SecurityContext>(null, Set.of("exp", "sub"));
        claims.setMaxClockSkew(CLOCK_SKEW_SECONDS);
        processor.setJWTClaimsSetVerifier(claims);
    }

    private static Key key(JWSAlgorithm algorithm, Path file) {
        try {
            String text = Files.readString(file).strip();
            boolean symmetric = JWSAlgorithm.Family.HMAC_SHA.contains(algorithm);
            return symmetric ? secret(algorithm, text) : publicKey(algorithm, text);
        } catch (IOException e) {
            throw Setting.TICKET_KEY_FILE.bad("names " + file + ", which cannot be read as text");
        } catch (JOSEException e) {
            throw Setting.TICKET_KEY_FILE.bad("must hold a public key for " + algorithm + " in PEM form");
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

    /** The holder's identity and name, or a bar that names the cause and quotes nothing of the ticket. */
    public AuthResult check(String ticket) {
        if (ticket.isEmpty()) {
            return MISSING;
        }
        try {
            return holder(processor.process(ticket, null));
        } catch (ExpiredJWTException e) {
            return barred("The ticket has expired." + AGAIN);
        } catch (BadJWTException e) {
            return barred("The ticket lacks exp or sub, or its nbf has not come." + AGAIN);
        } catch (BadJWSException e) {
            return barred("The ticket is not signed with a key of this server." + AGAIN);
        } catch (BadJOSEException | JOSEException e) {
            return barred("The ticket's alg or typ is not one that this server accepts." + AGAIN);
        } catch (ParseException | RuntimeException e) {
            // Nimbus meets some malformed headers with unchecked exceptions.
            return barred("The ticket cannot be read as a JWT. Copy all of it.");
        }
    }

    private AuthResult holder(JWTClaimsSet claims) throws ParseException {
        String subject = Objects.requireNonNullElse(claims.getSubject(), "");
        AuthResult pass = AuthResult.verified(subject, Objects.requireNonNullElse(claims.getStringClaim("name"), ""));
        List<String> named = claims.getAudience();
        if (audience.isEmpty() ? !named.isEmpty() : !named.contains(audience)) {
            return barred("The ticket's aud does not match this server's tickets.audience." + AGAIN);
        } else if (claims.getExpirationTime() == null) {
            return barred("The ticket lacks exp." + AGAIN);
        } else if (pass.identity().isEmpty() || !pass.identity().equals(claims.getSubject())) {
            // An identity that had to be cleaned or cut could pass for someone else's.
            return barred(
                    "The ticket's sub is not 1 to " + Limits.IDENTITY_CHARACTERS + " printable characters." + AGAIN);
        }
        return pass;
    }

    private static AuthResult barred(String message) {
        return AuthResult.barred(new Refusal(Refusal.Reason.UNAUTHORISED, message));
    }
}
