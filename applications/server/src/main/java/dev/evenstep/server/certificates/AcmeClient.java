package dev.evenstep.server.certificates;

import dev.evenstep.Text;
import dev.evenstep.net.HostKey;
import dev.evenstep.net.netty.FailureText;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.net.store.PemFile;
import dev.evenstep.server.http.HttpPort;
import java.io.IOException;
import java.net.ConnectException;
import java.nio.channels.UnresolvedAddressException;
import java.security.KeyPair;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.shredzone.acme4j.AccountBuilder;
import org.shredzone.acme4j.Authorization;
import org.shredzone.acme4j.Order;
import org.shredzone.acme4j.OrderBuilder;
import org.shredzone.acme4j.PollableResource;
import org.shredzone.acme4j.Problem;
import org.shredzone.acme4j.Session;
import org.shredzone.acme4j.Status;
import org.shredzone.acme4j.challenge.Http01Challenge;
import org.shredzone.acme4j.exception.AcmeException;
import org.shredzone.acme4j.exception.AcmeNetworkException;
import org.shredzone.acme4j.exception.AcmeRateLimitedException;
import org.shredzone.acme4j.exception.AcmeServerException;

/** Orders certificates, and proves control of the domain by the HTTP-01 challenge. It blocks its one thread. */
final class AcmeClient {
    private static final String CHALLENGE_PATH = "/.well-known/acme-challenge/";
    private static final Duration POLL_TIMEOUT = Duration.ofMinutes(5);
    private static final long FIRST_POLL_MILLIS = 250;
    private static final long MAX_POLL_MILLIS = 5000;
    private static final int MAX_CAUSE_LENGTH = 400;

    private final AcmeSettings settings;
    private final KeyPair accountKey;
    private final AcmeTransport transport = new AcmeTransport();
    private final Session session;

    /** Whether the present order has asked for a validation or a certificate, which authorities ration. */
    private boolean countsTowardsRateLimit;

    AcmeClient(AcmeSettings settings, KeyPair accountKey, Duration requestTimeout) {
        this.settings = settings;
        this.accountKey = accountKey;
        session = new Session(settings.directory(), transport);
        session.networkSettings().setTimeout(requestTimeout);
    }

    /** Returns a new key with its certificate chain. */
    HostKey order() throws AcmeFailure, InterruptedException {
        countsTowardsRateLimit = false;
        try {
            // For a key that it knows, the authority returns the account that it has.
            var account = new AccountBuilder().useKeyPair(accountKey).agreeToTermsOfService();
            settings.email().ifPresent(account::addEmail);
            OrderBuilder builder = account.createLogin(session).newOrder();
            Order order = builder.domain(settings.domain()).create();
            for (Authorization authorization : order.getAuthorizations()) {
                // An authority remembers a validation for a while.
                if (authorization.getStatus() != Status.VALID) {
                    validate(authorization);
                }
            }
            return finalizeOrder(order);
        } catch (AcmeException | IOException | RuntimeException e) {
            // acme4j throws unchecked exceptions for a malformed response, and where a getter makes a request.
            countsTowardsRateLimit |= causes(e).stream().anyMatch(AcmeRateLimitedException.class::isInstance);
            throw failure(describe(e));
        }
    }

    private void validate(Authorization authorization)
            throws AcmeFailure, AcmeException, IOException, InterruptedException {
        Http01Challenge challenge = authorization
                .findChallenge(Http01Challenge.class)
                .orElseThrow(() -> failure("the authority offers no HTTP-01 challenge"));
        String path = CHALLENGE_PATH + challenge.getToken();
        HttpPort.Reply proof = HttpPort.Reply.text(200, challenge.getAuthorization());
        HttpPort.Reply missing = HttpPort.Reply.text(404, "Not found.\n");
        Function<HttpPort.Request, HttpPort.Reply> answer = request ->
                request.method().equals("GET") && request.target().rawPath().equals(path) ? proof : missing;
        var listener = new HttpPort("acme-challenge", settings.challengeAddress(), HttpPort.SMALL_BODY_BYTES, answer);
        try (listener) {
            countsTowardsRateLimit = true;
            challenge.trigger();
            pollWhile(authorization, Set.of(Status.PENDING));
        }
        if (authorization.getStatus() != Status.VALID) {
            challenge.fetch();
            throw failure("the HTTP-01 challenge failed (" + reason(challenge.getError())
                    + "); check that port 80 of the domain leads to this server's port "
                    + settings.challengeAddress().getPort());
        }
    }

    private HostKey finalizeOrder(Order order) throws AcmeFailure, AcmeException, InterruptedException {
        countsTowardsRateLimit = true;
        KeyPair key = PemFile.newKeyPair();
        pollWhile(order, Set.of(Status.PENDING));
        if (order.getStatus() == Status.READY) {
            order.execute(key);
            pollWhile(order, Set.of(Status.READY, Status.PROCESSING));
        }
        if (order.getStatus() != Status.VALID) {
            throw failure("the authority refused the order (" + reason(order.getError()) + ")");
        }
        List<X509Certificate> chain = order.getCertificate().getCertificateChain();
        if (chain.isEmpty() || !chain.get(0).getPublicKey().equals(key.getPublic())) {
            throw failure("the authority sent a certificate for another key");
        }
        return new HostKey(key.getPrivate(), List.copyOf(chain));
    }

    // acme4j's own polling waits 3 s each time, and fails on a Retry-After that has already passed.
    private void pollWhile(PollableResource resource, Set<Status> unfinished)
            throws AcmeFailure, AcmeException, InterruptedException {
        long deadline = ProcessClock.now() + POLL_TIMEOUT.toNanos();
        long intervalMillis = FIRST_POLL_MILLIS;
        resource.fetch();
        while (unfinished.contains(resource.getStatus())) {
            long waitMillis = Math.max(intervalMillis, transport.retryAfter().toMillis());
            if (waitMillis > Duration.ofNanos(deadline - ProcessClock.now()).toMillis()) {
                throw failure("the authority did not finish within " + POLL_TIMEOUT.toMinutes() + " minutes");
            }
            Thread.sleep(waitMillis);
            intervalMillis = Math.min(2 * intervalMillis, MAX_POLL_MILLIS);
            resource.fetch();
        }
    }

    private AcmeFailure failure(String message) {
        return new AcmeFailure(message, countsTowardsRateLimit, transport.retryAfter());
    }

    private static String reason(Optional<Problem> problem) {
        return problem.map(given -> clean(given.toString())).orElse("no reason given");
    }

    private static String describe(Exception failure) {
        List<Throwable> causes = causes(failure);
        Throwable root = causes.get(causes.size() - 1);
        if (failure instanceof IOException) {
            // The challenge's listener could not be opened, and the message says where and why.
            return clean(String.valueOf(failure.getMessage()));
        } else if (root instanceof AcmeServerException refusal) {
            return "the authority says: " + clean(refusal.getProblem().toString());
        } else if (causes.stream().noneMatch(AcmeNetworkException.class::isInstance)) {
            return "the authority's answer is unusable: "
                    + clean(Objects.requireNonNullElse(root.getMessage(), root.toString()));
        } else if (causes.stream().anyMatch(CertificateException.class::isInstance)) {
            return "Java does not trust the authority's own certificate: " + FailureText.of(root);
        } else if (root instanceof UnresolvedAddressException) {
            return "the authority's name does not resolve";
        } else if (causes.stream().anyMatch(ConnectException.class::isInstance)) {
            return "the authority accepts no connection";
        }
        return "the authority does not answer: " + FailureText.of(root);
    }

    private static List<Throwable> causes(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).toList();
    }

    private static String clean(String text) {
        return Text.clean(text, MAX_CAUSE_LENGTH).replaceFirst("\\.$", "");
    }
}
