package dev.evenstep.rollback;

import dev.evenstep.Game;
import dev.evenstep.GameInfo;
import dev.evenstep.Setup;
import dev.evenstep.input.ControlsReader;
import dev.evenstep.input.InputCodec;
import dev.evenstep.input.LocalInput;
import dev.evenstep.match.ClientContext;
import dev.evenstep.match.CommandOutbox;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.BotInput;
import dev.evenstep.protocol.Message.BotSeats;
import dev.evenstep.time.Nanos;
import org.jspecify.annotations.Nullable;

/** Plays, with the game's bot, the seats that the room has given this member while their players are away. {@link BotTakeover} is the other end. */
final class AwaySeatBots<G extends Game> {
    /** The bots' input goes by the control stream, this often. */
    static final long SEND_INTERVAL = 50 * Nanos.MILLI;

    private final ClientContext<G> context;
    private final Setup setup;
    private final CommandOutbox commands;

    /** Null while it has no such seats. */
    private @Nullable LocalInput<G> input;

    private int startTick;
    private int sentTick;
    private long sendAt;

    AwaySeatBots(ClientContext<G> context, Setup setup, CommandOutbox commands) {
        this.context = context;
        this.setup = setup;
        this.commands = commands;
    }

    void assign(BotSeats assigned) throws MalformedException {
        input = null;
        if (!setup.rules().botTakeover() || assigned.seats().stream().anyMatch(seat -> seat >= setup.seats())) {
            throw new MalformedException("seats that no bot is to play");
        } else if (!assigned.seats().isEmpty() && context.type().hasBot()) {
            GameInfo game = context.type().info();
            input = new LocalInput<>(
                    game,
                    new ControlsReader<>(context.type().bot(), game, setup, commands::add),
                    (out, firstTick) -> {});
            input.setDelay(assigned.delay());
            input.beginEpoch(assigned.epoch(), assigned.seats(), assigned.tick());
            startTick = assigned.tick();
            sentTick = startTick;
        }
    }

    void stop() {
        input = null;
    }

    /** The game is about to run {@code tick}. */
    void readControls(G game, int tick) {
        // A member that has fallen this far behind has been away, so the room has given these seats to another.
        if (input != null && tick - sentTick < input.log().reach()) {
            input.readControls(game, tick);
        }
    }

    void sendIfDue(long now) {
        while (input != null && sentTick < input.tick() && now >= sendAt) {
            int end = Math.min(input.tick(), sentTick + InputCodec.MAX_PACKED);
            var spans = new ByteWriter();
            new InputCodec(input.log()).write(spans, sentTick, end, sentTick == startTick);
            context.connection().stream().send(new BotInput(input.epoch(), sentTick, spans.toBytes()));
            sentTick = end;
            sendAt = end == input.tick() ? now + SEND_INTERVAL : now;
        }
    }
}
