package dev.evenstep.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.Optional;
import java.util.Properties;

/** A user's lasting choices, kept in the home as a properties file. A change keeps the keys that it does not know. */
public final class Settings {
    private static final String NAME = "settings";
    private static final String VERSION = "1";
    private static final String SERVER = "server";

    private final Home home;

    public Settings(Home home) {
        this.home = home;
    }

    /** The server that a bare room code refers to. */
    public Optional<ServerAddress> server() throws IOException {
        try {
            return Optional.ofNullable(parse(home.read(NAME)).getProperty(SERVER))
                    .map(ServerAddress::parse);
        } catch (IllegalArgumentException e) {
            throw unusable(String.valueOf(e.getMessage()));
        }
    }

    /** Empty forgets it. */
    public void server(Optional<ServerAddress> server) throws IOException {
        home.update(NAME, present -> {
            Properties values = parse(present);
            server.ifPresentOrElse(
                    address -> values.setProperty(SERVER, address.toString()), () -> values.remove(SERVER));
            var text = new StringWriter();
            values.store(text, "Evenstep's settings");
            return text.toString().getBytes(UTF_8);
        });
    }

    private Properties parse(Optional<byte[]> content) throws IOException {
        var values = new Properties();
        values.setProperty("version", VERSION);
        try {
            values.load(new StringReader(new String(content.orElse(new byte[0]), UTF_8)));
        } catch (IllegalArgumentException e) {
            throw unusable("It is not a properties file.");
        }
        if (!values.getProperty("version").strip().equals(VERSION)) {
            throw unusable("It was written by another version of Evenstep.");
        }
        return values;
    }

    private IOException unusable(String why) {
        return new IOException("Cannot use " + home.path().resolve(NAME) + ". " + why + " Correct it or delete it.");
    }
}
