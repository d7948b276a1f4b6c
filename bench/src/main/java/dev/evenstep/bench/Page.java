package dev.evenstep.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A Markdown page with named blocks, each between the lines {@code <!-- name -->} and {@code <!-- /name -->}. Only the
 * blocks are ever rewritten, and each at once, so a run that fails later keeps what it had measured.
 */
final class Page {
    private final Path file;

    Page(Path file) {
        this.file = file;
    }

    /** Replaces a block with a {@link Table}, or any other Markdown, and prints it. */
    void put(String block, Object markdown) throws IOException {
        String page = Files.readString(file);
        String opening = "<!-- " + block + " -->";
        int start = page.indexOf(opening);
        int end = page.indexOf("<!-- /" + block + " -->", start);
        System.out.println(markdown + "\n");
        if (start < 0 || end < 0) {
            throw new IOException(file.getFileName() + " has no block named " + block + ".");
        }
        Files.writeString(file, page.substring(0, start) + opening + "\n\n" + markdown + "\n\n" + page.substring(end));
    }

    /** Writes {@code plots/BLOCK.svg} beside the page, and shows it in the block. */
    void plot(String block, Plot plot) throws IOException {
        String path = "plots/" + block + ".svg";
        Files.createDirectories(file.resolveSibling("plots"));
        Files.writeString(file.resolveSibling(path), plot.svg());
        put(block, "![" + plot.title() + "](" + path + ")");
    }
}
