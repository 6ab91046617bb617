package datax.connectors.options;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One row of an {@link OptionTable}: all that parsing, the reference and the job template know of an option. */
public final class Option<T> {
    final String name;
    final OptionType<T> type;
    final List<String> aliases;
    final boolean required;
    final @Nullable Object fallback;
    final @Nullable Object template;
    final String description;

    private Option(Builder<T> builder, String description) {
        this.name = builder.name;
        this.type = builder.type;
        this.aliases = builder.aliases;
        this.required = builder.required;
        this.fallback = builder.fallback;
        this.template = builder.template;
        this.description = description;
    }

    public static <T> Builder<T> of(String name, OptionType<T> type) {
        return new Builder<>(name, type);
    }

    public String name() {
        return name;
    }

    List<String> spellings() {
        List<String> spellings = new ArrayList<>(aliases);
        spellings.add(0, name);
        return spellings;
    }

    /** Collects an option's facts; {@link #means} ends it. */
    public static final class Builder<T> {
        private final String name;
        private final OptionType<T> type;
        private List<String> aliases = Collections.emptyList();
        private boolean required;
        private @Nullable Object fallback;
        private @Nullable Object template;

        private Builder(String name, OptionType<T> type) {
            this.name = name;
            this.type = type;
        }

        public Builder<T> alias(String... names) {
            aliases = Arrays.asList(names);
            return this;
        }

        public Builder<T> required() {
            required = true;
            return this;
        }

        /** The default, as a job would write it. */
        public Builder<T> orElse(Object json) {
            fallback = json;
            return this;
        }

        /** Puts the option into the job template, with this value. */
        public Builder<T> template(Object json) {
            template = json;
            return this;
        }

        /** The description, in Markdown. */
        public Option<T> means(String description) {
            return new Option<>(this, description);
        }
    }
}
