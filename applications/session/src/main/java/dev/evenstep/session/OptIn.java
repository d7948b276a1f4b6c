package dev.evenstep.session;

/** Something that reveals more than playing does, and so is off until a person turns it on. Its slug is its setting's key. */
public enum OptIn {
    DIRECT(
            "Direct paths",
            "shows your addresses to players who chose it",
            "Can make a rollback match quicker. It reveals your public and local addresses to those other seated"
                    + " players who turned it on too."),
    UPNP(
            "Router mapping",
            "opens the port to the internet",
            "Asks your router, by UPnP, to open the room's port to the internet. It reveals your home's public"
                    + " address to whoever has the invite."),
    LAN(
            "Announce on LAN",
            "lets all on your network see it and join",
            "Reveals the room's invite, its game and your name to everyone on the local network, who can then join.");

    public final String title;

    /** What it reveals, in a few words. */
    public final String gist;

    /** What it does, and what it reveals to whom. */
    public final String meaning;

    OptIn(String title, String gist, String meaning) {
        this.title = title;
        this.gist = gist;
        this.meaning = meaning;
    }
}
