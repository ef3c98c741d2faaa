package dev.dibs.simulation;

import dev.dibs.internal.notes.Note;
import dev.dibs.store.Commit;
import java.util.stream.Stream;

/** Names the items and pools on which a commit leaves notes. */
final class Notes {
  private Notes() {}

  static Stream<String> soldIn(Commit commit) {
    return in(commit, false);
  }

  static Stream<String> confirmedIn(Commit commit) {
    return in(commit, true);
  }

  private static Stream<String> in(Commit commit, boolean confirmations) {
    return commit.changes().stream()
        .filter(
            change ->
                change.op() == Commit.Op.PUT
                    && change.value() instanceof Note note
                    && (note.step() == Note.Step.CONFIRMATION) == confirmations)
        .map(change -> change.key().name().substring(1));
  }
}
