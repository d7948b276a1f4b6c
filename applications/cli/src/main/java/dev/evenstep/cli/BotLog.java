package dev.evenstep.cli;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Desync;
import dev.evenstep.Ending;
import dev.evenstep.Events;
import dev.evenstep.Lobby;
import dev.evenstep.Netplay;
import dev.evenstep.session.RoomEntry;
import dev.evenstep.session.Wording;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Prints what happens to a member that has no screen. */
final class BotLog implements Events {
    private final Output output;
    private final RoomEntry<?> roomEntry;
    private @Nullable Netplay<?> net;
    private @Nullable IOException recordingFailure;

    BotLog(Output output, RoomEntry<?> roomEntry) {
        this.output = output;
        this.roomEntry = roomEntry;
    }

    void follow(Netplay<?> net) {
        this.net = net;
    }

    Optional<IOException> recordingFailure() {
        return Optional.ofNullable(recordingFailure);
    }

    /** Null for one who watches. */
    private @Nullable Integer seat() {
        return roomEntry.ownOf(requireNonNull(net).seats()).stream().findFirst().orElse(null);
    }

    @Override
    public void started(int tick) {
        Integer seat = seat();
        output.print(
                Output.event("started").put("seat", seat).put("tick", tick),
                (seat == null ? "Watching" : "Playing in seat " + (seat + 1)) + (tick > 0 ? " from tick " + tick : "")
                        + ".");
    }

    @Override
    public void authority(int memberId, int tick) {
        requireNonNull(net)
                .lobby()
                .flatMap(lobby -> lobby.member(memberId))
                .ifPresent(member -> output.print(
                        Output.event("authority")
                                .put("seat", member.seats().stream().findFirst().orElse(null))
                                .put("tick", tick),
                        Wording.authority(member)));
    }

    @Override
    public void ended(Ending ending) {
        String plain = (ending.reason().isNormal() ? ending.message() + " " : "") + "Tick " + ending.tick()
                + (ending.hash().isEmpty() ? "" : ", hash " + ending.hashText()) + ".";
        output.print(Output.ended(seat(), ending, requireNonNull(net).stats()), plain);
    }

    @Override
    public void desync(Desync desync) {
        Optional<Lobby> lobby = requireNonNull(net).lobby();
        var event = Output.event("desync")
                .put("agreedTick", desync.agreedTick())
                .put("tick", desync.tick())
                .putNull("blamed");
        Wording.blamed(desync, lobby)
                .ifPresent(member -> member.seats()
                        .forEach(event.putObject("blamed")
                                .put("name", member.name())
                                .putArray("seats")::add));
        output.print(
                event,
                "Desync between ticks " + desync.agreedTick() + " and " + desync.tick() + ". "
                        + Wording.desync(desync, lobby));
    }

    @Override
    public void reported(String location) {
        output.print(Output.event("report").put("path", location), Wording.report(location));
    }

    @Override
    public void recordingFailed(IOException cause) {
        recordingFailure = cause;
    }
}
