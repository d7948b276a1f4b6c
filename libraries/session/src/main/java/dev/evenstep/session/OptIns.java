package dev.evenstep.session;

import dev.evenstep.Text;
import dev.evenstep.net.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;

/** Which {@link OptIn}s a person has turned on, as the home's settings remember it. In any doubt one is off. */
public final class OptIns {
    private final Settings file;
    private final Executor writer;
    private final Set<OptIn> on = EnumSet.noneOf(OptIn.class);
    private final AtomicReference<String> trouble = new AtomicReference<>("");

    /** Reads the settings. {@code writer} saves each change, which waits while another program has them locked. */
    public OptIns(Settings file, Executor writer) {
        this.file = file;
        this.writer = writer;
        try {
            load(file.read());
        } catch (IOException e) {
            trouble.set(e.getMessage() + " Until then, direct paths, router mapping and LAN announcements start off.");
        }
    }

    private void load(Map<String, String> values) {
        var faults = new ArrayList<String>();
        for (OptIn optIn : OptIn.values()) {
            String value = values.getOrDefault(Text.slug(optIn), "off");
            if (value.equalsIgnoreCase("on")) {
                on.add(optIn);
            } else if (!value.equalsIgnoreCase("off")) {
                faults.add("The setting " + Text.slug(optIn) + "=" + Text.clean(value, 20)
                        + " is neither on nor off, so it counts as off.");
            }
        }
        trouble.set(String.join(" ", faults));
    }

    public boolean isOn(OptIn optIn) {
        return on.contains(optIn);
    }

    String text(OptIn optIn) {
        return (isOn(optIn) ? Phrase.ON : Phrase.OFF).text();
    }

    /** Saves this one alone, so that two programs do not undo each other's choices. */
    void toggle(OptIn optIn) {
        if (!on.remove(optIn)) {
            on.add(optIn);
        }
        Map<String, String> change = Map.of(Text.slug(optIn), isOn(optIn) ? "on" : "off");
        writer.execute(() -> {
            try {
                file.change(change);
            } catch (IOException e) {
                trouble.set("Your choice holds for now, but is not saved. " + e.getMessage());
            }
        });
    }

    /** What went wrong with the settings, once. */
    public Optional<String> takeTrouble() {
        return Optional.of(trouble.getAndSet("")).filter(text -> !text.isEmpty());
    }
}
