package datax.connectors.bridge;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import datax.connectors.spi.SavedProgress;
import datax.connectors.spi.SinkInfo;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SavedProgressTest {
    private static final SinkInfo ORDERS = SinkInfo.of("table ORDERS");
    private static final SinkInfo PRINTER = StockWriter.of(Map.of("print", true));

    private static SavedProgress savedFor(SinkInfo sink, boolean allowNewTarget) {
        return new SavedProgress("Group g", Set.of(sink.target()), allowNewTarget, "start over");
    }

    static Stream<SinkInfo> targetsThatLackTheRows() {
        return Stream.of(
                SinkInfo.of("table OTHER"),
                ORDERS.with(SinkInfo.Trait.MISSING, true),
                ORDERS.with(SinkInfo.Trait.EMPTY, true));
    }

    @ParameterizedTest
    @MethodSource("targetsThatLackTheRows")
    void goesOnInAnotherTargetOnlyIfTheJobSaysSo(SinkInfo target) {
        assertThatThrownBy(() -> savedFor(ORDERS, false).requireDeliveredTo(target))
                .hasMessageContainingAll(target.target(), "start over", "\"allowNewTarget\": true");
        assertThatCode(() -> savedFor(ORDERS, true).requireDeliveredTo(target)).doesNotThrowAnyException();
    }

    @Test
    void aTrialRunNeverSharesItsProgressWithARealOne() {
        assertThatThrownBy(() -> savedFor(PRINTER, true).requireDeliveredTo(ORDERS))
                .hasMessageContaining("stores nothing");
        assertThatThrownBy(() -> savedFor(ORDERS, true).requireDeliveredTo(PRINTER))
                .hasMessageContaining("of its own");
    }

    @Test
    void anEmptyTargetIsInOrderWhereTheLastRunLeftItSo() {
        SavedProgress noRowsYet = new SavedProgress("Group g", Set.of(), false, "");

        assertThatCode(() -> noRowsYet.requireDeliveredTo(ORDERS.with(SinkInfo.Trait.EMPTY, true)))
                .doesNotThrowAnyException();
    }
}
