package dev.evenstep;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * One member's place in a room: its lobby and its matches. Before the first match, {@link #game} is a fresh game under
 * the default rules. Any method may be called from any callback; {@link #update} does nothing inside the controls.
 */
public interface Netplay<G extends Game> extends Scene<G>, AutoCloseable {
    /** Addresses a note to all the other members. */
    int EVERYONE = 0;

    /** Where a member is. After a match it is in the lobby again, unless the room is gone. */
    enum Phase {
        /** Not let in yet. */
        CONNECTING,
        /** In the room, between matches. */
        LOBBY,
        /** A match is about to start, or to go on after a pause. See {@link Netplay#countdown} and {@link Netplay#stillLoading}. */
        COUNTDOWN,
        /** In a match and on its clock, as a player or a spectator. */
        PLAYING,
        /** In a match, but behind it: after joining late, or after being away. */
        CATCHING_UP,
        /** Out of the room for good. See {@link Netplay#refusal} and {@link Netplay#ending}. */
        CLOSED;

        /** Whether a match is counting down or running. */
        public boolean isInMatch() {
            return this == COUNTDOWN || this == PLAYING || this == CATCHING_UP;
        }
    }

    /** Where this member is now. */
    Phase phase();

    /** Whether the room has been silent for over a second. The engine reconnects by itself, for up to 90 seconds. */
    boolean isReconnecting();

    /**
     * The address of the server or the guest at which the room would go on if its host or its server were lost, and to which this
     * member would then connect by itself. It is empty while there is none.
     */
    default Optional<String> backup() {
        return Optional.empty();
    }

    /** Empty until the member is let in. */
    Optional<Lobby> lobby();

    /** This member's entry in the lobby. */
    Optional<Lobby.Member> me();

    /** Whether this member is the lobby's {@link Lobby#owner}. */
    default boolean isOwner() {
        return me().isPresent() && me().get().id() == lobby().orElseThrow().owner();
    }

    /** The seats that this member plays in the current or latest match; empty for a spectator. */
    List<Integer> seats();

    /** The time until the first tick, or the first after a pause; zero outside the countdown. */
    Duration countdown();

    /** The setup of a match that started now, for loading a level in the lobby. Its seed is 0. Empty until the member is let in. */
    Optional<Setup> nextSetup();

    /**
     * While this is true, tick 0 waits for this member: for up to a minute, or half that among strangers. Set it in the lobby, or in the
     * frame in which the countdown begins. Tick 0 always waits for the game's factory and for the rest of that frame.
     */
    void loading(boolean loading);

    /** The players that tick 0 is waiting for. */
    List<Lobby.Member> stillLoading();

    /** Asks the room to stop the match's clock. {@link Events#paused} follows, or {@link Events#refused} if {@link Rules#pauses} forbids it. */
    void pause();

    /** Ends the pause, whoever asked for it. Any player that may pause may resume. */
    void resume();

    /** Empty unless the match is paused. */
    Optional<Pause> paused();

    /**
     * Gives a command of up to 64 KiB for this member's first seat. It comes out of {@link Tick#commands} whole, once and in order,
     * on a tick that the room chooses. Otherwise {@link Events#commandDropped} says that it never will.
     */
    void command(Bytes command);

    /** The same, for one of this member's {@link #seats}. */
    void command(int seat, Bytes command);

    /** How long the game has stood still for lack of input; zero while it runs. */
    Duration waiting();

    /** How the latest match ended; empty before that, and again once the next begins. */
    Optional<Ending> ending();

    /** What put this member out of the room or kept it out, if something did. */
    Optional<Refusal> refusal();

    /** The network's figures for the current or latest match. */
    Stats stats();

    /**
     * A replay of the {@code last} part of the current or latest match, as for a kill-cam. It plays on a game object of its own, and ends on
     * the newest confirmed tick. Go on calling {@link #update} meanwhile. It is shorter if this member has not had the match for that long, and
     * empty if it has no tick of it.
     *
     * @param last no more than {@link Options#instantReplay(Duration)} keeps, or this throws an {@link IllegalArgumentException}
     * @param events hears the replay's effects and entities
     */
    Optional<Viewing<G>> instantReplay(Duration last, Events events);

    /** Sets this member's ready mark for the lobby as it now stands. Any change to the lobby clears it. */
    void ready(boolean ready);

    /** Starts the match, once {@link Lobby#allReady}. Only the owner may. Free seats are away until someone joins. */
    void start();

    /** Keeps this member ready until the next match begins; the owner also starts it as soon as it {@link Lobby#canStart}. */
    void rematch();

    /**
     * Whether this member starts to simulate elected matches: at once if it is playing one, and otherwise as it enters each.
     * By default the owner does. Of two that start, the lower id wins, and once the room has confirmed a world that one
     * stays. False hands a running match over to another player, if there is one. The room may name any player as a successor.
     */
    void simulate(boolean wanted);

    /** Who this member takes to be simulating the elected match that it is in. */
    Optional<Lobby.Member> authority();

    /** Changes the rules between matches. Only the owner may. */
    void rules(Rules rules);

    /** Lists, unlists or locks the room, at any time. Only the owner may. */
    void access(Lobby.Access access);

    /**
     * Puts a member out for the room's life: neither its installation nor its ticket's subject can join again. In an
     * authoritative match its seats stay empty until the end. Only the owner may.
     */
    void kick(int memberId);

    /**
     * Gives a member these seats in place of its own, at any time; none make it a spectator. Only the owner may. Whoever had
     * one of them gets one of the member's old seats, if there is one. A member can take as many seats as it asked for, or one.
     * During an authoritative match only a spectator can be moved, and only to free seats.
     */
    void assign(int memberId, List<Integer> seats);

    /**
     * Sets the input delay in ticks, up to half a second, at any time. Empty lets it follow the link. In lockstep the
     * largest that any member asks for or needs applies to all.
     */
    void delay(OptionalInt ticks);

    /**
     * Sends up to 512 bytes of the game's own, such as chat, to a member or to {@link #EVERYONE} else. Notes are no part of
     * the match, so they must not change the game.
     */
    void send(int memberId, Bytes note, Delivery delivery);

    /** Gives the match's setup bytes, between matches. Only the owner may. */
    void ownerSetup(Bytes bytes);

    /** Gives the setup bytes of this member's seats, between matches. */
    void seatSetup(Bytes bytes);

    /**
     * Leaves the room, and closes it if this member hosts it. It waits, a few seconds at most, until others are told. Called
     * from the controls, it does so at the end of that {@code update}, and the controls are read for no further tick.
     */
    @Override
    void close();
}
