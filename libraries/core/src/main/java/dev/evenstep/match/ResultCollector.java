package dev.evenstep.match;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.Ending;
import dev.evenstep.Game;
import dev.evenstep.GameWithResult;
import dev.evenstep.Limits;
import dev.evenstep.MatchResult;
import dev.evenstep.MatchResult.Verification;
import dev.evenstep.Mode;
import dev.evenstep.Text;
import dev.evenstep.lobby.MatchOutcome;
import dev.evenstep.lobby.Member;
import dev.evenstep.lobby.Reservation;
import dev.evenstep.lobby.RoomEnvironment.Event;
import dev.evenstep.protocol.Codec;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.Begin;
import dev.evenstep.protocol.Message.ResultClaim;
import dev.evenstep.protocol.MessageCodec;
import dev.evenstep.protocol.Serializer;
import dev.evenstep.state.GameCallGuard;
import dev.evenstep.state.GameException;
import dev.evenstep.state.GameFailureFormatter;
import dev.evenstep.time.Nanos;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works out one match's result, and gives it to the room's environment once. If the room has run the game, that is at the match's end.
 * Otherwise each player claims a result when it has played the last tick, so this outlives the match by a few seconds at most.
 */
public final class ResultCollector {
    private static final long CLAIM_TIMEOUT = 5 * Nanos.SECOND;
    private static final long STORING_TIME = 2 * Nanos.SECOND;

    /** The last member to have had a seat. */
    private record SeatHolder(int member, String identity, String name, boolean stayed) {
        static final Codec<SeatHolder> CODEC = Codec.record(f -> new SeatHolder(
                f.next(SeatHolder::member, Codec.VARINT),
                f.next(SeatHolder::identity, Codec.text(Limits.IDENTITY_CHARACTERS)),
                f.next(SeatHolder::name, Codec.text(2 * Limits.NAME_CHARACTERS)),
                f.next(SeatHolder::stayed, Codec.BOOL)));
    }

    private final MatchContext context;
    private final Map<Integer, SeatHolder> holdersBySeat = new TreeMap<>();
    private final Map<Integer, ResultClaim> claimsBySeat = new HashMap<>();
    private @Nullable Ending ending;
    private long deadline = Nanos.NEVER;
    private boolean aborted;
    private boolean reported;

    /** When the environment is taken to have stored the result. A recovery before then reports it again. */
    private long storedAt = Nanos.NEVER;

    private boolean stored;

    ResultCollector(MatchContext context) {
        this.context = context;
        reported = !context.environment().wantsResults();
        stored = reported;
    }

    /** The game's own words, as they are sent. Throws a {@link GameException} if the game throws, or says too much. */
    public static Bytes resultOf(GameWithResult game) {
        return GameCallGuard.get(() -> {
            Bytes result = Bytes.of(game.result().getBytes(UTF_8));
            Limits.check("The size of a game's result", result.size(), 0, Limits.RESULT_BYTES);
            return result;
        });
    }

    /** Call it whenever a participant comes, goes or changes seats. */
    void followSeats(List<? extends MatchParticipant> participants) {
        if (reported || ending != null) {
            return;
        }
        holdersBySeat.replaceAll((seat, old) -> new SeatHolder(old.member, old.identity, old.name, false));
        for (MatchParticipant participant : participants) {
            Member member = participant.member();
            for (int seat : member.seats()) {
                SeatHolder old = holdersBySeat.put(
                        seat, new SeatHolder(member.id(), member.identity(), member.nameOn(seat), true));
                if (old != null && old.member != member.id()) {
                    claimsBySeat.remove(seat);
                }
            }
        }
    }

    /** A claim may come before the room has ended the match, from a player that leaves as soon as its own game has finished. */
    public void onClaim(Member from, ResultClaim claim) {
        if (claim.matchId() == Begin.id(context.originMicros())) {
            holdersBySeat.forEach((seat, holder) -> {
                if (holder.member == from.id()) {
                    claimsBySeat.put(seat, claim);
                    context.lobby().journal().markRecordChanged();
                }
            });
        }
    }

    /** The room is about to end the match because it is closing, and not for anything that a player has done. */
    void onAborted() {
        aborted = true;
    }

    /** {@code own} gives the room's own game, if it has one that stands at the match's last tick. */
    void onEnded(Ending how, Supplier<Optional<Game>> own) {
        ending = how;
        Optional<Game> ownGame = reported ? Optional.empty() : own.get();
        if (ownGame.isEmpty()) {
            return;
        }

        try {
            report(Verification.SERVER, ownGame.get() instanceof GameWithResult game ? text(resultOf(game)) : "");
        } catch (GameException e) {
            context.environment().onEvent(Event.GAME_FAILED, 0, "in its result: " + GameFailureFormatter.describe(e));
            report(Verification.NOT_AGREED, "");
        }
    }

    /** Once the match is over, reports if no more claims are to be expected. Returns whether the result is safe with the environment. */
    public boolean update(long now) {
        boolean awaitsReturn = context.lobby().members().stream()
                .anyMatch(member -> !member.connection().hasReturned());
        deadline = Math.min(awaitsReturn ? Nanos.NEVER : deadline, now + CLAIM_TIMEOUT);
        if (now >= deadline || stayingSeats().noneMatch(this::mayStillClaim)) {
            reportNow();
        }
        if (reported && !stored) {
            storedAt = Math.min(storedAt, now + STORING_TIME);
            stored = now >= storedAt;
        }
        return stored;
    }

    private Stream<Integer> stayingSeats() {
        return holdersBySeat.keySet().stream().filter(seat -> holder(seat).stayed);
    }

    private SeatHolder holder(int seat) {
        return requireNonNull(holdersBySeat.get(seat));
    }

    private boolean mayStillClaim(int seat) {
        return claim(seat).isEmpty()
                && context.lobby().roster().member(holder(seat).member).isPresent();
    }

    private Optional<String> claim(int seat) {
        return Optional.ofNullable(claimsBySeat.get(seat))
                .filter(claim -> claim.tick() == requireNonNull(ending).tick())
                .map(claim -> text(claim.result()));
    }

    private static String text(Bytes result) {
        return new String(result.toArray(), UTF_8);
    }

    /** Reports with the claims that it has, unless it has reported already. The match must be over. */
    public void reportNow() {
        if (reported) {
            return;
        }
        List<Optional<String>> claims =
                stayingSeats().map(this::claim).distinct().toList();
        long witnesses =
                stayingSeats().map(seat -> holder(seat).member).distinct().count();
        long players = holdersBySeat.values().stream()
                .map(SeatHolder::member)
                .distinct()
                .count();
        // In an elected match the others have only what one player's machine has shown them.
        boolean isAgreed = claims.size() == 1
                && claims.get(0).isPresent()
                && witnesses >= Math.min(2, players)
                && context.rules().mode() != Mode.ELECTED;
        report(
                isAgreed ? Verification.AGREED : Verification.NOT_AGREED,
                isAgreed ? claims.get(0).orElseThrow() : "");
    }

    private void report(Verification verification, String result) {
        reported = true;
        Ending how = requireNonNull(ending);
        List<MatchResult.Seat> seats = holdersBySeat.keySet().stream()
                .map(seat -> new MatchResult.Seat(
                        seat,
                        holder(seat).identity,
                        holder(seat).name,
                        holder(seat).stayed,
                        verification == Verification.NOT_AGREED ? claim(seat).orElse("") : ""))
                .toList();
        String reference =
                context.lobby().reservation().map(Reservation::reference).orElse("");
        context.environment()
                .onResult(new MatchOutcome(
                        context.originMicros(),
                        reference,
                        context.rules().variant(),
                        aborted ? MatchResult.ABORTED : Text.slug(how.reason()),
                        how.tick(),
                        verification,
                        result,
                        seats));
    }

    void serialize(Serializer io) throws MalformedException {
        stored |= io.flag(stored);
        reported |= stored;
        io.entries(holdersBySeat, SeatHolder.CODEC);
        io.entries(claimsBySeat, MessageCodec.RESULT_CLAIM);
    }
}
