package dev.evenstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.options.BoundingBox;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** A person's tab in headless Chromium, with storage of its own. Closing it fails if the page has thrown or broken its security policy. */
final class BrowserTab implements AutoCloseable {
    /** The size of the window, and whether it has a touch screen. */
    enum Device {
        UPRIGHT_PHONE(390, 844),
        SIDEWAYS_PHONE(844, 390),
        LAPTOP(1280, 720);

        final int width;
        final int height;

        Device(int width, int height) {
            this.width = width;
            this.height = height;
        }
    }

    /** Chromium from the PATH, which can reach nothing but loopback. */
    record Chromium(Playwright playwright, Browser browser) implements AutoCloseable {
        static Chromium start() {
            Playwright playwright = Playwright.create(
                    new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
            Path program = Stream.of(System.getenv("PATH").split(File.pathSeparator))
                    .map(folder -> Path.of(folder, "chromium"))
                    .filter(Files::isExecutable)
                    .findFirst()
                    .orElseThrow();
            var options = new BrowserType.LaunchOptions()
                    .setExecutablePath(program)
                    .setArgs(List.of(
                            "--no-proxy-server",
                            "--host-resolver-rules=MAP localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"));
            return new Chromium(playwright, playwright.chromium().launch(options));
        }

        @Override
        public void close() {
            playwright.close();
        }
    }

    final Page page;

    private final Device device;
    private final CDPSession devTools;
    private final List<String> errors = new ArrayList<>();

    BrowserTab(Chromium chromium, Device device) {
        this.device = device;
        boolean touch = device != Device.LAPTOP;
        page = chromium.browser()
                .newContext(new Browser.NewContextOptions()
                        .setViewportSize(device.width, device.height)
                        .setHasTouch(touch)
                        .setIsMobile(touch)
                        .setIgnoreHTTPSErrors(true))
                .newPage();
        page.onPageError(errors::add);
        page.onConsoleMessage(message -> {
            if (message.text().contains("Content Security Policy")) {
                errors.add(message.text());
            }
        });
        devTools = page.context().newCDPSession(page);
    }

    void send(String command, Map<String, ?> parameters) {
        devTools.send(command, new Gson().toJsonTree(parameters).getAsJsonObject());
    }

    /** Opens the link, and gives a name. */
    void enter(String link, String name, String button) {
        page.navigate(link);
        page.fill("#name", name);
        press(button);
    }

    /** With a finger or with the mouse. */
    void press(String selector) {
        if (device == Device.LAPTOP) {
            page.click(selector);
        } else {
            page.tap(selector);
        }
    }

    /** Holds a finger on each of the elements at once, {@code right} pixels off its centre, until {@code done}. */
    void hold(Map<String, Integer> rightBySelector, Callable<Boolean> done) throws Exception {
        List<Map<String, Object>> fingers = new ArrayList<>();
        rightBySelector.forEach((selector, right) -> {
            BoundingBox box = page.locator(selector).boundingBox();
            fingers.add(Map.of("id", fingers.size(), "x", box.x + box.width / 2 + right, "y", box.y + box.height / 2));
        });
        send("Input.dispatchTouchEvent", Map.of("type", "touchStart", "touchPoints", fingers));
        await(done);
        send("Input.dispatchTouchEvent", Map.of("type", "touchEnd", "touchPoints", List.of()));
    }

    /** One of the body's {@code data-} attributes. */
    String data(String name) {
        return String.valueOf(page.getAttribute("body", "data-" + name));
    }

    void awaitData(String name, String value) {
        page.waitForSelector("body[data-" + name + "='" + value + "']");
    }

    void awaitTick(int tick) throws Exception {
        await(() -> data("stage").equals("match") && Integer.parseInt(data("tick")) >= tick);
    }

    /** Playwright hands over events only inside its own calls, so this waits in one. */
    void await(Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            assertThat(errors).isEmpty();
            page.waitForTimeout(20);
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
        }
    }

    @Override
    public void close() {
        page.context().close();
        assertThat(errors).isEmpty();
    }
}
