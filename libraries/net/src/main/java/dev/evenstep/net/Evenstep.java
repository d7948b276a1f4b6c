package dev.evenstep.net;

import dev.evenstep.Bytes;
import dev.evenstep.Controls;
import dev.evenstep.Events;
import dev.evenstep.Game;
import dev.evenstep.GameInfo;
import dev.evenstep.GameType;
import dev.evenstep.Limits;
import dev.evenstep.Listing;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Refusal;
import dev.evenstep.RoomCode;
import dev.evenstep.Rules;
import dev.evenstep.Transport;
import dev.evenstep.Viewing;
import dev.evenstep.client.Client;
import dev.evenstep.net.address.Address;
import dev.evenstep.net.connect.GuestDriver;
import dev.evenstep.net.connect.OneShotRequest;
import dev.evenstep.net.connect.QuickJoin;
import dev.evenstep.net.connect.SuccessorListener;
import dev.evenstep.net.host.FairGameLock;
import dev.evenstep.net.host.HostedRoom;
import dev.evenstep.net.host.OfflineRoom;
import dev.evenstep.net.host.SuccessorHost;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.net.store.InstallationId;
import dev.evenstep.net.store.ReportFolder;
import dev.evenstep.net.store.SeatToken;
import dev.evenstep.protocol.Credentials;
import dev.evenstep.protocol.Message.Ask;
import dev.evenstep.protocol.Message.Browse;
import dev.evenstep.protocol.Message.Created;
import dev.evenstep.protocol.Message.Listings;
import dev.evenstep.protocol.Message.Playing;
import dev.evenstep.replay.BadReplayException;
import dev.evenstep.replay.HistoryListener;
import dev.evenstep.replay.Replay;
import dev.evenstep.replay.playback.ReplayViewer;
import dev.evenstep.replay.playback.SeekableReplay;
import dev.evenstep.state.GameCallGuard;
import dev.evenstep.transport.CustomTransportDriver;
import dev.evenstep.transport.ReceiveQueue;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Starts a game: hosted here or on a server, joined elsewhere, local, or replayed. Call {@link Netplay#update} on the result every frame. */
public final class Evenstep {
    static {
        GameCallGuard.setLock(new FairGameLock());
    }

    private Evenstep() {}

    /** As the other form, with the game's default rules and default options. */
    public static <G extends Game> Netplay<G> start(
            String[] arguments, GameType<G> type, Controls<? super G> controls) {
        return start(arguments, type, type.rules(), controls, new Options());
    }

    /**
     * Does what a program's arguments ask for, so that a game needs no menu to go online: {@code host [PORT [ADDRESS]]}, {@code create
     * SERVER} or {@code join INVITE}. The first two print the invite to standard output. With no argument it plays locally in the first
     * seat, and the game's bot, if it has one, plays the others.
     *
     * @throws IllegalArgumentException with one line for the player, if they ask for anything else or for what cannot be done
     */
    public static <G extends Game> Netplay<G> start(
            String[] arguments, GameType<G> type, Rules rules, Controls<? super G> controls, Options options) {
        Consumer<Invite> print = invite -> System.out.println("invite " + invite);
        return new CommandLineStart<>(type, rules, controls, options, Network.defaults(), print).start(arguments);
    }

    /** Hosts with the game's default rules, and default options and network. */
    public static <G extends Game> Hosted<G> host(GameType<G> type, Controls<? super G> controls) throws IOException {
        return host(type, type.rules(), controls, new Options(), Network.defaults());
    }

    /**
     * Opens a room in this process, and joins it as its owner. The room has its own thread, so it goes on while the
     * game's thread stalls. With {@link Options#spectate} the owner only watches.
     *
     * @throws IOException with one line for the player, if the port or the host's key cannot be used
     */
    public static <G extends Game> Hosted<G> host(
            GameType<G> type, Rules rules, Controls<? super G> controls, Options options, Network network)
            throws IOException {
        checkSeats(type, rules, options);
        var room = new HostedRoom(type, rules, options, network.hostSettings(), HistoryListener.NONE);
        return new Hosted<>(room.open(type, controls, options), room::invites, Optional.of(room));
    }

    private static void checkSeats(GameType<?> type, Rules rules, Options options) {
        int memberSeats = type.info().check(rules).memberSeats();
        Limits.check("The number of local seats", options.seats().size(), 0, memberSeats);
    }

    /** Joins with default options and network. Throws {@link IllegalArgumentException} as {@link Invite#parse} does. */
    public static <G extends Game> Netplay<G> join(String invite, GameType<G> type, Controls<? super G> controls) {
        return join(Invite.parse(invite), type, controls, new Options(), Network.defaults());
    }

    /**
     * Starts to join a room, and returns at once. A failure comes later, as a {@link Netplay#refusal}. Closing the
     * result waits, a few seconds at most, until the room has been told. If a process dies instead, the next one to join
     * that room from the same home takes its seat.
     */
    public static <G extends Game> Netplay<G> join(
            Invite invite, GameType<G> type, Controls<? super G> controls, Options options, Network network) {
        return enter(invite, type, controls, options, network).netplay();
    }

    /**
     * Starts to join the room of that {@code code} over a transport of your own, and returns at once. No seat token is kept in
     * {@code home}, so a new process is a new member.
     */
    public static <G extends Game> Netplay<G> join(
            Transport transport,
            RoomCode code,
            GameType<G> type,
            Controls<? super G> controls,
            Options options,
            Home home) {
        var received = new ReceiveQueue(ProcessClock::now);
        var driver = new CustomTransportDriver(transport, received, SeatToken.random(), new ReportFolder(home)::save) {
            @Override
            public List<Bytes> installationIds() {
                return InstallationId.forRoom(home, code, List.of("transport"));
            }
        };
        return new Client<>(type, code, controls, options, driver, HistoryListener.NONE);
    }

    /** As {@link #join}, for a member that also shows the room's invite to others. */
    public static <G extends Game> Hosted<G> enter(
            Invite invite, GameType<G> type, Controls<? super G> controls, Options options, Network network) {
        GuestDriver driver = GuestDriver.of(invite, options, network, new SuccessorHost(type, invite.code(), network));
        return new Hosted<>(driver.newClient(type, controls), driver::invites, Optional.empty());
    }

    /** Creates a room on a server that asks for no key. It blocks, as the call with a key does. */
    public static <G extends Game> Hosted<G> create(
            ServerAddress server,
            GameType<G> type,
            Rules rules,
            Controls<? super G> controls,
            Options options,
            Network network)
            throws RefusedException {
        return create(server, "", type, rules, controls, options, network);
    }

    /**
     * Creates a room on a server, and starts to join it as its owner. It blocks until the room exists, for the network's
     * timeout at most; the rest is as with {@link #join}. The room lasts until its last member leaves.
     *
     * @param key what the server's operator requires of those who create rooms, or empty
     */
    public static <G extends Game> Hosted<G> create(
            ServerAddress server,
            String key,
            GameType<G> type,
            Rules rules,
            Controls<? super G> controls,
            Options options,
            Network network)
            throws RefusedException {
        checkSeats(type, rules, options);
        Invite invite = createEmpty(server, key, options.ticket(), type.info(), rules, network);
        return enter(invite, type, controls, options, network);
    }

    /** As {@link #create} on a server that asks for no key, but it returns at once. */
    public static <G extends Game> PendingCall<Hosted<G>> createAsync(
            ServerAddress server,
            GameType<G> type,
            Rules rules,
            Controls<? super G> controls,
            Options options,
            Network network) {
        return createAsync(server, "", type, rules, controls, options, network);
    }

    /**
     * As {@link #create}, but it returns at once. If it is cancelled after the server has made the room, the server
     * closes that as it does any empty room.
     */
    public static <G extends Game> PendingCall<Hosted<G>> createAsync(
            ServerAddress server,
            String key,
            GameType<G> type,
            Rules rules,
            Controls<? super G> controls,
            Options options,
            Network network) {
        checkSeats(type, rules, options);
        Options copy = options.copy();
        return PendingCall.start(() -> create(server, key, type, rules, controls, copy, network), Hosted::close);
    }

    /**
     * Creates a room on a server, for whoever joins it first to own. It blocks, for the network's timeout at most. The
     * invite has the pin of the key that the server showed or, if the trust store vouched for that key, requires an authority.
     */
    public static Invite createEmpty(
            ServerAddress server, String key, String ticket, GameInfo game, Rules rules, Network network)
            throws RefusedException {
        var answer =
                OneShotRequest.ask(server, network, ticket, OneShotRequest.create(game, rules, key), Created.class);
        return OneShotRequest.invite(answer.toShare(), answer.message());
    }

    /**
     * A server's listed rooms, {@link Listing#MOST} at most. It blocks, for the network's timeout at most. A server that
     * requires tickets needs {@link Network#withTicket}.
     */
    public static List<Listing> browse(ServerAddress server, Network network) throws RefusedException {
        return listings(server, Optional.empty(), "", network).message().rooms();
    }

    /** Those of a server's listed rooms that this very version of a game can join. It blocks likewise. */
    public static List<Listing> browse(ServerAddress server, GameType<?> type, Network network)
            throws RefusedException {
        return listings(server, Optional.of(type.info()), "", network).message().rooms();
    }

    /** As {@link #browse(ServerAddress, Network)}, but it returns at once. */
    public static PendingCall<List<Listing>> browseAsync(ServerAddress server, Network network) {
        return PendingCall.start(() -> browse(server, network));
    }

    /** As {@link #browse(ServerAddress, GameType, Network)}, but it returns at once. */
    public static PendingCall<List<Listing>> browseAsync(ServerAddress server, GameType<?> type, Network network) {
        return PendingCall.start(() -> browse(server, type, network));
    }

    private static OneShotRequest.Answer<Listings> listings(
            ServerAddress server, Optional<GameInfo> game, String ticket, Network network) throws RefusedException {
        return OneShotRequest.ask(
                server, network, ticket, (shown, redirected) -> new Browse(game, shown), Listings.class);
    }

    /**
     * Joins the fullest listed room of this game that has a seat, a lobby rather than a match. If another player gets there
     * first it tries the next, up to five in all. It blocks until a room has let it in, but calls neither controls nor
     * events, so it may run on a thread other than the game's.
     *
     * @throws RefusedException with {@code NO_SUCH_ROOM} if no room has a seat
     */
    public static <G extends Game> Hosted<G> quickJoin(
            ServerAddress server, GameType<G> type, Controls<? super G> controls, Options options, Network network)
            throws RefusedException {
        var answer = listings(server, Optional.of(type.info()), options.ticket(), network);
        // That server has proved its right to the ticket, and so have the nodes that it names.
        Options ticketed = options.copy().ticket(answer.ticket());
        return joinBest(answer.toShare(), answer.message().rooms(), type, controls, ticketed, network);
    }

    static <G extends Game> Hosted<G> joinBest(
            ServerAddress server,
            List<Listing> rooms,
            GameType<G> type,
            Controls<? super G> controls,
            Options options,
            Network network)
            throws RefusedException {
        for (Listing room : QuickJoin.ranked(rooms, options.seats().size())) {
            GuestDriver driver = GuestDriver.of(server.invite(room.code()), options, network, SuccessorListener.NONE);
            Client<G> client = driver.newClient(type, controls);
            if (QuickJoin.awaitSeat(client, server, network.timeout())) {
                return new Hosted<>(client, driver::invites, Optional.empty());
            }
        }
        String none = "No listed room of " + type.info().name() + " at " + Address.of(server) + " has a free seat.";
        throw new RefusedException(Refusal.Reason.NO_SUCH_ROOM, none + " Host one, or try again later.");
    }

    /** As {@link #quickJoin}, but it returns at once. */
    public static <G extends Game> PendingCall<Hosted<G>> quickJoinAsync(
            ServerAddress server, GameType<G> type, Controls<? super G> controls, Options options, Network network) {
        Options copy = options.copy();
        return PendingCall.start(() -> quickJoin(server, type, controls, copy, network), Hosted::close);
    }

    /** Plays locally, and keeps any report in the standard home. */
    public static <G extends Game> Netplay<G> local(
            GameType<G> type, Rules rules, Controls<? super G> controls, Options options) {
        return local(type, rules, controls, options, Home.standard());
    }

    /**
     * Plays with no socket or thread, and by default no input delay. The one member takes every seat but the authority's bots', whatever the options say; {@link
     * Controls#perSeat} gives each seat its own controls. To pause, stop calling {@link Netplay#update}. Only a report is ever written to {@code home}.
     */
    public static <G extends Game> Netplay<G> local(
            GameType<G> type, Rules rules, Controls<? super G> controls, Options options, Home home) {
        var room = new OfflineRoom(type, rules, options);
        var names = new ArrayList<>(options.seats());
        names.addAll(Collections.nCopies(rules.seats(), ""));
        Options local = options.copy().delay(options.delay().orElse(0));
        if (rules.memberSeats() == 0) {
            local.spectate(Duration.ZERO);
        } else {
            local.seats(names.subList(0, rules.memberSeats()));
        }
        return room.join(type, controls, local, home);
    }

    /**
     * Opens a replay file to watch. Call {@link Viewing#update} on the result every frame.
     *
     * @throws IOException if the file cannot be read, or is no replay of this game
     */
    public static <G extends Game> Viewing<G> replay(Path file, GameType<G> type, Events events) throws IOException {
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
            return ReplayViewer.indexing(SeekableReplay.of(type, Replay.read(in), events), ProcessClock::now);
        } catch (BadReplayException e) {
            throw new IOException(file + " " + e.getMessage() + ".", e);
        }
    }

    /** Asks which game a room plays, without joining it. It blocks, for the network's timeout at most. */
    public static GameInfo ask(Invite invite, Network network) throws RefusedException {
        var token = new SeatToken(invite, network.home(), true);
        List<String> laterHosts = token.laterHosts();
        token.release(false, false);
        OneShotRequest.Question ask = (ticket, redirected) -> new Ask(
                invite.code(), token.bytes(), new Credentials(invite.secret().orElse(""), ticket, List.of()));
        var answer = OneShotRequest.ask(invite.server(), laterHosts, network, "", ask, Playing.class);
        return answer.message().game();
    }

    /** As {@link #ask}, but it returns at once. */
    public static PendingCall<GameInfo> askAsync(Invite invite, Network network) {
        return PendingCall.start(() -> ask(invite, network));
    }
}
