package dev.evenstep.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Bytes;
import dev.evenstep.Events;
import dev.evenstep.Lobby;
import dev.evenstep.games.counter.Counter;
import dev.evenstep.testkit.Simulation;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EventBufferTest {
    @Test
    void everyEventHasAMethodThatPassesItOn() {
        assertThat(Stream.of(ForwardingEvents.class.getDeclaredMethods()).map(Method::getName))
                .containsAll(Stream.of(Events.class.getMethods())
                        .map(Method::getName)
                        .toList());
    }

    @Test
    void theChatAndAGamesOwnNotesDoNotMix() {
        var notes = new ArrayList<Bytes>();
        var buffer = new EventBuffer(new Events() {
            @Override
            public void note(Lobby.Member from, Bytes bytes) {
                notes.add(bytes);
            }
        });
        var room = Simulation.of(Counter.TYPE).start();
        room.runUntilTick(1);
        Lobby.Member from = room.player(1).net().me().orElseThrow();
        Bytes own = Bytes.of("wave".getBytes(UTF_8));

        buffer.note(from, own);
        buffer.note(from, Chat.note("hello"));

        assertThat(notes).containsExactly(own);
        assertThat(buffer.chat().lines()).extracting(Chat.Line::text).containsExactly("hello");
    }
}
