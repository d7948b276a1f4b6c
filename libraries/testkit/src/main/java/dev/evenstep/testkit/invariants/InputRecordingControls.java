package dev.evenstep.testkit.invariants;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.Controls;
import dev.evenstep.InputFormat;
import dev.evenstep.InputWriter;
import dev.evenstep.Setup;
import dev.evenstep.input.InputCell;
import org.jspecify.annotations.Nullable;

/** Tells the {@link InputChecker} what a member's controls give, as they give it. */
public final class InputRecordingControls<G> implements Controls<G>, InputWriter {
    private final Controls<? super G> controls;
    private final MemberChecker memberChecker;
    private final InputCell copy;
    private @Nullable InputWriter real;

    public InputRecordingControls(Controls<? super G> controls, InputFormat format, MemberChecker memberChecker) {
        this.controls = controls;
        this.memberChecker = memberChecker;
        copy = new InputCell(format);
    }

    @Override
    public void read(G game, InputWriter input) {
        real = input;
        copy.clear();
        controls.read(game, this);
        memberChecker.gave(input.seat(), input.tick(), copy);
    }

    @Override
    public void putByte(int value) {
        real().putByte(value);
        copy.put((byte) value);
    }

    @Override
    public void command(Bytes command) {
        real().command(command);
    }

    @Override
    public Setup setup() {
        return real().setup();
    }

    @Override
    public int seat() {
        return real().seat();
    }

    @Override
    public int localSeat() {
        return real().localSeat();
    }

    @Override
    public int tick() {
        return real().tick();
    }

    @Override
    public int delay() {
        return real().delay();
    }

    @Override
    public int remaining() {
        return real().remaining();
    }

    private InputWriter real() {
        return requireNonNull(real);
    }
}
