package dev.evenstep.replication.election;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Dice;
import dev.evenstep.protocol.Message.AuthorityClaim;
import dev.evenstep.replication.election.ElectionState.Verdict;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ElectionStateTest {
    /** The receiver is member 5. It simulates if it watches itself. */
    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "a start of a lower term, 1, 7, start, 2, 0, OUTDATED, 1, 7",
        "a lower term's start at one that simulates, 1, 5, start, 2, 0, OUTDATED, 1, 5",
        "a lower term's stop of the watched, 1, 7, stop, 7, 0, OUTDATED, 1, 7",
        "a higher term, 0, 2, start, 7, 1, ADOPT, 1, 7",
        "a higher term at one that simulates, 0, 5, start, 7, 1, YIELD, 1, 7",
        "a higher term that confirms the receiver, 0, 5, start, 5, 1, ADOPT, 1, 5",
        "a higher term that names the receiver, 1, 2, start, 5, 2, ADOPT, 2, 5",
        "a stop of the watched, 1, 7, stop, 7, 1, CLEAR, 1, 0",
        "a stop of another, 0, 2, stop, 7, 0, IGNORE, 0, 2",
        "a stop of another at one that simulates, 0, 5, stop, 7, 0, IGNORE, 0, 5",
        "its own start, 0, 5, start, 5, 0, IGNORE, 0, 5",
        "its own start after it has yielded, 0, 2, start, 5, 0, IGNORE, 0, 2",
        "a lower id at one that simulates, 0, 5, start, 2, 0, YIELD, 0, 2",
        "a higher id at one that simulates, 0, 5, start, 7, 0, KEEP, 0, 5",
        "a higher id than the watched, 0, 2, start, 3, 0, IGNORE, 0, 2",
        "a lower id than the watched, 0, 7, start, 6, 0, ADOPT, 0, 6",
        "the watched again, 0, 7, start, 7, 0, ADOPT, 0, 7",
        "the first start, 0, 0, start, 7, 0, ADOPT, 0, 7"
    })
    void theTable(
            String row,
            int term,
            int watched,
            String kind,
            int sender,
            int claimTerm,
            Verdict verdict,
            int nextTerm,
            int nextWatched) {
        var electionState = new ElectionState(5, term, watched);
        var claim = new AuthorityClaim(sender, claimTerm, kind.equals("start"));

        assertThat(electionState.evaluate(claim)).isEqualTo(verdict);
        assertThat(electionState.after(claim)).isEqualTo(new ElectionState(5, nextTerm, nextWatched));
    }

    @Property(seed = "1")
    void theTwoSidesOfARaceReachOppositeVerdicts(@ForAll long seed) {
        var dice = new Dice(seed);
        int first = 1 + dice.nextInt(50);
        int second = 1 + (first + dice.nextInt(49)) % 50;
        var one = new ElectionState(first, dice.nextInt(3), first);
        var other = new ElectionState(second, dice.nextInt(3), second);

        assertThat(List.of(one.evaluate(other.claim(true)), other.evaluate(one.claim(true))))
                .containsExactlyInAnyOrder(Verdict.YIELD, one.term() == other.term() ? Verdict.KEEP : Verdict.OUTDATED);
    }

    private record Letter(int to, AuthorityClaim claim) {}

    /** Party 0 is the room. Each letter may overtake any other, which is more than a control stream allows. */
    @Property(seed = "1")
    void anyClaimsInAnyOrderLeaveOneAuthorityThatAllAgreeOn(@ForAll long seed) {
        var dice = new Dice(seed);
        var parties = new ElectionState[2 + dice.nextInt(7)];
        Arrays.setAll(parties, id -> new ElectionState(id, 0, ElectionState.NOBODY));
        var post = new ArrayList<Letter>();
        Consumer<AuthorityClaim> tellAll =
                claim -> IntStream.range(0, parties.length).forEach(to -> post.add(new Letter(to, claim)));
        List<Integer> claimants = IntStream.range(1, parties.length)
                .filter(id -> id == parties.length - 1 || dice.nextInt(3) > 0)
                .boxed()
                .toList();
        for (int id : claimants) {
            parties[id] = parties[id].volunteering();
            tellAll.accept(parties[id].claim(true));
        }
        int confirmAt = dice.nextInt(3 * post.size());
        int expected = claimants.get(0);

        for (int step = 0; !post.isEmpty(); step++) {
            assertThat(step).as("the claims die down").isLessThan(100_000);
            if (step == confirmAt && parties[0].watched() != ElectionState.NOBODY) {
                expected = parties[0].watched();
                tellAll.accept(new AuthorityClaim(expected, 1, true));
            }
            Letter letter = post.remove(dice.nextInt(post.size()));
            ElectionState electionState = parties[letter.to()];
            Verdict verdict = electionState.evaluate(letter.claim());
            if (verdict == Verdict.KEEP || verdict == Verdict.YIELD) {
                tellAll.accept(electionState.claim(verdict == Verdict.KEEP));
            }
            parties[letter.to()] = electionState.after(letter.claim());
        }

        assertThat(parties).extracting(ElectionState::watched).containsOnly(expected);
        assertThat(parties).filteredOn(ElectionState::isSimulating).hasSize(1);
    }
}
