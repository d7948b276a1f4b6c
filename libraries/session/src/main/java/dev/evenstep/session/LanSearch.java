package dev.evenstep.session;

import dev.evenstep.net.LanRooms;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** What the menu needs of {@link LanRooms}, so that a test can stand in for the local network. */
public record LanSearch(Supplier<List<LanRooms.Room>> rooms, Supplier<Optional<String>> failure, Runnable stop) {
    /** Starts to send queries. */
    public static LanSearch ofLan() {
        LanRooms lan = LanRooms.search();
        return new LanSearch(lan::rooms, lan::failure, lan::close);
    }
}
