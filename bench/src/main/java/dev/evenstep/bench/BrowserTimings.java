package dev.evenstep.bench;

import static dev.evenstep.bench.AsteroidsRun.percentile;
import static dev.evenstep.bench.Table.number;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Times the bundled page in Chromium as an upright phone, with the game's bot in the browser's seat. */
final class BrowserTimings {
    private static final int SLOWDOWN = 4;
    private static final Duration WARM_UP = Duration.ofSeconds(8);
    private static final Duration MEASURED = Duration.ofSeconds(20);

    /** It runs before the page's own scripts. */
    private static final String WATCH_FOR_LOBBY = """
            window.lobbyAt = new Promise(reached => new MutationObserver(() => {
              if (['lobby', 'match'].includes(document.body.dataset.stage)) reached(performance.now());
            }).observe(document, {subtree: true, attributeFilter: ['data-stage']}));""";

    private BrowserTimings() {}

    static void measure(Page page) throws IOException, InterruptedException {
        var table = new Table(
                "Match",
                "Page, KB",
                "Link to lobby, ms",
                "A frame's script, ms: median / 95%",
                "By the clock",
                "Frames a second");
        for (String match : List.of(
                "blocks --mode rollback",
                "bomber --players 4 --bots 2",
                "football --players 4 --bots 2",
                "blocks --rule royale --players 100 --bots 98")) {
            try (var folder = new TemporaryFolder();
                    var host = new Command(
                            folder.path,
                            "",
                            ("host " + match + " --web --bot --json --bind 127.0.0.1 --port 0").split(" ", -1))) {
                // The launcher may have to build the page first.
                String link =
                        host.await("\"url\":\"([^\"]+)", Duration.ofMinutes(10)).group(1);
                try (var tab = new DevToolsTab(folder.path)) {
                    measure(tab, link.replace("#", "?bot#"), match, table);
                }
            }
        }
        page.put("browser", table);
    }

    private static void measure(DevToolsTab tab, String link, String match, Table table)
            throws IOException, InterruptedException {
        tab.call(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", 390, "height", 844, "deviceScaleFactor", 2, "mobile", true));
        tab.call("Emulation.setTouchEmulationEnabled", Map.of("enabled", true));
        tab.call("Page.enable", Map.of());
        tab.call("Page.addScriptToEvaluateOnNewDocument", Map.of("source", WATCH_FOR_LOBBY));
        tab.call("Page.navigate", Map.of("url", link));
        Thread.sleep(WARM_UP.toMillis());
        double lobbyMillis = tab.evaluate("lobbyAt");
        double bytes =
                tab.evaluate("performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize || 0), 0)");

        tab.call("Emulation.setCPUThrottlingRate", Map.of("rate", SLOWDOWN));
        List<JsonNode> frames = tab.trace(MEASURED).stream()
                .filter(event -> event.path("name").asText().equals("FireAnimationFrame") && event.has("tdur"))
                .toList();
        table.row(
                "`" + match + "`",
                number(bytes / 1000, 0),
                number(lobbyMillis, 0),
                spread(frames, "tdur"),
                spread(frames, "dur"),
                number((double) frames.size() / MEASURED.toSeconds(), 0));
    }

    private static String spread(List<JsonNode> frames, String microseconds) {
        double[] millis = frames.stream()
                .mapToDouble(frame -> frame.get(microseconds).asDouble() / 1000)
                .sorted()
                .toArray();
        return number(percentile(millis, 50), 1) + " / " + number(percentile(millis, 95), 1);
    }
}
