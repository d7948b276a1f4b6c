package dev.evenstep.room;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Adder;
import dev.evenstep.Bytes;
import dev.evenstep.GameType;
import dev.evenstep.Options;
import dev.evenstep.Refusal;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.Rig;
import dev.evenstep.RoomCode;
import dev.evenstep.wire.Chunks;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Message;
import dev.evenstep.wire.Message.Cargo;
import dev.evenstep.wire.Message.Refused;
import dev.evenstep.wire.Messages;
import java.util.ArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AdmissionTest {
    private final Rig rig = new Rig(Adder.HELD.info(), Adder.HELD.rules());

    private Rig.End join(GameType<Adder> type, RoomCode code) {
        Rig.End end = rig.join(type, code, new Options().autoStart(false));
        rig.run(10);
        return end;
    }

    private Reason refusalOf(Rig.End end) {
        rig.run(3);
        return end.client.refusal().orElseThrow().reason();
    }

    @Test
    void aWrongCodeLearnsNothingAboutTheGame() {
        assertThat(refusalOf(join(Adder.ACTIONS, new RoomCode("aaaaa")))).isEqualTo(Reason.NO_SUCH_ROOM);
    }

    @Test
    void anotherGame() {
        assertThat(refusalOf(join(Adder.ACTIONS, Rig.CODE))).isEqualTo(Reason.GAME_MISMATCH);
    }

    @Test
    void aFullRoomHasASeatAgainWhenSomeoneLeaves() {
        join(Adder.HELD, Rig.CODE);
        Rig.End second = join(Adder.HELD, Rig.CODE);
        assertThat(refusalOf(join(Adder.HELD, Rig.CODE))).isEqualTo(Reason.ROOM_FULL);

        second.client.close();
        assertThat(join(Adder.HELD, Rig.CODE).client.me().orElseThrow().seats()).containsExactly(1);
    }

    @Test
    void anotherVersionIsToldBoth() throws Malformed {
        var answers = new ArrayList<byte[]>();
        Connection stranger = rig.room.connect(Rig.lineTo(answers::add), Pass.ANYONE);
        rig.room.receive(stranger, new byte[] {1, 7, 42, 42, 42}, 0);

        Refusal refusal = ((Refused) Messages.decode(answers.get(0))).refusal();
        assertThat(refusal.reason()).isEqualTo(Reason.VERSION_MISMATCH);
        assertThat(refusal.message()).contains("version " + Message.VERSION, "version 7");
    }

    @Test
    void aFloodOfMessages() {
        Rig.End end = join(Adder.HELD, Rig.CODE);
        IntStream.range(0, 30_000).forEach(i -> end.client.ready(false));

        assertThat(refusalOf(end)).isEqualTo(Reason.RATE_LIMITED);
    }

    @Test
    void aStateThatNobodyAskedForCountsAgainstTheAllowance() {
        Rig.End end = join(Adder.HELD, Rig.CODE);
        Chunks.cut(Cargo.STATE, 0, Bytes.of(new byte[4 << 20])).forEach(chunk -> end.tellRoom(Messages.encode(chunk)));

        assertThat(refusalOf(end)).isEqualTo(Reason.RATE_LIMITED);
    }
}
