package dev.evenstep.room;

import dev.evenstep.Delivery;
import dev.evenstep.Netplay;
import dev.evenstep.Refusal;
import dev.evenstep.protocol.Message.Note;
import dev.evenstep.protocol.Message.Refused;

/** Passes on members' notes, within each sender's budget. */
final class NoteRelay {
    private NoteRelay() {}

    static void post(LobbyRoster roster, Member from, Note note, Delivery delivery, long now) {
        boolean reliable = delivery == Delivery.RELIABLE;
        if (!(reliable
                ? from.reliableNotes.tryConsume(1, 20, 5, now)
                : from.unreliableNotes.tryConsume(1, 60, 60, now))) {
            if (reliable) {
                from.send(new Refused(new Refusal(Refusal.Reason.TOO_FAST, "That message was not sent. Send fewer.")));
            }
            return;
        }
        for (Member to : roster.members()) {
            if (note.member() == to.id || (note.member() == Netplay.EVERYONE && to != from)) {
                if (reliable) {
                    to.send(new Note(from.id, note.bytes()));
                } else {
                    to.link.sendNote(from.id, note.bytes(), now);
                }
            }
        }
    }
}
