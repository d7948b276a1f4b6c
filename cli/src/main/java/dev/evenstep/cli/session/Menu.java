package dev.evenstep.cli.session;

import static java.util.Objects.requireNonNull;

import dev.evenstep.GameType;
import dev.evenstep.Limits;
import dev.evenstep.Rules;
import dev.evenstep.Text;
import dev.evenstep.Variant;
import dev.evenstep.net.Invite;
import dev.evenstep.net.Network;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** The choices that lead into a room. They outlast each visit and each failure, so nothing is typed twice. */
public final class Menu {
    private static final int INVITE_CHARACTERS = 400;

    /** Something to choose or to type. */
    public enum Field {
        INVITE,
        GAME,
        RULE,
        PLAYERS,
        BOTS,
        NAME
    }

    private final List<GameType<?>> games;
    private final Network network;
    private final Draft name = new Draft(Limits.NAME_CHARACTERS);
    private final Draft invite = new Draft(INVITE_CHARACTERS);
    private Way way = Way.SOLO;
    private GameType<?> game;
    private String rule = "";
    private int players = 2;
    private int bots;
    private String message = "";
    private @Nullable FutureTask<Entrance<?>> opening;

    /** {@code games} must have one for each {@link Way}. */
    public Menu(List<GameType<?>> games, Network network) {
        this.games = games;
        this.network = network;
        game = games.get(0);
    }

    public Way way() {
        return way;
    }

    public void way(Way next) {
        way = next;
        message = "";
    }

    public List<Field> fields() {
        return switch (way) {
            case SOLO -> List.of(Field.GAME, Field.RULE, Field.NAME);
            case BOTS, TWO -> List.of(Field.GAME, Field.RULE, Field.PLAYERS, Field.NAME);
            case HOST -> List.of(Field.GAME, Field.RULE, Field.PLAYERS, Field.BOTS, Field.NAME);
            case JOIN -> List.of(Field.INVITE, Field.NAME);
        };
    }

    /** Empty for a field that is chosen rather than typed. */
    public Optional<Draft> draft(Field field) {
        return Optional.ofNullable(field == Field.NAME ? name : field == Field.INVITE ? invite : null);
    }

    public String value(Field field) {
        return switch (field) {
            case INVITE -> invite.text();
            case GAME -> game().info().name();
            case RULE -> rule().name();
            case PLAYERS -> Integer.toString(players());
            case BOTS -> Integer.toString(bots());
            case NAME -> name.text();
        };
    }

    public void change(Field field, int steps) {
        switch (field) {
            case GAME -> game = Cycle.step(possibleGames(), game(), steps);
            case RULE -> rule = Cycle.step(way.rules(game()), rule(), steps).name();
            case PLAYERS -> players = players() + steps;
            case BOTS -> bots = bots() + steps;
            case INVITE, NAME -> {}
        }
    }

    private List<GameType<?>> possibleGames() {
        return games.stream().filter(type -> !way.rules(type).isEmpty()).toList();
    }

    /** What was chosen, or the nearest that this way allows. So it is with the other choices. */
    public GameType<?> game() {
        return possibleGames().contains(game) ? game : possibleGames().get(0);
    }

    private Variant rule() {
        List<Variant> rules = way.rules(game());
        return rules.stream().filter(one -> one.name().equals(rule)).findFirst().orElse(rules.get(0));
    }

    private int players() {
        return Math.max(rule().minSeats(), Math.min(players, rule().maxSeats()));
    }

    private int bots() {
        return game().hasBot() ? Math.max(0, Math.min(bots, players() - 1)) : 0;
    }

    /** How many will share the keyboard. */
    public int people() {
        return way.people;
    }

    /** Why the last try failed, or the last room was lost; often empty. */
    public String message() {
        return message;
    }

    public void message(String text) {
        message = Text.clean(text, 1000);
    }

    /** Acts on the choices without blocking. What comes of it is then given by {@link #poll}, or is the message. */
    public void start() {
        message = "";
        if (way == Way.JOIN) {
            String text = invite.text();
            opening = new FutureTask<>(() -> Entrance.join(games, Invite.parse(text), network));
            var thread = new Thread(opening, "evenstep-menu");
            thread.setDaemon(true);
            thread.start();
        } else {
            Rules rules = game().rules(rule().name()).withSeats(players());
            opening = new FutureTask<>(() -> way == Way.HOST
                    ? Entrance.host(game(), rules, bots(), false, network)
                    : Entrance.local(game(), rules, way.people));
            opening.run();
        }
    }

    public boolean isBusy() {
        return opening != null;
    }

    public void cancel() {
        if (opening != null) {
            opening.cancel(true);
            opening = null;
        }
    }

    /** Gives the way in, once, when it is known. */
    public Optional<Entrance<?>> poll() {
        FutureTask<Entrance<?>> task = opening;
        if (task != null && task.isDone()) {
            opening = null;
            try {
                return Optional.of(task.get());
            } catch (ExecutionException e) {
                message(String.valueOf(requireNonNull(e.getCause()).getMessage()));
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
        return Optional.empty();
    }
}
