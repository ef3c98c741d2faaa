package dev.dibs.internal.expression;

import static dev.dibs.internal.expression.ExpressionsTest.RECORD;
import static dev.dibs.internal.expression.ExpressionsTest.bind;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.internal.input.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ExpressionFuzzTest {
  private static final List<String> TOKENS =
      List.of(
          ("( ) , . [ ] 0 7 = <> < >= + - AND or NOT BETWEEN IN SET remove ADD DELETE size contains"
                  + " begins_with attribute_type attribute_exists if_not_exists list_append n s l m"
                  + " ss x #xy # : :one :a :list :ab :S ' \0 \ud800 é 😀")
              .split(" "));

  private static final List<String> SOUND =
      List.of(
          "NOT ( n BETWEEN :one AND n OR size ( l ) IN ( :one , m . a ) ) AND contains ( ss , :a )",
          "attribute_type ( l [ 0 ] , :S ) OR begins_with ( s , :a ) AND m . #xy <> :one",
          "SET l = list_append ( l , if_not_exists ( x , :list ) ) , n = n + :one REMOVE m . a",
          "ADD n :one , x :ab DELETE ss :ab SET l [ 7 ] = s");

  private final Random random = new Random(Long.getLong("seed", 4));

  @Test
  void damagedExpressionsRunOrNameAPosition() {
    int accepted = 0;
    for (int i = 0; i < 10_000; i++) {
      String sound = pick(SOUND);
      var tokens = new ArrayList<>(List.of(sound.split(" ")));
      for (int damage = random.nextInt(3); damage >= 0; damage--) {
        int at = random.nextInt(tokens.size());
        switch (random.nextInt(3)) {
          case 0 -> tokens.remove(at);
          case 1 -> tokens.add(at, pick(TOKENS));
          default -> tokens.set(at, pick(TOKENS));
        }
      }
      String text = String.join(" ", tokens);
      try {
        Expressions bound = sound.contains("SET") ? bind(null, text) : bind(text, null);
        bound.matches(bound.apply(RECORD));
        accepted++;
      } catch (Refusal e) {
        assertThat(e).as(text).hasMessageContaining(" at position ");
      }
    }
    assertThat(accepted).isBetween(100, 5_000);
  }

  @Test
  void randomLogicMeansWhatItsTreeMeans() {
    for (int i = 0; i < 2_000; i++) {
      Formula formula = formula(6);
      assertThat(bind(formula.text, null).matches(RECORD))
          .as(formula.text)
          .isEqualTo(formula.truth);
    }
  }

  /** A condition whose outermost operator is OR (0), AND (1) or tighter (2). */
  private record Formula(String text, boolean truth, int binding) {
    String within(int outer) {
      return binding < outer ? "(" + text + ")" : text;
    }
  }

  private Formula formula(int depth) {
    if (depth == 0 || random.nextInt(5) == 0) {
      boolean truth = random.nextBoolean();
      return new Formula(truth ? "n BETWEEN :one AND :five" : "n IN (:one)", truth, 2);
    }
    Formula a = formula(depth - 1);
    Formula b = formula(depth - 1);
    return switch (random.nextInt(4)) {
      case 0 -> new Formula(a.text + " OR " + b.text, a.truth || b.truth, 0);
      case 1 -> new Formula(a.within(1) + " AND " + b.within(1), a.truth && b.truth, 1);
      case 2 -> new Formula("NOT " + a.within(2), !a.truth, 2);
      default -> new Formula("(" + a.text + ")", a.truth, 2);
    };
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
