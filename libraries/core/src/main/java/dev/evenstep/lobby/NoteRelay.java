package dev.evenstep.lobby;

import dev.evenstep.Delivery;
import dev.evenstep.Netplay;
import dev.evenstep.Refusal;
import dev.evenstep.protocol.Message.Note;
import dev.evenstep.protocol.Message.Refused;
import java.util.List;

/** Passes on members' notes, within each sender's budget. */
public final class NoteRelay {
    private NoteRelay() {}

    public static void relay(List<Member> members, Member from, Note note, Delivery delivery, long now) {
        boolean reliable = delivery == Delivery.RELIABLE;
        if (!from.limiter().allowsNote(delivery, now)) {
            if (reliable) {
                from.send(new Refused(new Refusal(Refusal.Reason.TOO_FAST, "That message was not sent. Send fewer.")));
            }
            return;
        }
        for (Member to : members) {
            if (note.member() == to.id() || (note.member() == Netplay.EVERYONE && to != from)) {
                if (reliable) {
                    to.send(new Note(from.id(), note.bytes()));
                } else {
                    to.link().sendNote(from.id(), note.bytes(), now);
                }
            }
        }
    }
}
