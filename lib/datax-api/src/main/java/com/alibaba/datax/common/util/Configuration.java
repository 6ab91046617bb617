package com.alibaba.datax.common.util;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON object, held as maps, lists, strings, numbers and booleans. */
public class Configuration {
    private final Map<String, Object> root;

    private Configuration(Map<String, Object> root) {
        this.root = new LinkedHashMap<>(root);
    }

    public static Configuration newDefault() {
        return new Configuration(Collections.emptyMap());
    }

    public static Configuration from(Map<String, Object> object) {
        return new Configuration(object);
    }

    /** The value at a path of keys joined by dots, or null. */
    public @Nullable Object get(String path) {
        Object value = root;
        for (String key : path.split("\\.", -1)) {
            value = value instanceof Map ? ((Map<?, ?>) value).get(key) : null;
        }
        return value;
    }

    /** The whole object, as a map. */
    public Object getInternal() {
        return root;
    }
}
