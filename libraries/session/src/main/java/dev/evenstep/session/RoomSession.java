package dev.evenstep.session;

import dev.evenstep.Game;
import dev.evenstep.GameInfo;
import dev.evenstep.Lobby;
import dev.evenstep.Netplay;
import dev.evenstep.Netplay.Phase;
import dev.evenstep.net.Invite;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** A person's whole stay in a room: the lobby, the match, its result, and the next one. */
public final class RoomSession<G extends Game> {
    /** What there is to show. */
    public enum Stage {
        CONNECTING,
        LOBBY,
        MATCH,
        RESULT,
        /** The room is gone, and there is no match to look back on. */
        OVER
    }

    private final RoomEntry<G> roomEntry;
    private final RoomEntry.Entered<G> entered;
    private final Netplay<G> net;
    private final EventBuffer eventBuffer;
    private Stage stage = Stage.CONNECTING;
    private MatchPlayers matchPlayers;
    private List<Invite> invites;

    /** The version of the lobby that it was last ready for, unless it took that back or has played since; otherwise -1. */
    private int readyFor = -1;

    private OptionalInt chosenDelay = OptionalInt.empty();

    /** {@code eventBuffer} must be what gets the member's events. */
    public RoomSession(RoomEntry<G> roomEntry, RoomEntry.Entered<G> entered, EventBuffer eventBuffer) {
        this.roomEntry = roomEntry;
        this.entered = entered;
        this.eventBuffer = eventBuffer;
        net = entered.net();
        invites = entered.invites().get();
        matchPlayers = MatchPlayers.of(net.setup());
    }

    public void update() {
        net.update();
        Phase phase = net.phase();
        if (phase != Phase.LOBBY || isReady() || readyFor == lobby().version()) {
            readyFor = phase == Phase.LOBBY && isReady() ? lobby().version() : -1;
        }
        List<Invite> before = invites;
        invites = entered.invites().get();
        if (!invites.equals(before) && !places(invites).equals(places(before))) {
            announce(Phrase.ROOM_MOVED.text());
        }
        if (phase.isInMatch()) {
            matchPlayers = (stage == Stage.MATCH ? matchPlayers : MatchPlayers.of(net.setup()))
                    .with(lobby(), roomEntry.ownOf(net.seats()));

            stage = Stage.MATCH;
        } else if (stage == Stage.MATCH || stage == Stage.RESULT) {
            stage = Stage.RESULT;
        } else if (phase == Phase.CLOSED) {
            stage = Stage.OVER;
        } else if (phase == Phase.LOBBY && !isLocal()) {
            stage = Stage.LOBBY;
        }

        if (phase == Phase.LOBBY && net.isOwner() && lobby().canStart()) {
            net.rematch();
        }
    }

    /** An invite also changes when the member learns the host's key or the room's secret, which is no move. */
    private static List<String> places(List<Invite> invites) {
        return invites.stream()
                .map(invite ->
                        invite.host() + " " + invite.port() + invite.server().path())
                .toList();
    }

    public Netplay<G> net() {
        return net;
    }

    public GameInfo game() {
        return roomEntry.type().info();
    }

    boolean hasBot() {
        return roomEntry.type().hasBot();
    }

    public Stage stage() {
        return stage;
    }

    /** Not while {@link Stage#CONNECTING}. */
    public Lobby lobby() {
        return net.lobby().orElseThrow();
    }

    public Chat chat() {
        return eventBuffer.chat();
    }

    /** The public one comes first, for as long as the router maps the port. */
    public List<Invite> invites() {
        return Stream.concat(reach().publicInvite().stream(), entered.invites().get().stream())
                .distinct()
                .toList();
    }

    public HostReachability reach() {
        return entered.reach().get();
    }

    /** Of the current or latest match. */
    public MatchPlayers matchPlayers() {
        return matchPlayers;
    }

    public boolean isLocal() {
        return roomEntry.local();
    }

    /** The seats that the people here have in the lobby. */
    public List<Integer> ownSeats() {
        return roomEntry.ownOf(net.me().map(Lobby.Member::seats).orElse(List.of()));
    }

    public boolean isSpectator() {
        return net.me().filter(Lobby.Member::isSpectator).isPresent();
    }

    public boolean isReady() {
        return net.me().filter(Lobby.Member::ready).isPresent();
    }

    /** Whether it was ready until someone came or went, or the rules changed. */
    public boolean hasLostReadyMark() {
        return readyFor >= 0 && !isReady() && !isSpectator();
    }

    /** Whether the game's keys count. At other times they would pile up, and all happen at once later. */
    public boolean takesInput() {
        return net.phase() == Phase.PLAYING && !matchPlayers.own().isEmpty() && !StatusText.isStuck(net) && !isPaused();
    }

    /** Whether a player has stopped the match's clock for everyone. */
    public boolean isPaused() {
        return net.paused().isPresent();
    }

    /** Whether to offer {@link #togglePause}. The room may still refuse, and {@link #notice} then says why. */
    public boolean offersPause() {
        return stage == Stage.MATCH
                && !isLocal()
                && switch (net.setup().rules().pauses().who()) {
                    case NOBODY -> false;
                    case OWNER -> net.isOwner();
                    case FRIENDS, PLAYERS -> !isSpectator();
                };
    }

    public void togglePause() {
        if (isPaused()) {
            net.resume();
        } else {
            net.pause();
        }
    }

    /** Whether leaving would cost something: a match that is being played, or other people's room. */
    public boolean isLeavingCostly() {
        return (stage == Stage.MATCH && !isSpectator()) || hasGuests();
    }

    /** Whether leaving would close the room on others. */
    public boolean hasGuests() {
        return isHost()
                && net.backup().isEmpty()
                && net.phase() != Phase.CLOSED
                && net.isOwner()
                && lobby().members().size() > 1;
    }

    /** Whether the room runs in this process. */
    public boolean isHost() {
        return entered.standing() == RoomEntry.Role.HOST;
    }

    /** What the person should know just now, in a sentence or two; often empty. */
    public String notice() {
        return (StatusText.of(net) + " " + eventBuffer.news()).strip();
    }

    /** Who has paused the match and for how long, or whom it waits for to load; otherwise empty. */
    public List<String> clockStop() {
        return StatusText.clockStop(net);
    }

    /** Whether the room or its match stands still for this member. {@link #notice} then says why. */
    public boolean isHeldUp() {
        return net.phase() != Phase.CLOSED
                && (net.isReconnecting() || net.phase() == Phase.CATCHING_UP || StatusText.isStuck(net));
    }

    /** Adds to the {@link #notice}, for a few seconds. */
    public void announce(String news) {
        eventBuffer.announce(news);
    }

    public void toggleReady() {
        if (!isSpectator()) {
            net.ready(!isReady());
        }
    }

    /** From the result. With a seat free, the way to the next match is through the lobby. */
    public void rematch() {
        if (isLocal()) {
            net.rematch();
        } else if (lobby().isFull()) {
            toggleReady();
        } else {
            showLobby();
        }
    }

    public void showLobby() {
        stage = stage == Stage.RESULT && !isLocal() ? Stage.LOBBY : stage;
    }

    /** Fixes the input delay at {@code ticks} more than it is. */
    public void changeDelay(int ticks) {
        int next = Math.max(0, Math.min(chosenDelay.orElse(net.stats().delay()) + ticks, game().maxLead()));
        chosenDelay = OptionalInt.of(next);
        net.delay(chosenDelay);
        eventBuffer.announce("Input delay fixed at " + next + ".");
    }

    public void automaticDelay() {
        chosenDelay = OptionalInt.empty();
        net.delay(chosenDelay);
        eventBuffer.announce("Input delay follows the link.");
    }
}
