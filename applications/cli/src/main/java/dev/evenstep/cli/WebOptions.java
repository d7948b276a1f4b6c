package dev.evenstep.cli;

import dev.evenstep.net.Network;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.FileSystemAlreadyExistsException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that let browsers join, and the page that they are given. */
final class WebOptions {
    /** Unlike the page's other files, this is there only if the page was compiled. */
    private static final String BUNDLED_PROGRAM = "/dev/evenstep/page/site/page.wasm";

    @Option(
            names = "--web",
            description = "Serve a page on the same port, so that friends join from a phone or a browser.")
    private boolean web;

    @Option(names = "--web-root", paramLabel = "FOLDER", description = "As --web, with a page of your own.")
    private @Nullable Path root;

    boolean isGiven() {
        return web || root != null;
    }

    boolean isBundledPage() {
        return web && root == null;
    }

    Optional<Path> folder() throws IOException {
        return isBundledPage() ? Optional.of(bundledPage()) : Optional.ofNullable(root);
    }

    Network applyTo(Network network) throws IOException {
        return folder().map(network::withWeb).orElse(network);
    }

    private static Path bundledPage() throws IOException {
        URL found = WebOptions.class.getResource(BUNDLED_PROGRAM);
        if (found == null) {
            throw new CommandFailure(
                    "This build has no web page. Start it with ./evenstep, which builds one when it is given --web.");
        }
        URI program = URI.create(found.toString());
        if (program.getScheme().equals("jar")) {
            try {
                // It stays open for as long as the program runs.
                FileSystems.newFileSystem(program, Map.of());
            } catch (FileSystemAlreadyExistsException e) {
                // An earlier command in this process has opened it.
            }
        }
        return Path.of(program).resolveSibling(".").normalize();
    }
}
