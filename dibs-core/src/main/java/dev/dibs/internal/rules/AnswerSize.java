package dev.dibs.internal.rules;

import dev.dibs.Done;
import dev.dibs.Page;
import dev.dibs.StoredRecord;
import dev.dibs.TransactionResult;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Weighs answers by their records, which are all that can make one large. */
public final class AnswerSize {
  private AnswerSize() {}

  /** Returns the size of the records' values in a view, an outcome or a list of either. */
  public static long recordBytes(@Nullable Object answer) {
    Object view = answer instanceof Done<?> done ? done.value() : answer;
    if (view instanceof StoredRecord record) {
      return record.value().size();
    } else if (view instanceof TransactionResult transaction) {
      return recordBytes(transaction.results());
    } else if (view instanceof Page<?> page) {
      return recordBytes(page.values());
    }
    long bytes = 0;
    if (view instanceof List<?> parts) {
      for (Object part : parts) {
        bytes += recordBytes(part);
      }
    }
    return bytes;
  }
}
