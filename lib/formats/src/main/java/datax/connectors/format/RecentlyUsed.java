package datax.connectors.format;

import java.util.LinkedHashMap;
import java.util.Map;

/** A cache that forgets what was used longest ago. */
public final class RecentlyUsed<K, V> extends LinkedHashMap<K, V> {
    private final int capacity;

    public RecentlyUsed(int capacity) {
        super(16, 0.75f, true);
        this.capacity = capacity;
    }

    @Override
    protected boolean removeEldestEntry(Map.Entry<K, V> eldest) {
        return size() > capacity;
    }
}
