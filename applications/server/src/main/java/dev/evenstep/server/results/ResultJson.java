package dev.evenstep.server.results;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.EnumNamingStrategies;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.evenstep.MatchResult;
import java.io.IOException;

/** A result as an outbox stores it, and as a webhook is sent it. */
final class ResultJson {
    private static final int VERSION = 1;
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enumNamingStrategy(EnumNamingStrategies.KEBAB_CASE)
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .build();

    private ResultJson() {}

    static byte[] write(MatchResult result) throws IOException {
        return JSON.writeValueAsBytes(
                JSON.createObjectNode().put("version", VERSION).setAll(JSON.<ObjectNode>valueToTree(result)));
    }

    static MatchResult read(byte[] bytes) throws IOException {
        JsonNode tree = JSON.readTree(bytes);
        if (!(tree instanceof ObjectNode fields) || fields.path("version").intValue() != VERSION) {
            throw new IOException("It is no result of version " + VERSION + ".");
        }
        return JSON.treeToValue(fields.without("version"), MatchResult.class);
    }
}
