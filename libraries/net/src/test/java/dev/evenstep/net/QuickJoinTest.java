package dev.evenstep.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.evenstep.Events;
import dev.evenstep.Listing;
import dev.evenstep.Options;
import dev.evenstep.Refusal;
import dev.evenstep.RoomCode;
import dev.evenstep.net.connect.QuickJoin;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class QuickJoinTest {
    private static Listing room(String code, int players, int seats, boolean playing) {
        return new Listing(new RoomCode(code), "sum", "", "Ada", players, seats, 0, playing);
    }

    @Test
    void lobbiesComeFirstAndThenTheFullest() {
        Listing match = room("AAAAA", 3, 4, true);
        Listing sparse = room("BBBBB", 1, 4, false);
        Listing full = room("CCCCC", 4, 4, false);
        Listing nearlyFull = room("DDDDD", 3, 4, false);
        List<Listing> rooms = List.of(match, sparse, full, nearlyFull);

        assertThat(QuickJoin.ranked(rooms, 1)).containsExactly(nearlyFull, sparse, match);
        assertThat(QuickJoin.ranked(rooms, 2)).containsExactly(sparse);
    }

    @Test
    void aLostRaceIsPassedOverUnheardByTheGame(@TempDir Path folder) throws Exception {
        Network network = Network.defaults()
                .withHome(Home.at(folder))
                .withBind(InetAddress.getLoopbackAddress())
                .withPort(0);
        var heard = new ArrayList<Refusal>();
        Options options = new Options().events(new Events() {
            @Override
            public void refused(Refusal refusal) {
                heard.add(refusal);
            }
        });
        try (Hosted<Sum> host = Evenstep.host(Sum.TYPE, Sum.endless(), Sum.KEYS, new Options(), network)) {
            ServerAddress server = host.invite().server();
            String code = host.invite().code().text();
            var stale = List.of(room(code.equals("AAAAA") ? "BBBBB" : "AAAAA", 3, 4, false), room(code, 1, 2, false));

            try (Hosted<Sum> guest = Evenstep.joinBest(server, stale, Sum.TYPE, Sum.KEYS, options, network)) {
                while (guest.invite().secret().isEmpty()) {
                    guest.netplay().update();
                    Thread.sleep(1);
                }
                assertThat(guest.invite()).isEqualTo(host.invite());
                assertThatThrownBy(() -> Evenstep.joinBest(server, stale, Sum.TYPE, Sum.KEYS, options, network))
                        .hasMessageContaining("No listed room of sum");
                assertThat(heard).isEmpty();
            }
        }
    }
}
