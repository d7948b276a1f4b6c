package dev.evenstep.room;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Adder;
import dev.evenstep.Bytes;
import dev.evenstep.GameType;
import dev.evenstep.Options;
import dev.evenstep.Refusal;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.RoomCode;
import dev.evenstep.RoomFixture;
import dev.evenstep.lobby.AuthResult;
import dev.evenstep.protocol.ChunkedTransfer;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.protocol.Message.TransferKind;
import dev.evenstep.protocol.MessageCodec;
import java.util.ArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AdmissionTest {
    private final RoomFixture rig = new RoomFixture(Adder.HELD.info(), Adder.HELD.rules());

    private RoomFixture.End join(GameType<Adder> type, RoomCode code) {
        RoomFixture.End end = rig.join(type, code, new Options().autoStart(false));
        rig.run(10);
        return end;
    }

    private Reason refusalOf(RoomFixture.End end) {
        rig.run(3);
        return end.client.refusal().orElseThrow().reason();
    }

    @Test
    void aWrongCodeLearnsNothingAboutTheGame() {
        assertThat(refusalOf(join(Adder.ACTIONS, new RoomCode("aaaaa")))).isEqualTo(Reason.NO_SUCH_ROOM);
    }

    @Test
    void anotherGame() {
        assertThat(refusalOf(join(Adder.ACTIONS, RoomFixture.CODE))).isEqualTo(Reason.GAME_MISMATCH);
    }

    @Test
    void aFullRoomHasASeatAgainWhenSomeoneLeaves() {
        join(Adder.HELD, RoomFixture.CODE);
        RoomFixture.End second = join(Adder.HELD, RoomFixture.CODE);
        assertThat(refusalOf(join(Adder.HELD, RoomFixture.CODE))).isEqualTo(Reason.ROOM_FULL);

        second.client.close();
        assertThat(join(Adder.HELD, RoomFixture.CODE).client.me().orElseThrow().seats())
                .containsExactly(1);
    }

    @Test
    void anotherVersionIsToldBoth() throws MalformedException {
        var answers = new ArrayList<byte[]>();
        ControlConnection stranger = rig.room.connect(RoomFixture.lineTo(answers::add), AuthResult.ANYONE);
        rig.room.receive(stranger, new byte[] {1, 7, 42, 42, 42}, 0);

        Refusal refusal = ((Refused) MessageCodec.decode(answers.get(0))).refusal();
        assertThat(refusal.reason()).isEqualTo(Reason.VERSION_MISMATCH);
        assertThat(refusal.message()).contains("version " + Message.VERSION, "version 7");
    }

    @Test
    void aFloodOfMessages() {
        RoomFixture.End end = join(Adder.HELD, RoomFixture.CODE);
        IntStream.range(0, 30_000).forEach(i -> end.tellRoom(MessageCodec.encode(new Message.Ready(0, false))));

        assertThat(refusalOf(end)).isEqualTo(Reason.RATE_LIMITED);
    }

    @Test
    void aFloodOfCallsIsMergedByTheClient() {
        RoomFixture.End end = join(Adder.HELD, RoomFixture.CODE);
        IntStream.rangeClosed(1, 30_001).forEach(i -> end.client.ready(i % 2 == 1));
        rig.run(180);

        assertThat(end.client.refusal()).isEmpty();
        assertThat(end.client.me().orElseThrow().ready()).isTrue();
    }

    @Test
    void aStateThatNobodyAskedForCountsAgainstTheAllowance() {
        RoomFixture.End end = join(Adder.HELD, RoomFixture.CODE);
        ChunkedTransfer.cut(TransferKind.STATE, 0, Bytes.of(new byte[4 << 20]))
                .forEach(chunk -> end.tellRoom(MessageCodec.encode(chunk)));

        assertThat(refusalOf(end)).isEqualTo(Reason.RATE_LIMITED);
    }
}
