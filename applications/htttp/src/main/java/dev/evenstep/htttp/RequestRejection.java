package dev.evenstep.htttp;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.evenstep.Refusal;
import dev.evenstep.Text;

/** A request is not carried out. Its message is one line that says why, and what to do. */
final class RequestRejection extends RuntimeException {
    final int status;

    private final String reason;

    RequestRejection(int status, String reason, String message) {
        super(message, null, false, false);
        this.status = status;
        this.reason = reason;
    }

    static RequestRejection bad(String message) {
        return new RequestRejection(400, "bad-request", message);
    }

    static RequestRejection of(Refusal refusal) {
        int status = switch (refusal.reason()) {
            case BAD_RULES -> 400;
            case UNAUTHORISED -> 401;
            case NOT_ALLOWED, ROOM_LOCKED, KICKED -> 403;
            case NO_SUCH_ROOM -> 404;
            case ROOM_FULL, GAME_MISMATCH, NOT_READY, DRAINING -> 409;
            case RATE_LIMITED, SERVER_FULL, TOO_FAST -> 429;
            default -> 500;
        };
        return new RequestRejection(status, Text.slug(refusal.reason()), refusal.message());
    }

    static RequestRejection tooFast() {
        return of(new Refusal(Refusal.Reason.RATE_LIMITED, "This connection sent too much too quickly."));
    }

    Reply reply() {
        return new Reply(
                status,
                JsonNodeFactory.instance.objectNode().put("reason", reason).put("message", getMessage()));
    }
}
