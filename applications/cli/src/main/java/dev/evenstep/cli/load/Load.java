package dev.evenstep.cli.load;

import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Refusal;
import dev.evenstep.Rules;
import dev.evenstep.net.Invite;
import dev.evenstep.net.Network;
import dev.evenstep.net.RefusedException;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.net.connect.LoadTestGuests;
import dev.evenstep.net.netty.IoLoop;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.time.Nanos;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A running load test: it fills one room after another with bots, starts them, and keeps them playing until it is closed. */
public final class Load implements AutoCloseable {
    // Out of step with each other, so that the server gets a stream of datagrams rather than one burst a frame.
    private static final int GROUPS = 8 * Runtime.getRuntime().availableProcessors();

    private static final long MILLIS_BETWEEN_STARTS = 15;
    private static final long STOP_TIMEOUT = 2 * Nanos.SECOND;

    private final Plan plan;
    private final LoadCounters tally;
    private final LoadTestGuests guests;
    private final List<BotGroup> groups;
    private final Thread opener = new Thread(this::run, "evenstep-rooms");

    /** What to put on the server. The key may be empty, and there may be a ticket for each seat of a room. Unless it {@code playsOn}, a room has one match. */
    public record Plan(
            ServerAddress server,
            GameType<?> type,
            Rules rules,
            int rooms,
            String key,
            List<String> tickets,
            boolean playsOn) {
        String ticket(int seat) {
            return tickets.isEmpty() ? "" : tickets.get(seat).strip();
        }
    }

    /** Starts it, and returns at once. */
    public Load(Plan plan, Network network, LoadCounters tally) {
        this.plan = plan;
        this.tally = tally;
        guests = new LoadTestGuests(plan.server(), network);
        List<IoLoop> loops = guests.loops();
        long now = ProcessClock.now();
        groups = IntStream.range(0, GROUPS)
                .mapToObj(
                        i -> new BotGroup(loops.get(i % loops.size()), tally, now + i * BotGroup.FRAME_NANOS / GROUPS))
                .toList();
        opener.setDaemon(true);
        opener.start();
    }

    // Handshakes cost far more than play does, so no match starts until they are all done.
    private void run() {
        try {
            var bots = new ArrayList<Bot>();
            while (tally.rooms.sum() < plan.rooms() && tally.refusal().isEmpty()) {
                fillRoom(bots);
            }
            // The first start slowly, so that both JVMs have compiled the code of a match before all the bots run it.
            for (int i = 0; i < bots.size(); i++) {
                bots.get(i).start();
                Thread.sleep(Math.max(MILLIS_BETWEEN_STARTS, 5000 / (100 + i)));
            }
        } catch (RefusedException e) {
            if (!Thread.interrupted()) {
                tally.refused(
                        tally.rooms.sum() == 0 && e.refusal().reason() == Refusal.Reason.UNREACHABLE
                                ? e.refusal()
                                : withAdvice(e.refusal(), "rooms"));
            }
        } catch (InterruptedException e) {
            // The test is over.
        } catch (RuntimeException e) {
            tally.refused(new Refusal(Refusal.Reason.NOT_ALLOWED, String.valueOf(e.getMessage())));
        }
    }

    private void fillRoom(List<Bot> bots) throws RefusedException, InterruptedException {
        Invite invite = guests.create(plan.type().info(), plan.rules(), plan.key(), plan.ticket(0));
        tally.rooms.increment();
        for (int seat = 0; seat < plan.rules().memberSeats(); seat++) {
            BotGroup group = groups.get(bots.size() % GROUPS);
            String ticket = plan.ticket(seat);
            var bot = new Bot(
                    "Bot " + (bots.size() + 1),
                    plan,
                    tally,
                    (options, meter) -> join(invite, plan.type(), options.ticket(ticket), group.loop, meter));
            group.add(bot);
            bots.add(bot);
            guests.awaitHandshakes();
        }
    }

    private <G extends Game> Netplay<G> join(
            Invite invite, GameType<G> type, Options options, IoLoop loop, BotMeter meter) {
        return guests.join(invite, type, type.bot(), options, loop, meter);
    }

    /** Adds the setting to raise, for a refusal of one more of the server's {@code rooms} or {@code members}. */
    static Refusal withAdvice(Refusal refusal, String what) {
        String limit = switch (refusal.reason()) {
            case SERVER_FULL -> "limits." + what;
            case RATE_LIMITED -> "limits." + what + "_per_address";
            case UNREACHABLE -> "limits.connections_per_address";
            default -> "";
        };
        return limit.isEmpty()
                ? refusal
                : new Refusal(
                        refusal.reason(),
                        refusal.message() + " If the test needs more, raise " + limit
                                + " in the server's configuration.");
    }

    /** Ends the frames, and completes the tally. The bots stay connected. */
    public void stop() {
        try {
            opener.interrupt();
            groups.forEach(BotGroup::stop);
            opener.join();
            long deadline = ProcessClock.now() + STOP_TIMEOUT;
            for (BotGroup group : groups) {
                group.finish(deadline);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Stops, if it has not, and has the bots leave. */
    @Override
    public void close() {
        try (guests) {
            stop();
            groups.forEach(BotGroup::leave);
        }
    }
}
