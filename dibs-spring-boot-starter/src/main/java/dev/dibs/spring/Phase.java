package dev.dibs.spring;

import dev.dibs.spring.TransactionWatch.Watched;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.interceptor.TransactionAspectSupport;
import org.springframework.transaction.support.TransactionSynchronizationUtils;
import org.springframework.transaction.support.TransactionTemplate;

/** Whether a transaction that Spring calls active will still commit what is written in it. */
enum Phase {
  OPEN,
  ENDED,
  /** A callback has asked for a transaction, and got either a new one or the one that ended. */
  DOUBTFUL;

  static Phase of(@Nullable Watched watched) {
    if (watched == null) {
      return StackWalker.getInstance().walk(frames -> ofStack(frames.iterator()));
    }
    return watched.hasEnded() ? ENDED : OPEN;
  }

  /**
   * Of a manager that nobody listens to, only the stack tells that it has come to its callbacks.
   */
  private static Phase ofStack(Iterator<StackWalker.StackFrame> innermostFirst) {
    boolean askedForOne = false;
    while (innermostFirst.hasNext()) {
      StackWalker.StackFrame frame = innermostFirst.next();
      String type = frame.getClassName();
      if (type.equals(TransactionSynchronizationUtils.class.getName())
          && frame.getMethodName().startsWith("invokeAfter")) {
        return askedForOne ? DOUBTFUL : ENDED;
      }
      askedForOne |=
          type.equals(TransactionTemplate.class.getName())
              || type.equals(TransactionAspectSupport.class.getName());
    }
    return OPEN;
  }
}
