/**
 * Brings each match's result to the game's backend, at least once. {@link dev.evenstep.server.results.ResultDelivery} takes a result from its
 * room. A {@code ResultOutbox} for each destination keeps it on disk until that has taken it: a hook in the game's jar, or a {@code
 * SignedWebhook}.
 */
package dev.evenstep.server.results;
