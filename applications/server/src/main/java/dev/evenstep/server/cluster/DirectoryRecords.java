package dev.evenstep.server.cluster;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.Optional;

/** The bucket's keys, and its values as JSON. A later version may add fields. */
final class DirectoryRecords {
    static final String NODE = "node.";
    static final String CODE = "code.";

    private static final ObjectMapper JSON = new ObjectMapper()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES);

    private DirectoryRecords() {}

    static String write(Record value) {
        return JSON.valueToTree(value).toString();
    }

    /** Empty for what no node of this version wrote. */
    static <T> Optional<T> read(String json, Class<T> kind) {
        try {
            return Optional.ofNullable(JSON.readValue(json, kind));
        } catch (JsonProcessingException e) {
            return Optional.empty();
        }
    }
}
