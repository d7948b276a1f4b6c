package dev.evenstep.cli;

import dev.evenstep.cli.terminal.QrPicture;
import dev.evenstep.net.Invite;
import dev.evenstep.net.RouterMapping;
import dev.evenstep.session.HostReachability;
import dev.evenstep.session.Phrase;
import java.util.List;

/** Prints a room's invites, and what comes of {@code --web}, {@code --upnp}, {@code --lan} and its backup, whenever they change. */
final class InviteLog {
    private final Output output;
    private HostReachability last = HostReachability.NONE;
    private List<Invite> printed = List.of();

    InviteLog(Output output) {
        this.output = output;
    }

    void follow(List<Invite> invites) {
        if (!invites.equals(printed)) {
            invites.forEach(invite ->
                    output.print(Output.event("invite").put("invite", invite.toString()), "Invite: " + invite));
        }
        printed = invites;
    }

    void follow(HostReachability reach) {
        if (!reach.mapping().equals(last.mapping())) {
            reach.mapping().ifPresent(this::print);
        }
        if (!reach.lanFailure().equals(last.lanFailure())) {
            reach.lanFailure()
                    .ifPresent(line -> output.print(Output.event("unannounced").put("message", line), line));
        }
        if (!reach.webLinks().equals(last.webLinks())) {
            printWebLinks(reach.webLinks());
        }
        if (!reach.fallbackTrouble().equals(last.fallbackTrouble())) {
            reach.fallbackTrouble().ifPresent(output::note);
        }
        if (!reach.backup().equals(last.backup())) {
            output.print(
                    Output.event("backup").put("address", reach.backup().orElse(null)),
                    reach.backupLine().orElse("The room has no backup for now."));
        }
        last = reach;
    }

    private void printWebLinks(List<String> links) {
        links.forEach(link -> output.print(
                Output.event("web").put("url", link).put("message", Phrase.WEB_WARNING.text()),
                "In a browser: " + link));
        QrPicture.lines(links.get(0)).forEach(line -> output.say("%s", line));
        output.say("%s", Phrase.WEB_WARNING.text());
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
