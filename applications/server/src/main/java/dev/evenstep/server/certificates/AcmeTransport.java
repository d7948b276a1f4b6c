package dev.evenstep.server.certificates;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.URI;
import java.net.URL;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodySubscribers;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.shredzone.acme4j.Session;
import org.shredzone.acme4j.connector.Connection;
import org.shredzone.acme4j.connector.DefaultConnection;
import org.shredzone.acme4j.connector.NetworkSettings;
import org.shredzone.acme4j.provider.GenericAcmeProvider;

/**
 * Sends acme4j's requests, on one thread. It adds two things to acme4j's own sending: the timeout covers a response's
 * body too, so that a stalled one cannot stop renewals for good, and Retry-After is kept from every kind of response.
 */
final class AcmeTransport extends GenericAcmeProvider {
    private Duration retryAfter = Duration.ZERO;

    /** What the latest response asked for, or zero. */
    Duration retryAfter() {
        return retryAfter;
    }

    @Override
    public Connection connect(URI directory, NetworkSettings network, HttpClient client) {
        return new DefaultConnection(createHttpConnector(network, client)) {
            @Override
            protected void sendRequest(Session session, URL url, Consumer<HttpRequest.Builder> method)
                    throws IOException {
                HttpRequest.Builder request = httpConnector.createRequestBuilder(url);
                method.accept(request);
                retryAfter = Duration.ZERO;
                lastResponse = exchange(client, request.build(), network.getTimeout());
                retryAfter = readRetryAfter(lastResponse.headers());
            }
        };
    }

    private static HttpResponse<InputStream> exchange(HttpClient client, HttpRequest request, Duration timeout)
            throws IOException {
        Future<HttpResponse<InputStream>> response = client.sendAsync(
                request, head -> BodySubscribers.mapping(BodySubscribers.ofByteArray(), ByteArrayInputStream::new));
        try {
            return response.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw new IOException(e);
        } catch (TimeoutException e) {
            throw new HttpTimeoutException("request timed out");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        } finally {
            response.cancel(true);
        }
    }

    /** The header is a number of seconds, or a date on the clock of the response's own Date header. */
    private static Duration readRetryAfter(HttpHeaders headers) {
        String value = headers.firstValue("Retry-After").orElse("0");
        if (value.matches("\\d{1,9}")) {
            return Duration.ofSeconds(Long.parseLong(value));
        }
        try {
            Instant now = headers.firstValue("Date").map(AcmeTransport::date).orElseGet(Instant::now);
            return Duration.between(now, date(value));
        } catch (DateTimeParseException e) {
            return Duration.ZERO;
        }
    }

    private static Instant date(String header) {
        return DateTimeFormatter.RFC_1123_DATE_TIME.parse(header, Instant::from);
    }
}
