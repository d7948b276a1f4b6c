package dev.evenstep.weaver;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The classes that are no part of a game's state. Their code is left alone, and only a reference to one of their objects is saved. */
final class OutsideClasses {
    /** They only measure how long a step takes. */
    private static final String PROFILERS = "org\\.jbox2d\\.(common\\.Timer|dynamics\\.Profile)";

    /** libGDX's collections keep their iterators for the next loop, which may be the renderer's. */
    private static final String ITERATORS =
            "com\\.badlogic\\.gdx\\.utils\\.\\w+\\$\\w*(Iterable|Iterator|Entries|Keys|Values)";

    /** An island is thousands of objects, which each step of the solver fills afresh. Its code is woven all the same. */
    private static final Pattern WORKSPACES =
            Pattern.compile(PROFILERS + "|" + ITERATORS + "|org\\.jbox2d\\.dynamics\\.Island");

    private static final List<String> KNOWN = List.of(
            "com\\.badlogic\\.gdx\\.(?!graphics\\.Colors?$)(graphics|audio|assets|files|scenes|maps|backends|input|net|controllers|utils\\.viewport)\\..*",
            "com\\.badlogic\\.gdx\\.([\\w$]+|utils\\.(Logger|I18NBundle))",
            ITERATORS,
            "org\\.jbox2d\\.callbacks\\.DebugDraw",
            PROFILERS,
            "(org\\.lwjgl|org\\.slf4j|java\\.util\\.logging|javax\\.(swing|sound)|java\\.awt\\.image)\\..*");

    private final Pattern pattern;

    OutsideClasses(List<String> declared) {
        pattern = Pattern.compile(Stream.concat(
                        KNOWN.stream(),
                        declared.stream().filter(name -> !name.isBlank()).map(OutsideClasses::toRegex))
                .collect(Collectors.joining("|")));
    }

    private static String toRegex(String declared) {
        String name = declared.strip();
        if (!name.matches("[\\p{L}\\p{N}_$]+(\\.[\\p{L}\\p{N}_$]+)*(\\.\\*)?")) {
            throw new WeavingException("'" + name
                    + "' is neither a class, such as com.example.Hud, nor a package, such as com.example.art.*.");
        }
        // A nested class may be named with a dot.
        return name.replace("$", ".").replace(".", "[.$]").replace("*", ".*") + "(\\$.*)?";
    }

    boolean contains(String internalName) {
        return pattern.matcher(internalName.replace('/', '.')).matches();
    }

    /** A field of such a type is not saved at all. If a constructor sets it to a new one, so does a load. */
    static boolean isWorkspace(String internalName) {
        return WORKSPACES.matcher(internalName.replace('/', '.')).matches();
    }

    /** Of the names that {@link Class#getName} gives. */
    String regex() {
        return pattern.pattern();
    }
}
