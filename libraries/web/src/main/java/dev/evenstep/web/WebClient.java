package dev.evenstep.web;

import dev.evenstep.Controls;
import dev.evenstep.Game;
import dev.evenstep.GameInfo;
import dev.evenstep.GameType;
import dev.evenstep.Listing;
import dev.evenstep.Options;
import dev.evenstep.Refusal;
import dev.evenstep.Rules;
import dev.evenstep.client.Client;
import dev.evenstep.protocol.Credentials;
import dev.evenstep.protocol.Message;
import dev.evenstep.replay.HistoryListener;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.teavm.jso.browser.Location;

/** A browser's way to one host or server. No call blocks: an answer comes later, to one of the two callbacks. */
public final class WebClient {
    private final HostUrl host;
    private final String ticket;

    private WebClient(HostUrl host, String ticket) {
        this.host = host;
        this.ticket = ticket;
    }

    /** For the host or server that has served this page. */
    public static WebClient ofPage() {
        return of(Location.current().getFullURL());
    }

    /** For a server whose page would be at {@code url}, such as {@code https://example.org/games/}. */
    public static WebClient of(String url) {
        return new WebClient(HostUrl.ofPage(url), "");
    }

    /** The same, with a join ticket from the game's backend. It is shown to this server, and to the nodes that it names. */
    public WebClient withTicket(String ticket) {
        return new WebClient(host, ticket.strip());
    }

    /** The room that this page's address names after its {@code #}. Throws as {@link RoomLink#parse} does. */
    public static Optional<RoomLink> linkOfPage() {
        return Optional.of(Location.current().getHash())
                .filter(fragment -> fragment.length() > 1)
                .map(RoomLink::parse);
    }

    /**
     * Starts to join a room, and returns at once. A failure comes later, as a {@link dev.evenstep.Netplay#refusal}. After a reload, the
     * same call takes the same seat.
     */
    public <G extends Game> JoinedRoom<G> join(
            RoomLink link, GameType<G> type, Controls<? super G> controls, Options options) {
        var driver = new BrowserDriver(new WebSocketTransport(host), link, SeatTokenStore.claim(host, link.code()));
        Options ticketed = options.ticket().isEmpty() ? options.copy().ticket(ticket) : options;
        return new JoinedRoom<>(
                new Client<>(type, link.code(), controls, ticketed, driver, HistoryListener.NONE), driver);
    }

    /** Asks which game a room plays, without joining it. */
    public void ask(RoomLink link, Consumer<GameInfo> onAnswer, Consumer<Refusal> onRefusal) {
        var ask = new Message.Ask(
                link.code(),
                SeatTokenStore.claim(host, link.code()).token(),
                new Credentials(link.secret(), ticket, List.of()));
        new WebSocketRequest<>(
                        redirected -> ask, Message.Playing.class, playing -> onAnswer.accept(playing.game()), onRefusal)
                .send(host);
    }

    /** Asks for a server's listed rooms. A player's host refuses. */
    public void browse(Consumer<List<Listing>> onAnswer, Consumer<Refusal> onRefusal) {
        var browse = new Message.Browse(Optional.empty(), ticket);
        new WebSocketRequest<>(
                        redirected -> browse,
                        Message.Listings.class,
                        listings -> onAnswer.accept(listings.rooms()),
                        onRefusal)
                .send(host);
    }

    /**
     * Creates a room on a server, for whoever joins it first to own.
     *
     * @param key what the server's operator requires of those who create rooms, or empty
     */
    public void create(
            GameType<?> type, Rules rules, String key, Consumer<RoomLink> onAnswer, Consumer<Refusal> onRefusal) {
        Rules checked = type.info().check(rules);
        new WebSocketRequest<>(
                        redirected -> new Message.Create(type.info(), checked, key, ticket, redirected),
                        Message.Created.class,
                        created -> onAnswer.accept(new RoomLink(created.code(), created.secret())),
                        onRefusal)
                .send(host);
    }
}
