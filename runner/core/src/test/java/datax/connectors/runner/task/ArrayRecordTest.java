package datax.connectors.runner.task;

import static org.assertj.core.api.Assertions.assertThat;

import com.alibaba.datax.common.element.StringColumn;
import org.junit.jupiter.api.Test;

class ArrayRecordTest {
    @Test
    void keepsItsSizeWhenColumnsAreSkippedOrReplaced() {
        ArrayRecord record = new ArrayRecord(0);
        record.addColumn(new StringColumn("abc"));
        record.setColumn(20, new StringColumn("de"));
        record.setColumn(0, new StringColumn("f"));

        assertThat(record.getColumnNumber()).isEqualTo(21);
        assertThat(record.getByteSize()).isEqualTo(3);
        assertThat(record.getColumn(0).asString()).isEqualTo("f");
        assertThat(record.getColumn(1)).isNull();
        assertThat(record.getColumn(21)).isNull();
    }
}
