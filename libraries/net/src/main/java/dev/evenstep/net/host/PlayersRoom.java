package dev.evenstep.net.host;

import dev.evenstep.Bytes;
import dev.evenstep.GameInfo;
import dev.evenstep.Refusal;
import dev.evenstep.RoomCode;
import dev.evenstep.Rules;
import dev.evenstep.journal.StoredRoom;
import dev.evenstep.lobby.AuthResult;
import dev.evenstep.lobby.RoomEnvironment;
import dev.evenstep.net.RefusedException;
import dev.evenstep.net.backup.BackupLink;
import dev.evenstep.net.host.GuessRateLimiter.Claim;
import dev.evenstep.net.netty.ControlStream.Receiver;
import dev.evenstep.net.netty.InboundConnection;
import dev.evenstep.net.netty.IoLoop;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.net.trust.AesGcmPacketCipher;
import dev.evenstep.net.trust.RoomSecret;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.FirstMessage;
import dev.evenstep.protocol.Message.Redirect;
import dev.evenstep.protocol.Message.RoomRequest;
import dev.evenstep.room.Room;
import dev.evenstep.time.Nanos;
import java.net.InetAddress;
import java.security.SecureRandom;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** A room in a player's process, whether that player opened it or has taken it over. It is for the room's loop. */
final class PlayersRoom implements FirstMessageRouter.Router {
    static final Refusal NO_PLACE =
            new Refusal(Refusal.Reason.WRONG_TOKEN, "The room no longer has this member's place. Join it again.");

    private static final SecureRandom RANDOM = new SecureRandom();

    /** A player who quits waits this long, at most, for its room to be handed over. */
    private static final long HAND_OVER_TIMEOUT = 2 * Nanos.SECOND;

    private final IoLoop loop;
    private final RoomCode code;
    private final String secret;
    private final MemoryBudget memory;
    private final PlayersBackup backup;
    private final Room room;
    private final RoomRunner runner;
    private final GuessRateLimiter guesses =
            new GuessRateLimiter(ProcessClock::now, () -> GuessRateLimiter.Rates.DEFAULT, guesser -> {});

    private Optional<Redirect> movedTo = Optional.empty();

    /** {@code environment} has {@code backup} as its journal. {@code onFailure} hears of whatever the room throws. */
    PlayersRoom(
            IoLoop loop,
            RoomCode code,
            GameInfo game,
            Rules rules,
            RoomEnvironment environment,
            PlayersBackup backup,
            MemoryBudget memory,
            Consumer<Throwable> onFailure) {
        this.loop = loop;
        this.code = code;
        this.memory = memory;
        this.backup = backup;
        secret = environment.inviteSecret();
        room = new Room(code, game, rules, RANDOM::nextLong, AesGcmPacketCipher::new, environment);
        runner = new RoomRunner(loop, room, onFailure);
    }

    /** Before {@link #start}. {@code memberId} is that of the player whose process this is. */
    void recover(StoredRoom stored, int memberId) throws MalformedException {
        room.recover(stored, OptionalInt.of(memberId), ProcessClock.now());
    }

    void start() {
        runner.input(() -> {});
        backup.start(room, address -> giveWay(new Redirect(address)));
    }

    RoomRunner runner() {
        return runner;
    }

    @Override
    public Optional<Receiver> route(InboundConnection stream, FirstMessage first) throws RefusedException {
        InetAddress address = stream.peer().getAddress();
        if (first instanceof RoomRequest request) {
            boolean proven = room.hasMemberWith(request.token())
                    || RoomSecret.matches(request.credentials().secret(), secret);
            Claim claim = !request.code().equals(code) ? Claim.WRONG_CODE : proven ? Claim.PROVEN : Claim.RIGHT_CODE;
            guesses.admit(request, claim, Bytes.of(address.getAddress()), NO_PLACE);
            if (movedTo.isPresent()) {
                stream.send(movedTo.get());
                return Optional.empty();
            }
        }
        return Optional.of(runner.connect(stream, AuthResult.ANYONE.chargedTo(memory.account(address))));
    }

    private void giveWay(Redirect to) {
        movedTo = Optional.of(to);
        runner.pause(true);
        room.redirect(to);
        backup.close();
    }

    /** Its player is leaving. It hands the room to its backup if guests are left, and otherwise closes it. Then it runs {@code done}. */
    @SuppressWarnings("FutureReturnValueIgnored") // The callback gets any failure.
    void leave(Runnable done) {
        Optional<BackupLink> link = backup.link().filter(any -> room.hasGuests());
        if (link.isEmpty()) {
            close(done);
            return;
        }
        runner.pause(true);
        CompletableFuture<Void> prepared = CompletableFuture.completedFuture(code)
                .thenCompose(same -> link.get().prepare(code, room.handOver(ProcessClock.now()), Bytes.EMPTY));
        loop.after(HAND_OVER_TIMEOUT, () -> prepared.cancel(false));
        prepared.whenCompleteAsync(
                (ready, failure) -> {
                    if (failure != null) {
                        close(done);
                        return;
                    }
                    link.get()
                            .run(code)
                            .whenCompleteAsync(
                                    (running, unconfirmed) -> {
                                        giveWay(new Redirect(link.get().address()));
                                        done.run();
                                    },
                                    loop);
                },
                loop);
    }

    /** Tells the members that the room is gone, and then runs {@code done}. */
    void close(Runnable done) {
        try {
            backup.close();
            if (movedTo.isEmpty()) {
                runner.close("The host closed the room.");
            }
        } finally {
            // After the backup's last frames have left.
            loop.execute(done);
        }
    }
}
