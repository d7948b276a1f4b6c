package dev.evenstep;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** A member's own choices. They are read once, when it hosts or joins. */
public final class Options implements Cloneable {
    private String name = "";
    private List<String> seats = List.of("");
    private OptionalInt delay = OptionalInt.empty();
    private boolean autoStart = true;
    private Optional<Boolean> simulates = Optional.empty();
    private String ticket = "";
    private boolean direct;
    private Duration spectatorDelay = Duration.ZERO;
    private int runAhead;
    private Duration instantReplay = Duration.ZERO;
    private Bytes seatSetup = Bytes.EMPTY;
    private Bytes ownerSetup = Bytes.EMPTY;
    private Events events = Events.NONE;
    private @Nullable Recording recording;

    /** The defaults: one seat, a name that the room gives, and a start as soon as the seats are full. */
    public Options() {}

    /** Opens the stream for one match's replay. The engine closes it. */
    @FunctionalInterface
    public interface Recording {
        /** It is called once as each match begins. */
        OutputStream open() throws IOException;
    }

    /** Options that can be changed without changing these. */
    public Options copy() {
        try {
            return (Options) clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    /** The name that others see. It is cleaned and cut to 24 characters; without one the room gives a number. */
    public Options name(String name) {
        this.name = Text.clean(name, Limits.NAME_CHARACTERS);
        return this;
    }

    /** The name, as cleaned. */
    public String name() {
        return name;
    }

    /** How many seats this member plays. The first has the member's name, and the room numbers the rest. */
    public Options seats(int count) {
        return seats(Collections.nCopies(Limits.check("The number of local seats", count, 1, Limits.LOCAL_SEATS), ""));
    }

    /** A name for each seat that this member plays. An empty one is left to the room. */
    public Options seats(List<String> names) {
        Limits.check("The number of local seats", names.size(), 1, Limits.LOCAL_SEATS);
        seats = names.stream()
                .map(name -> Text.clean(name, Limits.NAME_CHARACTERS))
                .toList();
        return this;
    }

    /** Empty for a spectator. */
    public List<String> seats() {
        return seats;
    }

    /** Watches in place of taking a seat, and shows the match {@code delay} late: up to two minutes. The room's rules may demand more. */
    @SuppressWarnings("JavaDurationGetSecondsToToSeconds") // TeaVM has only this form.
    public Options spectate(Duration delay) {
        int seconds = (int) Math.max(-1, Math.min(delay.getSeconds(), Integer.MAX_VALUE));
        Limits.check("A spectator's delay in seconds", seconds, 0, Limits.SPECTATOR_DELAY_SECONDS);
        seats = List.of();
        spectatorDelay = delay;
        return this;
    }

    /** How late a spectator shows the match. */
    public Duration spectatorDelay() {
        return spectatorDelay;
    }

    /** Fixes the input delay, in ticks, which otherwise follows the link. See {@link Netplay#delay}. */
    public Options delay(int ticks) {
        delay = OptionalInt.of(ticks);
        return this;
    }

    /** Empty if the delay follows the link. */
    public OptionalInt delay() {
        return delay;
    }

    /**
     * Shows a player's game this many ticks ahead, up to 12, as if everyone kept to their latest input. That hides as many ticks of the
     * game's own lag. {@link Netplay#game}, {@link Netplay#tick} and the cues are then those of a second game object, while the controls,
     * the hashes and the replay keep to the first. It does nothing for a spectator, or in a mode with views.
     */
    public Options runAhead(int ticks) {
        runAhead = Limits.check("The run-ahead in ticks", ticks, 0, Limits.RUN_AHEAD_TICKS);
        return this;
    }

    /** 0 by default. */
    public int runAhead() {
        return runAhead;
    }

    /** Keeps this much of each match's recent past in memory, up to a minute, for {@link Netplay#instantReplay}. */
    public Options instantReplay(Duration kept) {
        if (kept.isNegative() || kept.compareTo(Duration.ofSeconds(Limits.INSTANT_REPLAY_SECONDS)) > 0) {
            throw new IllegalArgumentException("The time kept for instant replays must be from 0 to "
                    + Limits.INSTANT_REPLAY_SECONDS + " seconds, not " + kept + ".");
        }
        instantReplay = kept;
        return this;
    }

    /** Zero by default, which keeps nothing. */
    public Duration instantReplay() {
        return instantReplay;
    }

    /** On by default: the member acts as if it had called {@link Netplay#rematch}. Turn it off to show a lobby. */
    public Options autoStart(boolean autoStart) {
        this.autoStart = autoStart;
        return this;
    }

    /** See {@link #autoStart(boolean)}. */
    public boolean autoStart() {
        return autoStart;
    }

    /**
     * Off by default. In a rollback room, players who have both turned it on are told each other's public and local
     * addresses, and send each other their input directly while that is quicker than the room. In lockstep and rollback, such a player may also
     * be asked to take over a room whose hosting player is lost. It then listens on a port, and every guest is told its address.
     */
    public Options direct(boolean direct) {
        this.direct = direct;
        return this;
    }

    /** See {@link #direct(boolean)}. */
    public boolean direct() {
        return direct;
    }

    /** See {@link Netplay#simulate}. */
    public Options simulate(boolean wanted) {
        simulates = Optional.of(wanted);
        return this;
    }

    /** Empty for the default, by which the room's owner does. */
    public Optional<Boolean> simulates() {
        return simulates;
    }

    /** See {@link Netplay#seatSetup}. */
    public Options seatSetup(Bytes bytes) {
        seatSetup = checkSetup(bytes);
        return this;
    }

    /** See {@link Netplay#seatSetup}. */
    public Bytes seatSetup() {
        return seatSetup;
    }

    /** See {@link Netplay#ownerSetup}. */
    public Options ownerSetup(Bytes bytes) {
        ownerSetup = checkSetup(bytes);
        return this;
    }

    /** See {@link Netplay#ownerSetup}. */
    public Bytes ownerSetup() {
        return ownerSetup;
    }

    private static Bytes checkSetup(Bytes bytes) {
        Limits.check("The size of the setup bytes", bytes.size(), 0, Limits.SETUP_BYTES);
        return bytes;
    }

    /**
     * A join ticket from the game's backend, for the server that the same call names. It is sent only if that server
     * requires tickets. Where players choose the address, give it to {@code Network.withTicket} instead, which names the
     * one server that may have it.
     */
    public Options ticket(String ticket) {
        Limits.check("A ticket's length", ticket.length(), 0, Limits.CREDENTIAL_CHARACTERS);
        this.ticket = ticket.strip();
        return this;
    }

    /** Empty if there is none. */
    public String ticket() {
        return ticket;
    }

    /** Who is told what happens to the member. */
    public Options events(Events events) {
        this.events = events;
        return this;
    }

    /** The listener. */
    public Events events() {
        return events;
    }

    /** Writes a replay of each match as it goes. */
    public Options record(Recording recording) {
        this.recording = recording;
        return this;
    }

    /** Empty unless matches are recorded. */
    public Optional<Recording> recording() {
        return Optional.ofNullable(recording);
    }
}
