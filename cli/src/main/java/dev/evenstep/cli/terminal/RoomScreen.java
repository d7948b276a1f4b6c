package dev.evenstep.cli.terminal;

import dev.evenstep.Controls;
import dev.evenstep.Effect;
import dev.evenstep.Ending;
import dev.evenstep.Events;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Lobby;
import dev.evenstep.Netplay;
import dev.evenstep.Netplay.Phase;
import dev.evenstep.Refusal;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A person's whole stay in a room: the lobby, the countdown, the match, its result, and the next one. */
public final class RoomScreen<G extends Game> {
    private static final Duration NOTICEABLE_WAIT = Duration.ofMillis(500);

    private final GameType<G> type;
    private final Frontend<G> frontend;
    private @Nullable IOException recordingFailure;
    private String notice = "";
    private String summary = "";

    public RoomScreen(GameType<G> type) {
        this.type = type;
        frontend = Frontend.of(type);
    }

    public Controls<G> controls() {
        return frontend.controls();
    }

    public Events events() {
        return new Events() {
            @Override
            public void cue(Effect effect) {
                frontend.cue(effect);
            }

            @Override
            public void retracted(Effect effect) {
                frontend.retracted(effect);
            }

            @Override
            public void refused(Refusal refusal) {
                notice = refusal.reason().isFinal() ? "" : refusal.message();
            }

            @Override
            public void recordingFailed(IOException cause) {
                recordingFailure = cause;
                notice = "The replay cannot be written.";
            }
        };
    }

    public Optional<IOException> recordingFailure() {
        return Optional.ofNullable(recordingFailure);
    }

    /** The latest match's result, to leave on the screen afterwards. */
    public String summary() {
        return summary.isEmpty() ? "You left the match." : summary;
    }

    public void run(Console console, Netplay<G> net, List<String> invites) {
        console.run(new Stay(
                net, new LobbyPanel(net, type.info(), invites, frontend.help().get(0))));
    }

    private final class Stay implements Screen {
        private final Netplay<G> net;
        private final LobbyPanel lobbyPanel;
        private Phase phase = Phase.CONNECTING;
        private boolean showingResult;
        private boolean askingToLeave;
        private boolean done;

        Stay(Netplay<G> net, LobbyPanel lobbyPanel) {
            this.net = net;
            this.lobbyPanel = lobbyPanel;
        }

        private boolean isInMatch() {
            return phase == Phase.COUNTDOWN || phase == Phase.PLAYING;
        }

        private boolean isReady() {
            return net.me().filter(Lobby.Member::ready).isPresent();
        }

        private int own() {
            return net.seats().get(0);
        }

        @Override
        public void key(Key key) {
            notice = key.motion() == Key.Motion.RELEASE ? notice : "";
            if (askingToLeave && key.motion() != Key.Motion.RELEASE) {
                done = key.is("y");
                askingToLeave = !key.is("y", "n", "escape");
            } else if (key.is("q", "escape")) {
                // Leaving needs a second thought only if someone else loses by it.
                askingToLeave = isInMatch()
                        || (phase == Phase.LOBBY
                                && net.isOwner()
                                && net.lobby().orElseThrow().members().size() > 1);
                done = !askingToLeave;
            } else if (phase == Phase.PLAYING || key.motion() == Key.Motion.RELEASE) {
                frontend.key(key);
            } else if (phase == Phase.CLOSED) {
                done = key.is("enter");
            } else if (phase == Phase.LOBBY) {
                lobbyKey(key, net.lobby().orElseThrow());
            }
        }

        private void lobbyKey(Key key, Lobby lobby) {
            if (showingResult
                    && (key.is("l") || (key.is("r", "enter") && lobby.players().contains("")))) {
                showingResult = false;
            } else if (showingResult ? key.is("r", "enter") : lobbyPanel.key(key, lobby)) {
                net.ready(!isReady());
            }
        }

        @Override
        public boolean update() {
            net.update();
            boolean wasInMatch = isInMatch();
            phase = net.phase();
            if (wasInMatch != isInMatch()) {
                frontend.reset();
                askingToLeave = false;
                showingResult = wasInMatch;
                summary = wasInMatch ? String.join(". ", outcome()) : "";
            }
            if (phase == Phase.LOBBY
                    && net.isOwner()
                    && net.lobby().filter(Lobby::canStart).isPresent()) {
                net.rematch();
            }
            // With no match to look back on, the reason is best left on the shell's screen.
            return !done && (phase != Phase.CLOSED || showingResult);
        }

        @Override
        public void draw(Canvas canvas) {
            if (phase == Phase.CONNECTING) {
                canvas.box(List.of("Connecting…", "Q gives up"));
            } else if (isInMatch() || showingResult) {
                frontend.draw(canvas, canvas.height - 1, net.game(), net.setup(), net.tick(), own());
                int end = StatusLine.draw(canvas, 1, canvas.height - 1, net.stats());
                StatusLine.hint(
                        canvas,
                        end,
                        frontend.help().get(0) + "  Q leave",
                        frontend.help().get(1) + "  Q leave",
                        "Q leave");
            } else {
                lobbyPanel.draw(canvas, net.lobby().orElseThrow(), isReady());
            }
            canvas.centred(0, notice, Palette.BAD);
            List<String> message = message();
            if (!message.isEmpty()) {
                canvas.box(message);
            }
        }

        private List<String> message() {
            if (askingToLeave) {
                return List.of(isInMatch() ? "Leave the match?" : "Close the room?", "Y leave   N stay");
            } else if (phase == Phase.COUNTDOWN) {
                return List.of(Long.toString(Math.max(1, (net.countdown().toMillis() + 999) / 1000)));
            } else if (showingResult) {
                return Stream.concat(outcome().stream(), Stream.concat(Stream.of(""), afterwards().stream()))
                        .toList();
            } else if (net.waiting().compareTo(NOTICEABLE_WAIT) > 0) {
                return List.of("Waiting for the network", net.waiting().toSeconds() + " s");
            }
            return List.of();
        }

        private List<String> outcome() {
            Ending ending = net.ending().orElseThrow();
            return frontend.result(net.game(), net.setup(), own())
                    .filter(result -> ending.reason() == Ending.Reason.FINISHED)
                    .map(List::of)
                    .orElseGet(() -> List.of(Wording.title(ending.reason()), ending.message()));
        }

        private List<String> afterwards() {
            Lobby lobby = net.lobby().orElseThrow();
            if (phase == Phase.CLOSED) {
                String why = net.refusal().map(Refusal::message).orElse("");
                return why.equals(net.ending().orElseThrow().message()) ? List.of("Q quit") : List.of(why, "Q quit");
            } else if (lobby.players().contains("")) {
                return List.of("There is a free seat now.", "L lobby   Q leave");
            } else if (isReady()) {
                return List.of("Waiting for the others to agree…", "R cancel   L lobby   Q leave");
            }
            Stream<String> keen = lobby.members().stream()
                    .filter(Lobby.Member::ready)
                    .limit(1)
                    .map(member -> member.name() + " wants a rematch.");
            return Stream.concat(keen, Stream.of("R rematch   L lobby   Q leave"))
                    .toList();
        }
    }
}
