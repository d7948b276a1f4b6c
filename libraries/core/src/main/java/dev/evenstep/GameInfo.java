package dev.evenstep;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * All that a room knows about a game; it needs none of the game's code. Members must agree on every part.
 *
 * @param version to be raised by any change to what {@code step} or {@code fields} does
 * @param fingerprint names content that is not in the code, such as the hash of a level pack
 * @param modes the first is the default
 * @param variants the first is the default
 * @param sharesState whether one member may send another the whole state
 */
public record GameInfo(
        String name,
        int version,
        String fingerprint,
        int tickRate,
        InputFormat input,
        List<Mode> modes,
        List<Variant> variants,
        boolean sharesState) {
    /** The most characters in the name of a game or a rule. */
    public static final int MAX_NAME = 32;
    /** The most characters in a fingerprint. */
    public static final int MAX_FINGERPRINT = 128;
    /** The most rules that a game may have. */
    public static final int MAX_VARIANTS = 32;

    private static final int ROW_BYTES = 1100;

    /** Throws an {@link IllegalArgumentException} that names what is out of range. */
    public GameInfo {
        checkName("A game's name", name);
        Limits.check("The version", version, 0, Integer.MAX_VALUE);
        if (fingerprint.length() > MAX_FINGERPRINT || !fingerprint.chars().allMatch(c -> c >= '!' && c <= '~')) {
            throw new IllegalArgumentException(
                    "A fingerprint must be at most " + MAX_FINGERPRINT + " ASCII characters, without spaces.");
        }
        Limits.check("The tick rate", tickRate, 10, 480);
        Limits.check("The number of modes", modes.size(), 1, Mode.values().length);
        Limits.check("The number of rules", variants.size(), 1, MAX_VARIANTS);
        modes = List.copyOf(modes);
        variants = List.copyOf(variants);
        if (variants.stream().map(Variant::name).distinct().count() < variants.size()) {
            throw new IllegalArgumentException(
                    "Two of the game's rules have one name. Call seats once, or variant once for each name.");
        }
        for (Variant variant : variants) {
            if (!modes.containsAll(variant.modes())) {
                throw new IllegalArgumentException("The rule " + variant.name() + " has a mode that the game lacks.");
            }
            if ((variant.modes().isEmpty() ? modes : variant.modes()).stream().noneMatch(Mode::hasViews)) {
                Limits.check("Without views, the most seats", variant.maxSeats(), 1, Limits.LOG_SEATS);
            }
        }
    }

    /** The modes that one of its rules allows, the default first. */
    public List<Mode> modes(Variant variant) {
        return variant.modes().isEmpty() ? modes : variant.modes();
    }

    /** Whether a log of inputs is enough to play a match again, which a game promises by allowing a mode without views. */
    public boolean isDeterministic() {
        return !modes.stream().allMatch(Mode::hasViews);
    }

    /** The largest prediction window and the largest input delay: half a second of ticks. */
    public int maxLead() {
        return tickRate / 2;
    }

    /**
     * The most seats that a mode can have with this input. In every mode but the authoritative one, whole rows of input are sent, and
     * one must fit a datagram. That allows 64 seats of up to 14 bytes, and 16 of any size.
     */
    public int maxSeats(Mode mode) {
        int most = mode.hasViews() ? Limits.SEATS : Limits.LOG_SEATS;
        return mode == Mode.AUTHORITATIVE
                ? most
                : Math.min(most, ROW_BYTES / (input.bytes() + (input.hasLag() ? 4 : 3)));
    }

    /** The rule of that name, in any letter case; throws {@link IllegalArgumentException} if there is none. */
    public Variant variant(String rule) {
        for (Variant variant : variants) {
            if (variant.name().equalsIgnoreCase(rule.strip())) {
                return variant;
            }
        }
        String known = variants.stream().map(Variant::name).collect(Collectors.joining(", "));
        throw new IllegalArgumentException(
                name + " has no rule '" + Text.clean(rule, MAX_NAME) + "'. It has: " + known + ".");
    }

    /** The default rules for the named variant: its first mode, and two seats if it allows. */
    public Rules rules(String variant) {
        Variant chosen = variant(variant);
        return Rules.of(this, chosen, Math.max(chosen.minSeats(), Math.min(2, chosen.maxSeats())));
    }

    /**
     * Returns rules that equal {@code rules} and know this game's default window, or throws an {@link
     * IllegalArgumentException} that says why this game cannot use them.
     */
    public Rules check(Rules rules) {
        rules.checkConflicts();
        Variant variant = variant(rules.variant());
        String title = name + " (" + variant.name() + ")";
        Limits.check("The number of players for " + title, rules.seats(), variant.minSeats(), variant.maxSeats());
        List<Mode> allowed = modes(variant);
        if (!allowed.contains(rules.mode())) {
            throw new IllegalArgumentException(name + " (" + variant.name() + ") cannot be played in "
                    + Text.slug(rules.mode()) + " mode. It has: "
                    + allowed.stream().map(Text::slug).collect(Collectors.joining(", ")) + ".");
        } else if (rules.seats() > maxSeats(rules.mode())) {
            Stream<Mode> larger = allowed.stream().filter(mode -> rules.seats() <= maxSeats(mode));
            String others = larger.map(Text::slug).collect(Collectors.joining(" or "));
            String limit = "With this game's input, at most " + maxSeats(rules.mode()) + " can play in "
                    + Text.slug(rules.mode()) + " mode.";
            throw new IllegalArgumentException(
                    limit + (others.isEmpty() ? "" : " For " + rules.seats() + ", choose " + others + " mode."));
        } else if (rules.mode() == Mode.ELECTED && !sharesState) {
            throw new IllegalArgumentException(name
                    + " keeps its state private, and in elected mode the room and each successor are sent that state.");
        }
        Limits.check("The window in ticks", rules.window(), 0, maxLead());
        return rules.atTickRate(tickRate);
    }

    /** Says why someone who has {@code other} cannot share a match or a replay with this game. */
    public String difference(GameInfo other) {
        boolean sameRelease = name.equals(other.name) && version == other.version;
        return sameRelease
                ? name + " in a build whose state, content or settings differ from this copy's"
                : name + " version " + version + ", but this is " + other.name + " version " + other.version;
    }

    static void checkName(String what, String name) {
        String punctuation = "._-";
        boolean wellSpelled = name.chars()
                .allMatch(c -> (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || punctuation.indexOf(c) >= 0);
        if (name.isEmpty() || name.length() > MAX_NAME || !wellSpelled || punctuation.indexOf(name.charAt(0)) >= 0) {
            throw new IllegalArgumentException(
                    what + " must be 1 to " + MAX_NAME + " lower-case letters, digits, dots, dashes or underscores.");
        }
    }
}
