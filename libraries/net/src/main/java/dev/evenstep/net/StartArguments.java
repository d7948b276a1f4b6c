package dev.evenstep.net;

import java.io.IOException;
import java.net.InetAddress;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * What a game's command line asks for: {@code host [PORT [ADDRESS]]}, {@code create SERVER}, {@code join INVITE}, or nothing.
 *
 * @param target the address to listen on, the server or the invite; empty if none was given
 * @param port the port to listen on, if one was given
 */
public record StartArguments(Action action, String target, OptionalInt port) {
    private static final int MAX_PORT = 65_535;

    /** The first argument. */
    public enum Action {
        /** There is no argument. */
        NONE,
        /** Open a room in this process. */
        HOST,
        /** Open a room on a server. */
        CREATE,
        /** Join a room. */
        JOIN
    }

    /** The arguments have none of those forms. Its message is for the player. */
    public static final class Invalid extends IllegalArgumentException {
        private Invalid(String usage) {
            super(usage);
        }
    }

    /** Letter case and stray spaces do not matter. Throws {@link Invalid}, with {@code usage} as its message, for any other form. */
    public static StartArguments parse(String usage, String... arguments) {
        List<String> words = Stream.of(arguments)
                .map(String::strip)
                .filter(word -> !word.isEmpty())
                .toList();
        String form = words.isEmpty() ? "" : words.get(0).toLowerCase(Locale.ROOT) + "/" + (words.size() - 1);
        return switch (form) {
            case "" -> new StartArguments(Action.NONE, "", OptionalInt.empty());
            case "host/0" -> new StartArguments(Action.HOST, "", OptionalInt.empty());
            case "host/1" -> new StartArguments(Action.HOST, "", port(words.get(1), usage));
            case "host/2" -> new StartArguments(Action.HOST, words.get(2), port(words.get(1), usage));
            case "create/1" -> new StartArguments(Action.CREATE, words.get(1), OptionalInt.empty());
            case "join/1" -> new StartArguments(Action.JOIN, words.get(1), OptionalInt.empty());
            default -> throw new Invalid(usage);
        };
    }

    private static OptionalInt port(String word, String usage) {
        if (!word.matches("[0-9]{1,5}") || Integer.parseInt(word) > MAX_PORT) {
            throw new Invalid(usage);
        }
        return OptionalInt.of(Integer.parseInt(word));
    }

    /**
     * The network, with the port and the address that a host was given.
     *
     * @throws IOException if the address is unknown
     */
    public Network applyTo(Network network) throws IOException {
        Network onPort = port.isPresent() ? network.withPort(port.getAsInt()) : network;
        return action == Action.HOST && !target.isEmpty() ? onPort.withBind(InetAddress.getByName(target)) : onPort;
    }
}
