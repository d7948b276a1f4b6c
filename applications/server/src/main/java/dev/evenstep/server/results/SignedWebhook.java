package dev.evenstep.server.results;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.Bytes;
import dev.evenstep.MatchResult;
import dev.evenstep.ResultHook;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.Base64;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Posts each result as JSON, signed as the Standard Webhooks specification says. It follows no redirect. */
final class SignedWebhook implements ResultHook {
    private static final String ALGORITHM = "HmacSHA256";
    private static final int TIMEOUT_SECONDS = 15;

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final URI url;
    private final Supplier<Bytes> secret;

    /** It asks for the secret each time, so that a reload changes it for what is waiting too. */
    SignedWebhook(URI url, Supplier<Bytes> secret) {
        this.url = url;
        this.secret = secret;
    }

    @Override
    public void deliver(MatchResult result)
            throws IOException, GeneralSecurityException, InterruptedException, ExecutionException, TimeoutException {

        byte[] body = ResultJson.write(result);
        String timestamp = Long.toString(Instant.now().getEpochSecond());
        Mac mac = Mac.getInstance(ALGORITHM);
        mac.init(new SecretKeySpec(secret.get().toArray(), ALGORITHM));
        mac.update((result.id() + "." + timestamp + ".").getBytes(UTF_8));
        HttpRequest request = HttpRequest.newBuilder(url)
                .header("Content-Type", "application/json")
                .header("webhook-id", result.id())
                .header("webhook-timestamp", timestamp)
                .header("webhook-signature", "v1," + Base64.getEncoder().encodeToString(mac.doFinal(body)))
                .POST(HttpRequest.BodyPublishers.ofByteArray(body))
                .build();
        // A request's own timeout ends with the answer's headers, and would let an endless body hold the thread.
        Future<HttpResponse<Void>> answer = client.sendAsync(request, HttpResponse.BodyHandlers.discarding());
        try {
            int status = answer.get(TIMEOUT_SECONDS, TimeUnit.SECONDS).statusCode();
            if (status / 100 != 2) {
                throw new IOException("It answered with status " + status + ".");
            }
        } finally {
            answer.cancel(true);
        }
    }
}
