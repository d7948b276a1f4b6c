package dev.evenstep.session;

/** Something that reveals more than playing does, and so is off until a person turns it on. Its slug is its setting's key. */
public enum OptIn {
    DIRECT(Phrase.DIRECT, "shows your addresses to players who chose it", Phrase.DIRECT_MEANING),
    UPNP(Phrase.UPNP, "opens the port to the internet", Phrase.UPNP_MEANING),
    LAN(Phrase.LAN, "lets all on your network see it and join", Phrase.LAN_MEANING),
    FALLBACK(Phrase.FALLBACK, "sends the room to your server too", Phrase.FALLBACK_MEANING);

    public final Phrase title;

    /** What it reveals, in the few words that a terminal has room for. */
    public final String gist;

    /** What it does, and what it reveals to whom. */
    public final Phrase meaning;

    OptIn(Phrase title, String gist, Phrase meaning) {
        this.title = title;
        this.gist = gist;
        this.meaning = meaning;
    }
}
