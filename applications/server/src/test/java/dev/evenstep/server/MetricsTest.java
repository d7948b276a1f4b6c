package dev.evenstep.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Options;
import dev.evenstep.RoomCode;
import dev.evenstep.protocol.Message.Ack;
import dev.evenstep.protocol.Message.Hello;
import dev.evenstep.protocol.Message.Resume;
import dev.evenstep.protocol.Message.Welcome;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MetricsTest extends ServerFixture {
    private Map<String, Double> scrape() throws Exception {
        try (InputStream in = URI.create(
                        "http://" + ctl.get("status").get("metrics").asText() + "/metrics")
                .toURL()
                .openStream()) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> line.startsWith("evenstep_"))
                    .collect(Collectors.toMap(
                            line -> line.substring("evenstep_".length(), line.lastIndexOf(' ')),
                            line -> Double.parseDouble(line.substring(line.lastIndexOf(' ')))));
        }
    }

    private void untilRisen(String series) throws Exception {
        until(() -> scrape().get(series) > 0);
    }

    @BeforeEach
    void serveMetrics() throws IOException {
        serve("[metrics]", "bind = '127.0.0.1'", "port = 0");
    }

    @Test
    void everySeriesIsThereFromTheStart() throws Exception {
        Map<String, Double> first = scrape();

        assertThat(first)
                .containsEntry("events_total{kind=\"reconnected\"}", 0.0)
                .containsEntry("events_total{kind=\"node-lost\"}", 0.0)
                .containsEntry("refusals_total{reason=\"server-full\"}", 0.0)
                .containsEntry("matches_ended_total{reason=\"desync\"}", 0.0)
                .containsEntry("late_ticks_total", 0.0)
                .containsEntry("round_trip_seconds_count", 0.0)
                .containsKeys(
                        "pauses_total",
                        "gc_collections_total",
                        "gc_seconds_total",
                        "memory_used_bytes",
                        "certificate_expiry_timestamp_seconds");
        long halfTheHeap = Runtime.getRuntime().maxMemory() / 2;
        assertThat(first.get("memory_budget_bytes")).isEqualTo((double) halfTheHeap);
        assertAgree(duel(create(ENDLESS.withTickLimit(30))), 30);
        refusal(ask(new RoomCode("AAAAA")));
        untilRisen("matches_ended_total{reason=\"tick-limit\"}");
        assertThat(scrape().keySet()).isEqualTo(first.keySet());
    }

    @Test
    void aFrozenPlayerAReconnectionAndRoundTripsShow() throws Exception {
        RoomCode code = create(ENDLESS);
        join(code, new Options());
        Hello hello = hello(code, "");
        int link = peer().send(hello).next(Welcome.class).link();

        peer().send(new Resume(code, hello.token(), link, 0, 0, 0)).next(Ack.class);

        untilRisen("members_silent");
        untilRisen("round_trip_seconds_count");
        assertThat(scrape())
                .containsEntry("events_total{kind=\"reconnected\"}", 1.0)
                .containsEntry("events_total{kind=\"went-silent\"}", 1.0);
        untilLogged("member 2 reconnected from 127.0.0.1");
        untilLogged("member 2 went-silent");
    }
}
