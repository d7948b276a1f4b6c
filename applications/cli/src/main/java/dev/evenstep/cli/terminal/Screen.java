package dev.evenstep.cli.terminal;

/** What the {@link Console} shows. Each frame it gets the keys, then updates, then draws. */
interface Screen {
    void key(Key key);

    /** Returns false when the screen is done. */
    boolean update();

    void draw(Canvas canvas);
}
