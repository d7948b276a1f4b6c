package dev.evenstep.examples.chip8;

import dev.evenstep.Bytes;
import dev.evenstep.Effect;
import dev.evenstep.Events;
import dev.evenstep.Netplay;
import java.util.Optional;

/**
 * Connects the save file to one stay in a room. Only the room's owner saves, and only in a match that began from its own flags. A replay
 * never calls {@link #update}, so it saves nothing.
 */
final class SaveSync implements Events {
    private final SaveFile file;
    private Bytes givenToRoom;
    private Optional<Effect> unsaved = Optional.empty();

    /** The member must enter the room with the file's flags as its {@code Options.ownerSetup}. */
    SaveSync(SaveFile file) {
        this.file = file;
        givenToRoom = file.flags();
    }

    @Override
    public void confirmed(Effect effect) {
        if (effect.kind() == Chip8.SAVE) {
            unsaved = Optional.of(effect);
        }
    }

    /** Call it after each {@link Netplay#update}. Between matches it gives the room the new flags, so that a rematch starts from them. */
    void update(Netplay<Chip8> net) {
        if (net.isOwner() && net.setup().ownerBytes().equals(givenToRoom)) {
            unsaved.ifPresent(file::confirmed);
        }
        unsaved = Optional.empty();
        if (net.phase() == Netplay.Phase.LOBBY && !file.flags().equals(givenToRoom)) {
            givenToRoom = file.flags();
            net.ownerSetup(givenToRoom);
        }
    }
}
