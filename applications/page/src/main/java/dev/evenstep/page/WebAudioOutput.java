package dev.evenstep.page;

import dev.evenstep.presentation.sound.Sound;
import dev.evenstep.presentation.sound.Sounds;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.browser.Window;
import org.teavm.jso.dom.html.HTMLDocument;
import org.teavm.jso.typedarrays.Float32Array;
import org.teavm.jso.webaudio.AudioBuffer;
import org.teavm.jso.webaudio.AudioBufferSourceNode;
import org.teavm.jso.webaudio.AudioContext;
import org.teavm.jso.webaudio.GainNode;

/** Plays sounds through Web Audio, which a browser allows only once the person has pressed something. It also has the mute button. */
final class WebAudioOutput implements Sounds.Output {
    private static final double VOLUME = 0.7;

    private final Map<Sound, AudioBuffer> buffers = new EnumMap<>(Sound.class);
    private @Nullable AudioContext context;
    private boolean muted = !BrowserServices.preference("muted").isEmpty();

    WebAudioOutput() {
        for (String event : List.of("pointerup", "keydown")) {
            HTMLDocument.current().addEventListener(event, pressed -> wake(), true);
        }
        Dom.on(Dom.get("mute"), "click", () -> {
            muted = !muted;
            BrowserServices.savePreference("muted", muted ? "yes" : "");
            showMute();
        });
        showMute();
    }

    private void showMute() {
        Dom.setText("mute", muted ? "Unmute" : "Mute");
    }

    double volume() {
        return muted || BrowserServices.isHidden() ? 0 : VOLUME;
    }

    private void wake() {
        if (context == null) {
            context = new AudioContext();
            synthesise(context, List.of(Sound.values()));
        }
        // A phone suspends it whenever the page is hidden.
        context.resume();
    }

    /** One sound at a time, so that the page stays responsive. */
    private void synthesise(AudioContext audio, List<Sound> left) {
        Window.setTimeout(
                () -> {
                    Sound sound = left.get(0);
                    float[] samples = sound.samples();
                    AudioBuffer buffer = audio.createBuffer(1, samples.length, Sound.SAMPLE_RATE);
                    buffer.copyToChannel(Float32Array.copyFromJavaArray(samples), 0);
                    buffers.put(sound, buffer);
                    if (left.size() > 1) {
                        synthesise(audio, left.subList(1, left.size()));
                    }
                },
                0);
    }

    @Override
    public Sounds.Voice play(Sound sound, float loudness, float pitch) {
        AudioBuffer buffer = buffers.get(sound);
        // A context that is suspended would keep them all for when it resumes.
        if (context == null || buffer == null || !context.getState().equals(AudioContext.STATE_RUNNING)) {
            return Sounds.Voice.SILENT;
        }
        GainNode gain = context.createGain();
        gain.getGain().setValue(loudness);
        gain.connect(context.getDestination());
        AudioBufferSourceNode source = context.createBufferSource();
        source.setBuffer(buffer);
        source.getPlaybackRate().setValue(pitch);
        source.connect(gain);
        source.start();
        return () -> source.stop();
    }
}
