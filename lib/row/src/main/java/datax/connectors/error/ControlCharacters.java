package datax.connectors.error;

import java.util.Locale;

/** Escapes the characters with which a name, a value or a server's message could forge a log line or control a terminal. */
public final class ControlCharacters {
    private ControlCharacters() {}

    /** Uses JSON's escape sequences. Backslashes are unchanged, so a second call has no effect. */
    public static String escape(String text) {
        StringBuilder escaped = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            int shortFormIndex = "\n\r\t".indexOf(character);
            if (shortFormIndex >= 0) {
                escaped.append('\\').append("nrt".charAt(shortFormIndex));
            } else if (isControl(character)) {
                escaped.append(String.format(Locale.ROOT, "\\u%04X", (int) character));
            } else {
                escaped.append(character);
            }
        }
        return escaped.toString();
    }

    /** Includes Unicode's line and paragraph separators and its bidirectional overrides. */
    private static boolean isControl(char character) {
        return Character.isISOControl(character)
                || (character >= 0x2028 && character <= 0x202E)
                || (character >= 0x2066 && character <= 0x2069);
    }
}
