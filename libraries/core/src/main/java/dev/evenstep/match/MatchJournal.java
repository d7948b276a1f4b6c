package dev.evenstep.match;

import dev.evenstep.Bytes;
import dev.evenstep.Rules;
import dev.evenstep.input.Command;
import dev.evenstep.journal.JournalSection;
import dev.evenstep.journal.JournalWriter;
import dev.evenstep.journal.StoredRoom;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.Codec;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Serializer;
import dev.evenstep.protocol.ValueCodec;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Queue;

/** Decides when a match's progress goes into its room's journal, and reads it back. */
public final class MatchJournal {
    /** Far more than the rows between two checkpoints. It bounds the time that a forged journal takes to read. */
    private static final int MAX_SECONDS_AFTER_CHECKPOINT = 300;

    private static final Codec<List<Command>> COMMANDS = Command.CODEC.list(Integer.MAX_VALUE);

    /** A command of that tick, which the write of that number stores. */
    private record UnstoredCommand(long write, int tick) {}

    private final MatchContext context;
    private final List<? extends MatchParticipant> participants;
    private final JournaledMatch mode;
    private final JournalWriter journal;
    private final boolean hasViews;
    private final List<Command> unwrittenCommands = new ArrayList<>();
    private final Queue<UnstoredCommand> unstoredCommands = new ArrayDeque<>();

    /** The journal's entry for each write after the {@link #storedWrites}. */
    private final Queue<Long> unstoredWrites = new ArrayDeque<>();

    private long writes;
    private long storedWrites;
    private boolean requested;
    private long writtenAt;
    private int dueTick;
    private int writtenEpochChanges;
    private int checkpointTick;

    /** The write that stores the latest change of a presence epoch. */
    private long presenceWrite;

    public MatchJournal(MatchContext context, List<? extends MatchParticipant> participants, JournaledMatch mode) {
        this.context = context;
        this.participants = participants;
        this.mode = mode;
        journal = context.lobby().journal();
        hasViews = context.rules().mode().hasViews();
    }

    /** Has the match's progress written soon, and returns a number for {@link #isStored}. */
    public long requestWrite() {
        requested = true;
        return writes + 1;
    }

    /** Whether all that had happened when {@link #requestWrite} gave that number will outlast the room. */
    public boolean isStored(long write) {
        while (write > storedWrites && !unstoredWrites.isEmpty() && journal.isStored(unstoredWrites.element())) {
            unstoredWrites.remove();
            storedWrites++;
        }
        return write <= storedWrites || journal.isStored(Long.MAX_VALUE);
    }

    void onCommand(Command command) {
        unstoredCommands.add(new UnstoredCommand(requestWrite(), command.tick()));
        if (journal.store().isKept()) {
            unwrittenCommands.add(command);
        }
    }

    /** The commands of the ticks before this one are stored, so members may be told of them. */
    public int storedCommandsEnd() {
        while (!unstoredCommands.isEmpty() && isStored(unstoredCommands.element().write)) {
            unstoredCommands.remove();
        }
        return unstoredCommands.isEmpty() ? Integer.MAX_VALUE : unstoredCommands.element().tick;
    }

    /** Whether it is stored which seats are present. A recovery takes no one member's word that another's seat went away. */
    public boolean isPresenceStored() {
        return isStored(context.sequencer().epochChanges() == writtenEpochChanges ? presenceWrite : writes + 1);
    }

    /** Whether something waits for a write. With views a crash undoes the ticks that are not stored, so those count too. */
    public boolean isUrgent() {
        return requested || context.sequencer().epochChanges() != writtenEpochChanges || (hasViews && isBehind());
    }

    /** Whether enough rows have gathered for a write. */
    public boolean isBehind() {
        return context.log().end() >= dueTick;
    }

    /** Adds what is due to the entry that is being gathered. The end of a match that {@code isOver} is due at once. */
    void write(boolean whole, boolean isOver) {
        int tick = context.log().end();
        boolean isFirst = whole || writes == 0;
        if (!isFirst
                && !((isUrgent() || isBehind()) && (isOver || journal.time() - writtenAt >= mode.minEntryInterval()))) {
            return;
        }
        boolean withCheckpoint = isFirst || mode.needsCheckpoint(tick - checkpointTick);
        if (withCheckpoint && !mode.prepareCheckpoint()) {
            return;
        } else if (isFirst) {
            journal.add(JournalSection.Kind.MATCH_SETUP, io -> io.value(context.setup(), ValueCodec.SETUP));
        }
        if (withCheckpoint) {
            journal.add(JournalSection.Kind.CHECKPOINT, this::serializeCheckpoint);
        } else if (!unwrittenCommands.isEmpty()) {
            journal.add(JournalSection.Kind.COMMAND, io -> io.value(unwrittenCommands, COMMANDS));
        }
        journal.add(JournalSection.Kind.ROWS, mode::serializeRows);
        journal.add(JournalSection.Kind.INPUT, this::serializeInput);
        unwrittenCommands.clear();
        unstoredWrites.add(journal.nextEntry());
        isStored(++writes);
        requested = false;
        writtenAt = journal.time();
        dueTick = tick + mode.maxUnstoredTicks();
        if (context.sequencer().epochChanges() != writtenEpochChanges) {
            writtenEpochChanges = context.sequencer().epochChanges();
            presenceWrite = writes;
        }
    }

    public void restore(StoredRoom stored) throws MalformedException {
        JournalSection input = stored.latest(JournalSection.Kind.INPUT);
        List<JournalSection> sections = stored.matchSections();
        if (sections.isEmpty() || sections.get(0).kind() != JournalSection.Kind.CHECKPOINT) {
            throw new MalformedException("a match without a checkpoint");
        }
        mode.beginRestoring(new ByteReader(input.content().toArray()).varint(Rules.NO_LIMIT));
        for (JournalSection section : sections) {
            section.read(
                    switch (section.kind()) {
                        case CHECKPOINT -> this::serializeCheckpoint;
                        case COMMAND -> io -> addCommands(io.value(List.of(), COMMANDS));
                        default -> mode::serializeRows;
                    });
        }
        input.read(this::serializeInput);
    }

    /** Throws unless an honest journal could make a recovered room run so many ticks. */
    public static void checkRowsAfterCheckpoint(int ticks, MatchContext context) throws MalformedException {
        if (ticks > MAX_SECONDS_AFTER_CHECKPOINT * context.tickRate()) {
            throw new MalformedException("too many rows after a checkpoint");
        }
    }

    private void serializeCheckpoint(Serializer io) throws MalformedException {
        checkpointTick = context.log().end();
        List<Command> commands = io.value(context.log().commands().between(0, Integer.MAX_VALUE), COMMANDS);
        if (io.isReading()) {
            addCommands(commands);
        }
        mode.serializeCheckpoint(io);
    }

    private void addCommands(List<Command> commands) throws MalformedException {
        for (Command command : commands) {
            context.log().commands().addChecked(command);
        }
    }

    private void serializeInput(Serializer io) throws MalformedException {
        io.value(context.log().end(), Codec.VARINT);
        context.clock().restoreSlip(io.value(context.clock().slip(), Codec.VARINT));
        serializeEach(io, participants, MatchParticipant::serialize);
        mode.serializeProgress(io);
    }

    /** The fields of one participant. */
    @FunctionalInterface
    public interface ParticipantVisitor<P> {
        void serialize(P participant, Serializer io) throws MalformedException;
    }

    /** Reading passes over the members that have left since, and those that have come since. */
    public static <P extends MatchParticipant> void serializeEach(
            Serializer io, List<P> participants, ParticipantVisitor<? super P> fields) throws MalformedException {
        var byId = new LinkedHashMap<Integer, Bytes>();
        var out = new ByteWriter();
        for (P participant : io.isReading() ? List.<P>of() : participants) {
            byId.put(
                    participant.member().id(),
                    Serializer.write(out.truncate(0), own -> fields.serialize(participant, own))
                            .toBytes());
        }
        io.entries(byId, Codec.BYTES);
        for (P participant : io.isReading() ? participants : List.<P>of()) {
            Bytes stored = byId.get(participant.member().id());
            if (stored != null) {
                Serializer.read(stored, own -> fields.serialize(participant, own));
            }
        }
    }
}
