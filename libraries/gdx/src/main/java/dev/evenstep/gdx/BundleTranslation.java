package dev.evenstep.gdx;

import com.badlogic.gdx.utils.I18NBundle;
import dev.evenstep.session.Phrase;
import java.util.EnumSet;
import java.util.MissingResourceException;
import java.util.Optional;
import java.util.Set;

/** The phrases that a resource bundle has, in itself or in its parents. */
final class BundleTranslation implements Phrase.Translation {
    private final I18NBundle bundle;
    private final Set<Phrase> translated = EnumSet.noneOf(Phrase.class);

    /** Throws an {@link IllegalArgumentException} that names the key, if a phrase is no valid pattern. */
    BundleTranslation(I18NBundle bundle) {
        this.bundle = bundle;
        for (Phrase phrase : Phrase.values()) {
            if (has(phrase.key())) {
                check(phrase.key());
                translated.add(phrase);
            }
        }
    }

    /** A bundle lists only its own keys. It reports a missing one in either of two ways, by a setting that the game may have changed. */
    private boolean has(String key) {
        try {
            return !bundle.get(key).equals("???" + key + "???");
        } catch (MissingResourceException e) {
            return false;
        }
    }

    private void check(String key) {
        try {
            bundle.format(key);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "The resource bundle's " + key + " is no valid pattern: " + e.getMessage(), e);
        }
    }

    @Override
    public Optional<String> format(Phrase phrase, Object... arguments) {
        return translated.contains(phrase) ? Optional.of(bundle.format(phrase.key(), arguments)) : Optional.empty();
    }
}
