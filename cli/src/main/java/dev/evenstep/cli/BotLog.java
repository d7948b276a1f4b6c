package dev.evenstep.cli;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Ending;
import dev.evenstep.Events;
import dev.evenstep.Netplay;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Prints what happens to a member that has no screen. */
final class BotLog implements Events {
    private final Output output;
    private @Nullable Netplay<?> net;
    private @Nullable IOException recordingFailure;

    BotLog(Output output) {
        this.output = output;
    }

    void follow(Netplay<?> net) {
        this.net = net;
    }

    Optional<IOException> recordingFailure() {
        return Optional.ofNullable(recordingFailure);
    }

    @Override
    public void started(int tick) {
        int seat = requireNonNull(net).seats().get(0);
        output.print(Output.event("started").put("seat", seat).put("tick", tick), "Playing in seat " + seat + ".");
    }

    @Override
    public void ended(Ending ending) {
        Netplay<?> member = requireNonNull(net);
        String plain = (ending.reason().isNormal() ? ending.message() + " " : "") + "Tick " + ending.tick() + ", hash "
                + ending.hashText() + ".";
        output.print(Output.ended(member.seats().get(0), ending, member.stats()), plain);
    }

    @Override
    public void recordingFailed(IOException cause) {
        recordingFailure = cause;
    }
}
