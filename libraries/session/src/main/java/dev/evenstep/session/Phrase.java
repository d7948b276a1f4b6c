package dev.evenstep.session;

import dev.evenstep.Text;
import java.util.Optional;

/**
 * What the menus and the screens say, apart from the details of a failure. A resource bundle replaces a phrase under its {@link #key}. In a phrase,
 * <code>{0}</code>, <code>{1}</code> and so on stand for names and numbers. As with the default locale, a process has one translation.
 */
public enum Phrase {
    // Buttons.
    BACK("Back"),
    CANCEL("Cancel"),
    OK("OK"),
    QUIT("Quit"),
    PLAY("Play"),
    JOIN("Join"),
    WATCH("Watch"),
    PASTE("Paste"),
    LEAVE("Leave"),
    STAY("Stay"),
    PAUSE("Pause"),
    RESUME("Resume"),
    READY("Ready"),
    NOT_READY("Not ready"),
    REMATCH("Rematch"),
    LOBBY("Lobby"),
    ON("on"),
    OFF("off"),

    // The title screen.
    PLAY_SOLO("Play solo"),
    PLAY_BOTS("Play against bots"),
    PLAY_TWO("Two on one keyboard"),
    HOST_ROOM("Host a room"),
    HOST_ON_SERVER("Host on a server"),
    BROWSE_ROOMS("Browse a server's rooms"),
    JOIN_ROOM("Join a room"),
    WATCH_REPLAY("Watch a replay"),
    MENU_KEYS("↑ ↓  choose      Enter  confirm      Esc  back      F11  full screen"),
    SETTINGS_TROUBLE("About your settings"),

    // Hosting, joining and browsing.
    INVITE("Invite"),
    INVITE_EXAMPLE("evenstep://HOST:PORT/CODE"),
    SERVER("Server"),
    SERVER_EXAMPLE("HOST:PORT"),
    GAME("Game"),
    RULE("Rule"),
    PLAYERS("Players"),
    BOTS("Bots"),
    ACCESS("Access"),
    NAME("Name"),
    NAME_EXAMPLE("What others call you"),
    NEARBY("Nearby"),
    SEARCH_LAN("Search the local network"),
    OPEN_ROOM("Open the room"),
    FIND_ROOMS("Find rooms"),
    REFRESH("Refresh"),
    ADVICE_TWO("You each have a set of keys."),
    ADVICE_HOST(
            "The room runs on this machine. Friends must be able to reach its TCP port. Play is smoother with UDP too."),
    ADVICE_CREATE("The room runs on the server, so nobody needs an open port."),
    ADVICE_BROWSE("Give a server's address, to see the rooms that are listed there."),
    ADVICE_JOIN(
            "Paste the invite from the host's lobby, or type HOST/CODE. The code is enough for a room on your server."),
    DIRECT("Direct paths"),
    DIRECT_MEANING(
            "Quicker rollback, and you can take over from a lost host. Shows your addresses to players who chose it too, or to all if you are next host."),
    UPNP("Router mapping"),
    UPNP_MEANING(
            "Asks your router, by UPnP, to open the room's port to the internet. It reveals your home's public address to whoever has the invite."),
    LAN("Announce on LAN"),
    LAN_MEANING(
            "Reveals the room's invite, its game and your name to everyone on the local network, who can then join."),
    FALLBACK("Fallback server"),
    FALLBACK_MEANING(
            "If you quit or lose the connection, the room goes on at your server. That is sent the match as it goes, and your guests' names."),
    BACKUP("If the room's host is lost, it goes on at {0}."),
    SEARCHING_LAN("Searching the local network… A room shows here if its host turned on {0}."),
    STILL_SEARCHING_LAN("Still searching. Anyone on this network can announce a room, under any name."),
    CODE("Code"),
    OWNER("Owner"),
    SEATS("Seats"),
    STATE("State"),
    ADDRESS("Address"),
    IN_LOBBY("lobby"),
    ONE_MOMENT("One moment…"),
    SETTING_UP_MATCH("Setting up the match."),
    OPENING_ROOM("Opening the room."),
    ASKING_HOST("Asking the host."),
    CANNOT_OPEN_ROOM("The room cannot be opened"),
    NOBODY_HERE("Nobody is here"),
    NO_ROOM_LISTED("No room is listed. Try again later, or host one."),
    CHECK_ENTRY("Check what you entered"),
    OTHER_GAME("Room {0} plays {1}, which this program does not have."),

    // The lobby.
    ROOM_TITLE("Room {0}"),
    GAME_AND_ROOM_TITLE("{1}, room {0}"),
    PRIVATE("private"),
    LISTED("listed"),
    LOCKED("locked"),
    PRIVATE_MEANING("private: for those who have the code"),
    ANNOUNCED_MEANING("announced: for all on your network"),
    LISTED_MEANING("listed: anyone can find it"),
    LOCKED_MEANING("locked: nobody new can come in"),
    COPY_INVITE("Copy invite"),
    INVITE_COPIED("The invite is copied. Send it to a friend."),
    OTHER_ADDRESS("Other address"),
    QR_CODE("QR code"),
    RULES_AND_CHAT("Rules and chat"),
    SCAN_TO_PLAY("Scan to play on your phone"),
    SCAN_INVITE("Scan to get the invite"),
    WEB_WARNING("Browsers play without encryption: anyone on this network could listen."),
    ASKING_ROUTER("Asking the router to forward the port…"),
    ATTENDANCE("{0} seated, {1} ready, {2} free"),
    ATTENDANCE_WITH_BOT("{0} seated, {1} ready, {2} free, and 1 bot"),
    ATTENDANCE_WITH_BOTS("{0} seated, {1} ready, {2} free, and {3} bots"),
    A_BOT("A bot"),
    MANY_BOTS("{0} bots"),
    FREE_SEAT("Free seat"),
    MANY_FREE_SEATS("{0} free seats"),
    SEAT_NUMBER("Seat {0}"),
    PLAYER_NUMBER("Player {0}"),
    BOT_NUMBER("Bot {0}"),
    IS_YOU("you"),
    IS_OWNER("owner"),
    IS_YOU_AND_OWNER("you, owner"),
    IS_OFFLINE("offline"),
    IS_WATCHING("watching"),
    IS_PLAYING("playing"),
    IS_READY("ready"),
    IS_NOT_READY("not ready"),
    MILLISECONDS("{0} ms"),
    NEXT_SEAT("Next seat"),
    GIVE_SEAT("Give a seat"),
    SEND_TO_WATCH("Send to watch"),
    KICK("Kick"),
    MODE("Mode"),
    MODE_LOCKSTEP("lockstep"),
    MODE_ROLLBACK("rollback"),
    MODE_AUTHORITATIVE("authoritative"),
    MODE_ELECTED("elected"),
    LATE_INPUT("Late input"),
    LATE_WAIT("is waited for"),
    LATE_FILL("is filled in"),
    SPECTATORS("Spectators"),
    SPECTATORS_REFUSED("are refused"),
    SPECTATORS_LIVE("watch live"),
    SPECTATORS_DELAYED("watch {0} s late"),
    SPECTATORS_LIMITED("{0}, up to {1}"),
    BOTS_ARE_FIXED("In this mode, bots are chosen before the room opens. Authoritative mode takes them at any time."),
    CHAT("Chat"),
    CHAT_EXAMPLE("Type, then press Enter"),
    CHAT_EMPTY("No chat messages yet."),
    START_SHORT("Start with free seats"),
    BACK_TO_GAME("Back to the game"),
    PROMPT_START("The match starts when every seat is taken and ready."),
    PROMPT_START_SHORT("All are ready. Wait for more, or start with free seats."),
    PROMPT_READY_AGAIN("The room has changed since you were ready. Get ready again."),
    MATCH_IS_PAUSED("The match is paused."),
    MATCH_GOES_ON("The match goes on meanwhile."),

    // News in a room.
    TWO_NAMES("{0} and {1}"),
    MANY_NAMES("{0} and {1} others"),
    A_PLAYER("A player"),
    A_MEMBER("A member"),
    NEW_OWNER("{0} now owns the room."),
    NEW_AUTHORITY("{0}'s machine runs the game."),
    ROOM_MOVED("The room has moved, and has a new invite."),
    ONE_OFFLINE("{0} is offline."),
    MANY_OFFLINE("{0} are offline."),
    WAITING_FOR("Waiting for {0}."),
    WAITING_FOR_SECONDS("Waiting for {0} ({1} s so far)."),
    SLOW_PLAYER("a slow player or connection"),
    DESYNC_UNREPAIRED("The games differ, and there is no majority to repair them."),
    DESYNC_REPAIRING("{0} is out of sync, and is being repaired."),
    REPORT("Report: {0}"),
    RECORDING_FAILED("The replay cannot be written."),

    // Loading, pausing, reconnecting and leaving.
    CONNECTING("Connecting…"),
    CONNECTING_TEXT("Asking the room to let you in."),
    LOADING("Loading…"),
    LOADING_TEXT("Waiting for {0} to load."),
    PAUSED("Paused"),
    PAUSED_BY_YOU("You have paused the match."),
    PAUSED_BY("{0} has paused the match."),
    PAUSE_ENDS_IN("It goes on by itself in {0}."),
    PLAY_ON("Play on"),
    RECONNECTING("Reconnecting…"),
    RECONNECTING_TEXT("The room has gone silent. Your seat is kept while the game tries again."),
    CATCHING_UP("Catching up…"),
    CATCHING_UP_TEXT("The match has gone on. You will be in it in a moment."),
    HELD_UP("The match is held up"),
    ASK_CLOSE_ROOM("Close the room?"),
    ASK_LEAVE_MATCH("Leave the match?"),
    ASK_LEAVE_ROOM("Leave the room?"),
    LEAVING_ENDS_ROOM("The room runs on this machine, so it ends for everyone if you leave."),
    LEAVING_CLOSES_ROOM("The room closes, and its invite stops working."),
    LEAVING_NEEDS_INVITE("You will need its invite to come back."),
    SHOW_ROOM("Show the room"),

    // Endings.
    YOU_WIN("You win!"),
    OTHER_WINS("{0} wins"),
    DRAW("A draw"),
    /** <code>{0}</code> is the place as a number, and <code>{1}</code> as an English ordinal. */
    PLACE("{1}"),
    ENDING_FINISHED("Game over"),
    ENDING_TICK_LIMIT("Time is up"),
    ENDING_LEFT("The match is over"),
    ENDING_KICKED("You were removed"),
    ENDING_HOST_LOST("The host is gone"),
    ENDING_PLAYER_LOST("A player is gone"),
    ENDING_DESYNC("The game went out of sync"),
    ENDING_LEFT_BEHIND("You could not catch up"),
    ENDING_GAME_ERROR("The game failed"),
    REFUSAL_NO_SUCH_ROOM("There is no such room"),
    REFUSAL_ROOM_FULL("The room is full"),
    REFUSAL_ROOM_LOCKED("The room is locked"),
    REFUSAL_BUSY("Try again later"),
    REFUSAL_VERSION("The versions differ"),
    REFUSAL_WRONG_KEY("That is another host"),
    REFUSAL_UNREACHABLE("The host cannot be reached"),
    REFUSAL_OTHER("That was refused"),
    /** The English sentence that the engine or the room gives under an ending's or a refusal's title. Leave it empty to show none. */
    ENGINE_DETAIL("{0}"),
    CAN_STILL_WATCH("You can still watch."),
    ROOM_CLOSED("The room has closed"),
    PLAY_AGAIN("Play again"),
    REMATCH_HAS_FREE_SEAT("There is a free seat."),
    REMATCH_WAITING("Waiting for the others to agree…"),
    REMATCH_WANTED("{0} wants to play again."),
    REMATCH_NEEDS_ALL("The next match starts when everyone is ready."),

    // Under a match: the keys, the network overlay and the state inspector.
    WATCHING("Watching"),
    YOUR_SEAT("You are player {0}."),
    LOCAL_KEYS("Esc pause"),
    ONLINE_KEYS("F3 network    Esc menu"),
    PING("Ping"),
    PATH("Path"),
    PATH_IS("Path: {0}"),
    PATH_DIRECT("direct"),

    DELAY("Delay"),
    ONE_TICK("1 tick"),
    MANY_TICKS("{0} ticks"),
    LOSS("Loss"),
    ROLLBACK_DEPTH("Rollback"),
    SIMULATED_BY("Simulated by"),
    THE_ROOM("the room"),
    BAD_LINK("Bad link (F4)"),
    BAD_LINK_AMOUNT("+120 ms, 5% loss"),
    BAD_LINK_MARK("Bad link on"),
    BAD_LINK_IS_ON("The bad link is on: {0}."),
    BAD_LINK_IS_OFF("The bad link is off."),
    BAD_LINK_AT_HOST("The room runs here, so there is no link to spoil. Press F4 in a guest's window."),
    INSPECTOR("State (F5)"),
    INSPECTOR_SHOWN("shown"),
    INSPECTOR_HIDDEN("hidden"),
    INSPECTOR_TICK("Tick {0}"),
    INSPECTOR_CHANGED("Changes since tick {0}"),
    INSPECTOR_ROLLED_BACK("Rollback since tick {0}"),
    INSPECTOR_WAS("was {0}"),
    INSPECTOR_CUT_SHORT("Only the first {0} values are shown."),

    // Replays.
    REPLAYS_READING("Reading…"),
    REPLAYS_NONE("Nothing is recorded yet. Play a match, and it will be here."),
    REPLAYS_UNLISTED("The replays cannot be listed: {0}"),
    REPLAYS_FOLDER("The files are in {0}. Rename one to keep it for good."),
    WHEN("When"),
    LENGTH("Length"),
    UNREADABLE("Unreadable"),
    CANNOT_SHOW_REPLAY("The replay cannot be shown"),
    REPLAY_OF_OTHER_GAME("It is a replay of {0}, which this program does not have."),
    REPLAY_TITLE("Replay of {0}"),
    REPLAY_KEYS("Space  pause      ← →  skip      ↑ ↓  speed      , .  one tick"),
    AGAIN("Again"),
    SPEED("Speed"),
    REPLAY_DAMAGED("The file is damaged from here on"),
    REPLAY_DIVERGED("The game no longer follows the recording"),
    REPLAY_STOPS("The recording stops here");

    /** Another language. */
    @FunctionalInterface
    public interface Translation {
        /** Leaves every phrase as it is. */
        Translation NONE = (phrase, arguments) -> Optional.empty();

        /** The phrase with its arguments filled in, or empty to say it in English. */
        Optional<String> format(Phrase phrase, Object... arguments);
    }

    private static volatile Translation translation = Translation.NONE;

    private final String english;

    Phrase(String english) {
        this.english = english;
    }

    /** Applies to all that this process says from now on. */
    public static void translateWith(Translation next) {
        translation = next;
    }

    /** Its name in a resource bundle, such as {@code evenstep.copy-invite}. */
    public String key() {
        return "evenstep." + Text.slug(this);
    }

    /** The phrase before any argument is filled in. */
    public String english() {
        return english;
    }

    /** The phrase in this process's language, with its arguments filled in. */
    public String text(Object... arguments) {
        return translation.format(this, arguments).orElseGet(() -> inEnglish(arguments));
    }

    /** {@code MessageFormat} would make the web page much larger. */
    private String inEnglish(Object[] arguments) {
        var text = new StringBuilder();
        int from = 0;
        for (int brace = english.indexOf('{'); brace >= 0; brace = english.indexOf('{', from)) {
            text.append(english, from, brace).append(arguments[english.charAt(brace + 1) - '0']);
            from = brace + "{0}".length();
        }
        return from == 0 ? english : text + english.substring(from);
    }
}
