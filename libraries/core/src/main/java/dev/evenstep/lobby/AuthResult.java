package dev.evenstep.lobby;

import dev.evenstep.Limits;
import dev.evenstep.Refusal;
import dev.evenstep.Text;
import java.util.Optional;

/**
 * What a driver knows of a connection before the room hears from it.
 *
 * @param local it is from the room's own process, and never times out
 * @param identity who the driver has verified it to be; empty if nobody
 * @param name replaces the name that it gives, unless empty
 * @param bar why it may not come in as a newcomer. A member that returns with its token is let in all the same
 * @param memory is charged for what the room holds on its behalf, should it become a member
 */
public record AuthResult(boolean local, String identity, String name, Optional<Refusal> bar, MemoryAccount memory) {
    public static final AuthResult LOCAL = new AuthResult(true, "", "", Optional.empty(), MemoryAccount.UNLIMITED);
    public static final AuthResult ANYONE = verified("", "");

    public AuthResult {
        identity = Text.clean(identity, Limits.IDENTITY_CHARACTERS);
        name = Text.clean(name, Limits.NAME_CHARACTERS);
    }

    public static AuthResult barred(Refusal why) {
        return new AuthResult(false, "", "", Optional.of(why), MemoryAccount.UNLIMITED);
    }

    public static AuthResult verified(String identity, String name) {
        return new AuthResult(false, identity, name, Optional.empty(), MemoryAccount.UNLIMITED);
    }

    public AuthResult chargedTo(MemoryAccount account) {
        return new AuthResult(local, identity, name, bar, account);
    }
}
