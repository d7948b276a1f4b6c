package dev.evenstep.internal;

/** The superclass of {@code Memory}. It lets {@link PagedBytes#of} reach the pages, with no method that a game could call. */
public abstract class PagedBytesAccessor {
    private final PagedBytes pages;

    protected PagedBytesAccessor(PagedBytes pages) {
        this.pages = pages;
    }

    final PagedBytes pagedBytes() {
        return pages;
    }
}
