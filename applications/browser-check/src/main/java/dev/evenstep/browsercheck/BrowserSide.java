package dev.evenstep.browsercheck;

import dev.evenstep.GameType;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.testkit.determinism.MatchRepeater;
import org.teavm.jso.JSBody;
import org.teavm.jso.typedarrays.Int8Array;

/** The part that runs as WebAssembly. {@code repeat.js} gives it the question, and takes its answer. */
public final class BrowserSide {
    private BrowserSide() {}

    public static void run(GameType<?> type) throws MalformedException {
        setAnswer(Int8Array.copyFromJavaArray(
                MatchRepeater.answer(type, question().copyToJavaArray(), true)));
    }

    @JSBody(script = "return globalThis.question;")
    private static native Int8Array question();

    @JSBody(params = "bytes", script = "globalThis.answer = bytes;")
    private static native void setAnswer(Int8Array bytes);
}
