package dev.evenstep.cli;

import dev.evenstep.net.Invite;
import dev.evenstep.net.RouterMapping;
import dev.evenstep.session.Reach;

/** Prints what comes of {@code --upnp} and {@code --lan}, whenever that changes. */
final class ReachLog {
    private final Output output;
    private Reach last = Reach.NONE;

    ReachLog(Output output) {
        this.output = output;
    }

    void follow(Reach reach) {
        if (!reach.mapping().equals(last.mapping())) {
            reach.mapping().ifPresent(this::print);
        }
        if (!reach.lanFailure().equals(last.lanFailure())) {
            reach.lanFailure()
                    .ifPresent(line -> output.print(Output.event("unannounced").put("message", line), line));
        }
        last = reach;
    }

    private void print(RouterMapping mapping) {
        output.print(
                Output.event("mapping")
                        .put("invite", mapping.invite().map(Invite::toString).orElse(null))
                        .put("message", mapping.message()),
                mapping.message());
        mapping.invite().ifPresent(invite -> output.say("Public invite: %s", invite));
    }
}
