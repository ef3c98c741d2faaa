package dev.dibs.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.dibs.Actions;
import dev.dibs.Audit;
import dev.dibs.Code;
import dev.dibs.Done;
import dev.dibs.HistoryEntry;
import dev.dibs.Item;
import dev.dibs.Line;
import dev.dibs.NewOrder;
import dev.dibs.Order;
import dev.dibs.Outcome;
import dev.dibs.Pool;
import dev.dibs.Settings;
import dev.dibs.Use;
import dev.dibs.internal.stock.ItemState;
import dev.dibs.internal.supply.PartUse;
import dev.dibs.store.Key;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Items and pools whose units take other items along. */
abstract class BundleCases extends ShopCases {
  private static final String KIT = "kit";

  private void create(String sku, long onHand) {
    dibs.stock().create(sku, onHand).orThrow();
  }

  private void bundle(String sku, Use... parts) {
    dibs.stock().createUntracked(sku, Settings.none().uses(List.of(parts))).orThrow();
  }

  private Item item(String sku) {
    return rival().stock().get(sku).orThrow();
  }

  private void update(String sku, Settings settings) {
    dibs.stock().update(sku, settings).orThrow();
  }

  /** Ten kits, each with two mugs and a tea, and ten of each part. */
  private void stockKits() {
    List.of("mug", "tea", "jam").forEach(sku -> create(sku, 10));
    Settings parts = Settings.none().uses(List.of(new Use("mug", 2), new Use("tea", 1)));
    dibs.stock().create(KIT, 10, parts).orThrow();
  }

  private static NewOrder kitsAndAMug(long kits) {
    return NewOrder.withId("o").line(KIT, kits).line("mug", 1);
  }

  private void changeParts() {
    update(KIT, Settings.none().uses("jam", 1));
  }

  private void assertUnpromised(long kits, long mugs, long tea, long jam) {
    assertThat(Stream.of(KIT, "mug", "tea", "jam").map(this::item))
        .extracting(item -> item.onHand() - item.held() - item.committed())
        .containsExactly(kits, mugs, tea, jam);
  }

  @Test
  void aSharedQuotaNeedsNoLineOfItsOwn() {
    create("hall", 3);
    bundle("adult", new Use("hall", 1));
    bundle("child", new Use("hall", 1));
    done(place(NewOrder.withId("a").line("adult", 2)));

    assertShort(place(NewOrder.withId("c").line("child", 2)), shortOf("hall", 2, 1));
    assertThat(item("child").available()).isEqualTo(1);
    done(once().refund("a", List.of(Line.item("adult", 1))));
    assertThat(item("child").available()).isEqualTo(2);
    assertThat(all(10, dibs.stock()::list)).extracting(Item::available).containsExactly(2L, 2L, 2L);
  }

  @Test
  void aBoxAndItsPartAreSummedBeforeTheyAreChecked() {
    create("bottle", 20);
    bundle("case", new Use("bottle", 6));

    assertThat(item("case").available()).isEqualTo(3);
    assertShort(
        place(NewOrder.withId("o").line("bottle", 15).line("case", 1)), shortOf("bottle", 21, 20));
    done(place(NewOrder.withId("o").line("bottle", 14).line("case", 1)));
    assertThat(item("case"))
        .extracting(Item::available, Item::onSale, Item::sold)
        .containsExactly(0L, false, 1L);
  }

  @Test
  void aCrowdOnTwoBundlesAndTheirPartGetsExactlyThePart() {
    int calls = crowd(300);
    create("hall", calls / 2);
    bundle("adult", new Use("hall", 1));
    bundle("child", new Use("hall", 1));
    List<String> skus = List.of("adult", "child", "hall");

    assertWinners(
        calls / 2,
        Code.OUT_OF_STOCK,
        race(
            calls,
            (on, i) ->
                on.async().orders().place(NewOrder.withId("o" + i).line(skus.get(i % 3), 1))));
    assertThat(item("hall").sold()).isEqualTo(calls / 2);
  }

  @Test
  void theViewShowsWhatWasAskedAndAReplayOutlivesAChangeOfParts() {
    stockKits();
    Order placed = place(kitsAndAMug(2)).orThrow();
    assertThat(placed.lines()).extracting(Order.Part::quantity).containsExactly(2L, 1L);

    changeParts();
    assertThat(place(kitsAndAMug(2))).isEqualTo(new Done<>(placed, Done.Effect.NONE, true));
    refused(
        Code.KEY_REUSED, place(NewOrder.withId("o").line(KIT, 2).line("mug", 5).line("tea", 2)));
    assertUnpromised(8, 5, 8, 10);
  }

  @Test
  void aPartIsTakenUnderItsOwnLimit() {
    create("hall", 100);
    update("hall", Settings.none().perBuyerLimit(6));
    bundle("standard", new Use("hall", 1));
    dibs.stock().create("vip", 10, Settings.none().uses("hall", 1).perBuyerLimit(2)).orThrow();
    NewOrder anns = NewOrder.withId("o").buyer("ann");

    refused(Code.BUYER_LIMIT, place(anns.line("vip", 3)));
    refused(Code.BUYER_LIMIT, place(anns.line("vip", 2).line("standard", 5)));
    invalid("buyer", place(NewOrder.withId("o").line("standard", 1)));
    done(place(anns.line("vip", 2).line("standard", 4)));
    NewOrder more = NewOrder.withId("more").buyer("ann").line("standard", 1);
    refused(Code.BUYER_LIMIT, place(more));
    done(once().refund("o", List.of(Line.item("vip", 1))));
    done(place(more));
  }

  @Test
  void aBundleIsOnSaleOnlyWhileItsPartsAre() {
    stockKits();
    done(place(kitsAndAMug(1).holdFor(HOLD.multipliedBy(2))));
    update("tea", Settings.none().closesAt(clock.instant().plus(HOLD)));
    assertThat(item(KIT).onSale()).isTrue();

    advance(HOLD);
    assertThat(item(KIT)).extracting(Item::available, Item::onSale).containsExactly(3L, false);
    assertThat(refused(Code.NOT_ON_SALE, place(NewOrder.withId("late").line(KIT, 1))).message())
        .contains("'tea'");
    refused(Code.NOT_ON_SALE, dibs.orders().extend("o", HOLD.multipliedBy(5)));
    done(dibs.orders().confirm("o"));

    update("tea", Settings.none().clear(Settings.Name.CLOSES_AT));
    update("mug", Settings.none().perBuyerLimit(1));
    assertThat(item(KIT).onSale()).as("a kit has more mugs than a buyer may").isFalse();
  }

  @Test
  void laterStepsCarryThePartsThatWereTaken() {
    stockKits();
    done(place(kitsAndAMug(3)));
    changeParts();

    done(once().refund("o", List.of(Line.item(KIT, 1))));
    assertUnpromised(8, 5, 8, 10);
    refused(Code.EXCEEDS_ORDER, once().refund("o", List.of(Line.item("mug", 2))));
    refused(Code.EXCEEDS_ORDER, once().ship("o", List.of(Line.item("tea", 1))));
    done(once().ship("o"));
    assertThat(item("mug").onHand()).isEqualTo(5);
    assertThat(once().takeBack("o", List.of(Line.item(KIT, 1)), true).orThrow().lines())
        .extracting(
            Order.Part::quantity, Order.Part::shipped, Order.Part::refunded, Order.Part::returned)
        .containsExactly(tuple(3L, 2L, 1L, 1L), tuple(1L, 1L, 0L, 0L));
    assertUnpromised(9, 7, 9, 10);
  }

  @Test
  void aHeldLineKeepsItsPartsUntilItGrows() {
    stockKits();
    done(place(kitsAndAMug(3).holdFor(HOLD)));
    changeParts();

    done(dibs.orders().amend("o", List.of(Line.item(KIT, 2))));
    assertUnpromised(8, 6, 8, 10);
    done(dibs.orders().amend("o", List.of(Line.item(KIT, 4))));
    assertUnpromised(6, 10, 10, 6);
    done(dibs.orders().confirm("o", List.of(Line.item(KIT, 1))));
    assertUnpromised(9, 10, 10, 9);
  }

  @Test
  void expiryFreesThePartsAndARetakeTakesThemAgain() {
    stockKits();
    done(place(kitsAndAMug(2).holdFor(HOLD)));
    assertThat(all(10, paging -> dibs.stock().holds("tea", paging))).hasSize(1);

    advance(HOLD);
    assertUnpromised(10, 10, 10, 10);
    done(dibs.orders().confirmOrRetake("o"));
    assertUnpromised(8, 5, 8, 10);
    assertThat(all(10, paging -> dibs.stock().history("tea", paging)))
        .extracting(HistoryEntry::type)
        .containsExactly("created", "placed", "expired", "confirmed");
  }

  @Test
  void theUnitsOfAPoolTakePartsToo() {
    create("hall", 2);
    Pool pool =
        dibs.pools()
            .addUnits(POOL, List.of("A1", "A2", "A3"), Settings.none().uses("hall", 1))
            .orThrow();
    assertThat(pool)
        .extracting(Pool::free, Pool::available, Pool::uses, Pool::onSale)
        .containsExactly(3L, 2L, List.of(new Use("hall", 1)), true);

    done(place(NewOrder.withId("o").unit(POOL, "A2").anyOf(POOL, 1)));
    assertShort(place(NewOrder.withId("p").anyOf(POOL, 1)), shortOf("hall", 1, 0));
    assertThat(all(10, dibs.pools()::list))
        .extracting(Pool::available, Pool::onSale)
        .containsExactly(tuple(0L, false));
    done(once().refund("o", List.of(Line.unit(POOL, "A2"))));
    assertThat(rival().pools().get(POOL).orThrow().available()).isEqualTo(1);
    invalid("tracked", dibs.pools().update(POOL, Settings.none().tracked(false)));
  }

  @Test
  void aPartExistsAndHasNoParts() {
    stockKits();

    refused(Code.NOT_FOUND, dibs.stock().create("box", 1, Settings.none().uses("ghost", 1)));
    invalid("uses[0].sku", dibs.stock().create("box", 1, Settings.none().uses(KIT, 1)));
    invalid("uses[0].sku", dibs.stock().update("jam", Settings.none().uses("jam", 1)));
    invalid("uses", rival().stock().update("tea", Settings.none().uses("jam", 1)));
    refused(Code.IN_USE, rival().stock().delete("tea"));
    refused(Code.NOT_FOUND, dibs.stock().get("box"));

    update(KIT, Settings.none().uses("mug", 1));
    update("tea", Settings.none().uses("jam", 1));
    done(dibs.stock().delete("tea"));
    done(dibs.stock().delete("jam"));
    update(KIT, Settings.none().clear(Settings.Name.USES));
    done(dibs.stock().delete("mug"));
    assertThat(item(KIT)).extracting(Item::uses, Item::available).containsExactly(List.of(), 10L);
  }

  @Test
  void twoItemsThatRaceToUseEachOtherDoNotBothSucceed() {
    int pairs = 5;
    IntStream.range(0, 2 * pairs).forEach(i -> create("i" + i, 1));

    assertWinners(
        pairs,
        Code.INVALID_REQUEST,
        race(
            2 * pairs,
            (on, i) -> on.async().stock().update("i" + i, Settings.none().uses("i" + (i ^ 1), 1))));
  }

  @Test
  void badPartsAreRefusedByTheirField() {
    create("mug", 1);
    Function<List<Use>, Outcome<Item>> box =
        parts -> dibs.stock().create("box", 1, Settings.none().uses(parts));

    invalid("uses[0].quantity", box.apply(List.of(new Use("mug", 0))));
    invalid("uses[1].sku", box.apply(List.of(new Use("mug", 1), new Use("", 1))));
    invalid("uses[1].sku", box.apply(List.of(new Use("mug", 1), new Use("mug", 2))));
    refused(
        Code.TOO_LARGE, box.apply(names("p", 101).stream().map(sku -> new Use(sku, 1)).toList()));
    done(box.apply(List.of(new Use("mug", 1_000_000_000_000L))));
    invalid("lines", place(NewOrder.withId("o").line("box", 1_000_000_000_000L)));
  }

  @Test
  void anOrderWhosePartsExceedACommitIsRefusedWhole() {
    List<String> skus = names("p", 60);
    dibs.batch(skus.stream().map(sku -> Actions.stock().create(sku, 5)).toList())
        .forEach(Outcome::orThrow);
    bundle("a", skus.subList(0, 30).stream().map(sku -> new Use(sku, 1)).toArray(Use[]::new));
    bundle("b", skus.subList(30, 60).stream().map(sku -> new Use(sku, 1)).toArray(Use[]::new));
    boolean roomy = store.budget().actions() > 200;

    Outcome<Order> both = place(NewOrder.withId("both").line("a", 1).line("b", 1));
    assertThat(both.code()).isEqualTo(roomy ? Code.DONE : Code.TOO_LARGE);
    assertThat(item("a").available()).isEqualTo(roomy ? 4 : 5);
    done(place(NewOrder.withId("one").line("a", 1)));
    done(once().ship("one"));
  }

  @Test
  void aTransactionMakesABundleAndSellsIt() {
    done(
        dibs.transact(
            Actions.stock().create("mug", 4),
            Actions.stock().createUntracked(KIT, Settings.none().uses("mug", 2)),
            Actions.orders().place(NewOrder.withId("o").line(KIT, 1))));

    restart();
    assertThat(item(KIT).available()).isEqualTo(1);
  }

  @Test
  void theAuditFindsAPartThatIsNotCountedAndOneThatIsGone() {
    stockKits();
    damaged = true;
    fixture.calm();
    for (Key lost : List.of(PartUse.key("mug"), ItemState.key("tea"))) {
      SampleShop.rewrite(store, lost, json -> "");
    }

    fixture.catchUp();
    assertThat(dibs.audit().orThrow().problems())
        .extracting(Audit.Problem::message)
        .contains(
            "part 'mug': wholes is 0, but 1 by the settings that name it",
            "part 'tea': usable is 1, but 0 by its item");
  }
}
