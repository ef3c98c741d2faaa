package dev.dibs.internal.expression;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dibs.Value;
import dev.dibs.internal.expression.ExpressionParser.NameContext;
import dev.dibs.internal.expression.ExpressionParser.PathContext;
import dev.dibs.internal.expression.ExpressionParser.StepContext;
import dev.dibs.internal.input.Limits;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.BaseErrorListener;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Recognizer;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.tree.TerminalNode;

/** The text of one expression while it compiles: its parser, its paths and its syntax errors. */
final class Source extends BaseErrorListener {
  private static final int MAX_BYTES = 4096;
  private static final int MAX_INDEX_DIGITS = 9;

  final ExpressionParser parser;
  final Placeholders placeholders;
  private final String field;

  Source(String field, String text, Placeholders placeholders) {
    Limits.atMost(text.getBytes(UTF_8).length, MAX_BYTES, "bytes in " + field);
    this.field = field;
    this.placeholders = placeholders;
    parser =
        new ExpressionParser(
            new CommonTokenStream(new ExpressionLexer(CharStreams.fromString(text))));
    // The grammar needs no context to choose, and full-context prediction recurses over the stack.
    parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
    parser.removeErrorListeners();
    parser.addErrorListener(this);
  }

  Place place(Token token) {
    return new Place(field, token.getStartIndex() + 1);
  }

  Operand.Constant constant(TerminalNode placeholder) {
    return placeholders.value(placeholder.getText(), place(placeholder.getSymbol()));
  }

  Path path(PathContext path) {
    Place place = place(path.start);
    var steps = new ArrayList<Path.Step>();
    steps.add(named(path.name()));
    for (StepContext step : path.step()) {
      steps.add(step.INDEX() == null ? named(step.name()) : indexed(step.INDEX().getSymbol()));
    }
    if (steps.size() > Value.MAX_DEPTH) {
      throw place.error("a path can have at most " + Value.MAX_DEPTH + " levels");
    }
    return new Path(List.copyOf(steps), path.getText(), place);
  }

  private Path.Step named(NameContext name) {
    String text = name.getText();
    return new Path.Step(
        name.ALIAS() == null ? text : placeholders.name(text, place(name.start)), 0);
  }

  private Path.Step indexed(Token index) {
    if (index.getText().length() > MAX_INDEX_DIGITS) {
      throw place(index).error("a list index can have at most " + MAX_INDEX_DIGITS + " digits");
    }
    return new Path.Step(null, Integer.parseInt(index.getText()));
  }

  @Override
  public void syntaxError(
      Recognizer<?, ?> recognizer,
      Object offender,
      int line,
      int column,
      String message,
      RecognitionException cause) {
    var token = (Token) offender;
    if (token.getType() == Token.EOF) {
      throw place(token).error("the expression ends too soon");
    }
    if (token.getTokenIndex() == 0) {
      throw unexpected(token, "at the start");
    }
    Token before = parser.getTokenStream().get(token.getTokenIndex() - 1);
    if (token.getText().equals("(") && before.getText().matches("\\w+")) {
      throw place(before).error(before.getText() + " is not a function that can be used here");
    }
    throw unexpected(token, "after '" + before.getText() + "'");
  }

  private RuntimeException unexpected(Token token, String where) {
    String text = token.getText();
    String hint =
        token.getType() == ExpressionLexer.INDEX || text.equals("'") || text.equals("\"")
            ? "; numbers and strings go in values, under a :placeholder"
            : "";
    int first = text.codePointAt(0);
    String shown =
        token.getType() == ExpressionLexer.OTHER && (first < ' ' || first > '~')
            ? "U+%04X".formatted(first)
            : "'" + text + "'";
    return place(token).error("unexpected " + shown + " " + where + hint);
  }
}
